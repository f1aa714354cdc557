package folder

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// TrashFolder is among the pictures. It has a bin for each ticket, which is a folder of these files and any recordings.
const TrashFolder = ".trash-v1"

const (
	binPicture = "picture"
	binRecord  = "record.json"
	binPreview = "preview.jpg" // may be missing
)

// A ticket starts with a serial number, as the clock cannot say which is oldest.
var ticketPattern = regexp.MustCompile(`^\d{9}-[A-Z2-7]+$`)

var errNotInTrash = phrase.Errorf("the picture is no longer in the trash: %w", fs.ErrNotExist)

const trashVersion = 2

// trashRecord is what it takes to put a picture back.
type trashRecord struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Title   string `json:"title"`
	catalogue.Removal

	// Version 1 has no number, and has the picture's rows in place of a Removal.
	Row     []sheet.Cell         `json:"row,omitempty"`
	Details [][]sheet.Cell       `json:"details,omitempty"`
	Place   *struct{ Index int } `json:"place,omitempty"`
}

// parseTrashRecord gives a record of the present version.
func parseTrashRecord(data []byte) (r trashRecord, ok bool) {
	if json.Unmarshal(data, &r) != nil || r.Version > trashVersion || !filepath.IsLocal(r.Name) {
		return trashRecord{}, false
	}
	if r.Version == trashVersion {
		return r, true
	}
	row := sheet.ParseCells(r.Row)
	r.Values = row.Values
	r.Values.Set(exhibit.Field{Name: exhibit.FieldDetails}, exhibit.EncodeDetails(sheet.ParseDetailCells(r.Details)))
	if title := cmp.Or(r.Values.Captions()[""].Title, metadata.TitleFromName(r.Name)); r.Title == "" && title != sheet.None {
		r.Title = title
	}
	if row.Hidden {
		r.Record.By = exhibit.ByStaff
	}
	if row.Order != sheet.Unordered {
		r.Number = &row.Order
	}
	if r.Place != nil {
		r.Position = r.Place.Index + 1
	}
	return r, true
}

// trashed is a picture in the trash.
type trashed struct {
	trashRecord
	ticket string
	info   fs.FileInfo
}

func (f *Folder) binPath(ticket, file string) string {
	return filepath.Join(f.dir, TrashFolder, ticket, file)
}

// readTrash returns what tickets stand for, once each, passing over those that stand for nothing.
func (f *Folder) readTrash(tickets []string) (found []trashed) {
	seen := map[string]bool{}
	for _, ticket := range tickets {
		if seen[ticket] || !ticketPattern.MatchString(ticket) {
			continue
		}
		seen[ticket] = true
		info, err := os.Lstat(f.binPath(ticket, binPicture))
		if err != nil {
			continue
		}
		data, _ := files.Read(f.binPath(ticket, binRecord), maxStored)
		record, ok := parseTrashRecord(data)
		if !ok { // The picture still takes up space, and may be wanted. Nothing says that it may be shown.
			record.Name = ticket
			record.Record.By = exhibit.ByStaff
		}
		found = append(found, trashed{record, ticket, info})
	}
	return found
}

// Trash lists the pictures that can be brought back. None leaves it until staff say so.
func (f *Folder) Trash() (trash exhibit.Trash) {
	for _, t := range f.readTrash(f.tickets()) {
		size := t.info.Size()
		for _, name := range f.recordingsInBin(t.ticket) {
			if info, err := os.Lstat(f.binPath(t.ticket, name)); err == nil {
				size += info.Size()
			}
		}
		trash.Pictures = append(trash.Pictures, exhibit.Deleted{
			Ticket: t.ticket, Name: t.Name, Title: t.Title, Bytes: size, HasPreview: files.Exists(f.binPath(t.ticket, binPreview)),
		})
		trash.Bytes += size
	}
	return trash
}

func (f *Folder) recordingsInBin(ticket string) exhibit.Recordings {
	names, _ := files.Names(f.binPath(ticket, ""))
	matched, _ := MatchRecordings([]string{binPicture}, slices.DeleteFunc(names, func(name string) bool { return !IsRecording(name) }))
	return matched[binPicture]
}

// TrashPreview returns the JPEG that Delete was given for a picture.
func (f *Folder) TrashPreview(ticket string) ([]byte, error) {
	if !ticketPattern.MatchString(ticket) {
		return nil, errNotInTrash
	}
	preview, err := files.Read(f.binPath(ticket, binPreview), maxStored)
	if err != nil {
		return nil, phrase.Errorf("the picture has no preview: %w", files.Cause(err))
	}
	return preview, nil
}

// EmptyTrash removes pictures from the trash for good, and returns the IDs that they had. It needs no free space.
func (f *Folder) EmptyTrash(tickets ...string) (removed []exhibit.FileID, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	dir := files.Resolve(f.dir)
	for _, t := range f.readTrash(tickets) {
		// The picture goes first, so that a power cut never leaves it without its record.
		err := os.Remove(f.binPath(t.ticket, binPicture))
		if err == nil {
			err = os.RemoveAll(f.binPath(t.ticket, ""))
		}
		if err != nil {
			return removed, phrase.Errorf("%s cannot be removed from the trash: %w", t.Name, files.Cause(err))
		}
		removed = append(removed, exhibit.Identify(filepath.Join(dir, t.Name), t.info))
	}
	return removed, nil
}

// tickets lists the trash, newest first.
func (f *Folder) tickets() (tickets []string) {
	entries, _ := os.ReadDir(filepath.Join(f.dir, TrashFolder))
	for _, entry := range slices.Backward(entries) {
		if ticketPattern.MatchString(entry.Name()) {
			tickets = append(tickets, entry.Name())
		}
	}
	return tickets
}

func (f *Folder) newTickets(count int) (tickets []string) {
	var last int
	if present := f.tickets(); len(present) > 0 {
		_, _ = fmt.Sscanf(present[0], "%d-", &last) // it has matched the pattern
	}
	for i := range count {
		tickets = append(tickets, fmt.Sprintf("%09d-%s", last+1+i, rand.Text()[:8]))
	}
	return tickets
}

// removeEmptyBins removes those of some tickets that have no picture.
func (f *Folder) removeEmptyBins(tickets []string) {
	for _, ticket := range tickets {
		if ticketPattern.MatchString(ticket) && !files.Exists(f.binPath(ticket, binPicture)) {
			_ = os.RemoveAll(f.binPath(ticket, "")) // or else the next start does
		}
	}
}
