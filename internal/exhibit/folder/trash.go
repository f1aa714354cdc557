package folder

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// TrashFolder has a bin for each ticket, which is a folder of these files and any recordings. Releases up to 0.2.0 kept it among the pictures.
const TrashFolder = ".trash-v1"

const (
	binPicture = "picture"
	binRecord  = "record.json"
	binPreview = "preview.jpg" // may be missing
)

// A ticket starts with a serial number, as the clock cannot say which is oldest.
var ticketPattern = regexp.MustCompile(`^\d{9}-[A-Z2-7]+$`)

var errNotInTrash = phrase.Errorf("it is no longer in Recently deleted%v", phrase.Technical(fs.ErrNotExist))

const trashVersion = 2

// trashRecord is what it takes to put a picture back.
type trashRecord struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Title   string `json:"title"`
	catalogue.Removal
	// Recording is set if the bin has one of those in place of a picture.
	Recording *RecordingSlot `json:"recording,omitempty"`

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

// trashDir is the path of a TrashFolder.
type trashDir string

// keptDir is for the machine's files that must be on the pictures' file system.
func (m *Machine) keptDir() string {
	if files.Exists(m.ShelfDir()) || m.CheckShelf() == nil {
		return m.ShelfDir()
	}
	return m.PicturesDir()
}

// TrashDir returns the path of the machine's trash.
func (m *Machine) TrashDir() string { return filepath.Join(m.keptDir(), TrashFolder) }

func (m *Machine) trash() trashDir { return trashDir(m.TrashDir()) }

func (d trashDir) path(ticket, file string) string { return filepath.Join(string(d), ticket, file) }

// read returns what tickets stand for, once each, passing over those that stand for nothing.
func (d trashDir) read(tickets []string) (found []trashed) {
	seen := map[string]bool{}
	for _, ticket := range tickets {
		if seen[ticket] || !ticketPattern.MatchString(ticket) {
			continue
		}
		seen[ticket] = true
		info, err := os.Lstat(d.path(ticket, binPicture))
		if err != nil {
			continue
		}
		data, _ := files.Read(d.path(ticket, binRecord), maxStored)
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
func (m *Machine) Trash() (trash exhibit.Trash) {
	d := m.trash()
	for _, t := range d.read(d.tickets()) {
		size := unsharedSize(t.info)
		for _, name := range d.recordingsInBin(t.ticket) {
			if info, err := os.Lstat(d.path(t.ticket, name)); err == nil {
				size += unsharedSize(info)
			}
		}
		trash.Pictures = append(trash.Pictures, exhibit.Deleted{
			Ticket: t.ticket, Name: t.Name, Title: t.Title, Bytes: size, HasPreview: files.Exists(d.path(t.ticket, binPreview)),
			IsRecording: t.Recording != nil,
		})
		trash.Bytes += size
	}
	return trash
}

func (d trashDir) recordingsInBin(ticket string) exhibit.Recordings {
	names, _ := files.Names(d.path(ticket, ""))
	matched, _ := MatchRecordings([]string{binPicture}, slices.DeleteFunc(names, func(name string) bool { return !IsRecording(name) }))
	return matched[binPicture]
}

// TrashPreview returns the JPEG that Delete was given for a picture.
func (m *Machine) TrashPreview(ticket string) ([]byte, error) {
	if !ticketPattern.MatchString(ticket) {
		return nil, errNotInTrash
	}
	preview, err := files.Read(m.trash().path(ticket, binPreview), maxStored)
	if err != nil {
		return nil, phrase.Errorf("the picture has no preview: %w", files.Cause(err))
	}
	return preview, nil
}

// EmptyTrash removes pictures from the trash for good, and returns the IDs that they had. It needs no free space.
func (m *Machine) EmptyTrash(tickets ...string) (removed map[exhibit.FileID]bool, err error) {
	removed = map[exhibit.FileID]bool{}
	d, pictures := m.trash(), m.PicturesDir()
	for _, t := range d.read(tickets) {
		// The picture goes first, so that a power cut never leaves it without its record.
		err := os.Remove(d.path(t.ticket, binPicture))
		if err == nil {
			err = os.RemoveAll(d.path(t.ticket, ""))
		}
		if err != nil {
			return removed, phrase.Errorf("%s cannot be deleted: %w", t.Name, files.Cause(err))
		}
		removed[identify(pictures, t.Name, t.info)] = true
	}
	return removed, nil
}

// tickets lists the trash, newest first.
func (d trashDir) tickets() (tickets []string) {
	entries, _ := os.ReadDir(string(d))
	for _, entry := range slices.Backward(entries) {
		if ticketPattern.MatchString(entry.Name()) {
			tickets = append(tickets, entry.Name())
		}
	}
	return tickets
}

func (d trashDir) newTickets(count int) (tickets []string) {
	var last int
	if present := d.tickets(); len(present) > 0 {
		_, _ = fmt.Sscanf(present[0], "%d-", &last) // it has matched the pattern
	}
	for i := range count {
		tickets = append(tickets, fmt.Sprintf("%09d-%s", last+1+i, rand.Text()[:8]))
	}
	return tickets
}

// removeEmptyBins removes those of some tickets that have no picture.
func (d trashDir) removeEmptyBins(tickets []string) {
	for _, ticket := range tickets {
		if ticketPattern.MatchString(ticket) && !files.Exists(d.path(ticket, binPicture)) {
			_ = os.RemoveAll(d.path(ticket, "")) // or else the next start does
		}
	}
}

// unsharedSize is the room that removing a file would free, which is none if a saved exhibit has it too.
func unsharedSize(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok && stat.Nlink > 1 {
		return 0
	}
	return info.Size()
}

// HasEmptyBins reports whether a power cut may have broken off a deletion.
func (m *Machine) HasEmptyBins() bool {
	d := m.trash()
	return slices.ContainsFunc(d.tickets(), func(ticket string) bool { return !files.Exists(d.path(ticket, binPicture)) })
}

// RemoveEmptyBins is for when every exhibit has finished its deletions.
func (m *Machine) RemoveEmptyBins() { m.trash().removeEmptyBins(m.trash().tickets()) }

// GatherTrash moves into the machine's trash the bins of the TrashFolder in some folder. It leaves that empty.
func (m *Machine) GatherTrash(dir string) (err error) {
	from, to := trashDir(filepath.Join(dir, TrashFolder)), m.trash()
	tickets := from.tickets()
	if len(tickets) == 0 || files.Resolve(string(from)) == string(to) {
		return nil
	}
	for _, ticket := range tickets {
		if files.Exists(to.path(ticket, binPicture)) {
			err = errors.Join(err, os.RemoveAll(from.path(ticket, "")))
		} else {
			err = errors.Join(err, os.RemoveAll(to.path(ticket, "")), files.Move(from.path(ticket, ""), to.path(ticket, "")))
		}
	}
	return errors.Join(err, files.SyncDir(string(to)), files.SyncDir(string(from)))
}
