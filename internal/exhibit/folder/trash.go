package folder

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// The trash is a hidden folder among the pictures, with a folder for each ticket that holds these files.
const (
	trashFolder  = ".trash-v1"
	trashPicture = "picture"
	trashRecord  = "record.json"
	trashPreview = "preview.jpg" // may be missing
)

// The oldest pictures leave the trash when either limit is passed, but never those of the latest deletion.
const (
	MaxTrashPictures       = 1000
	MaxTrashBytes    int64 = 2e9
)

// maxTrashRead bounds a record or a preview, in bytes.
const maxTrashRead = 64 << 20

// A ticket starts with a serial number, as the clock cannot say which is oldest.
var ticketPattern = regexp.MustCompile(`^\d{9}-[A-Z2-7]+$`)

var errNotInTrash = phrase.Errorf("the picture is no longer in the trash: %w", fs.ErrNotExist)

// deletion is what it takes to put a picture back. Older records have only Name and Row.
type deletion struct {
	Name    string         `json:"name"`
	Row     captions.Row   `json:"row"`
	Title   *string        `json:"title,omitempty"`
	Place   captions.Place `json:"place"`
	Details []captions.Row `json:"details,omitempty"`
}

// trashed is a picture in the trash.
type trashed struct {
	deletion
	ticket string
	info   fs.FileInfo
}

func (f *Folder) trashPath(ticket, file string) string {
	return filepath.Join(f.dir, trashFolder, ticket, file)
}

// readTrash returns what tickets stand for, once each, passing over those that stand for nothing.
func (f *Folder) readTrash(tickets []string) (found []trashed) {
	seen := map[string]bool{}
	for _, ticket := range tickets {
		if seen[ticket] || !ticketPattern.MatchString(ticket) {
			continue
		}
		seen[ticket] = true
		info, err := os.Lstat(f.trashPath(ticket, trashPicture))
		if err != nil {
			continue
		}
		t := trashed{ticket: ticket, info: info}
		record, _ := files.Read(f.trashPath(ticket, trashRecord), maxTrashRead)
		if json.Unmarshal(record, &t.deletion) != nil || !filepath.IsLocal(t.Name) {
			// The picture still takes up space, and may be wanted. Nothing says that it may be shown.
			t.deletion = deletion{Name: ticket, Row: captions.HiddenRow()}
		}
		found = append(found, t)
	}
	return found
}

// Trash lists the pictures that can be brought back.
func (f *Folder) Trash() (trash exhibit.Trash) {
	f.mu.RLock()
	defer f.mu.RUnlock()
	for _, t := range f.readTrash(f.tickets()) {
		if t.Title == nil {
			t.Title = new(t.Row.Title(t.Name))
		}
		size := t.info.Size() + f.trashedRecordingBytes(t.ticket)
		trash.Pictures = append(trash.Pictures, exhibit.Deleted{
			Ticket: t.ticket, Name: t.Name, Title: *t.Title, Bytes: size, HasPreview: exists(f.trashPath(t.ticket, trashPreview)),
		})
		trash.Bytes += size
	}
	return trash
}

// TrashPreview returns the JPEG that Delete was given for a picture.
func (f *Folder) TrashPreview(ticket string) ([]byte, error) {
	if !ticketPattern.MatchString(ticket) {
		return nil, errNotInTrash
	}
	preview, err := files.Read(f.trashPath(ticket, trashPreview), maxTrashRead)
	if err != nil {
		return nil, phrase.Errorf("the picture has no preview: %w", files.Cause(err))
	}
	return preview, nil
}

// EmptyTrash removes pictures from the trash for good, and returns the IDs that they had. It needs no free space.
func (f *Folder) EmptyTrash(tickets ...string) (removed []FileID, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	dir := files.Resolve(f.dir)
	for _, t := range f.readTrash(tickets) {
		if err := os.RemoveAll(f.trashPath(t.ticket, "")); err != nil {
			return removed, phrase.Errorf("%s cannot be removed from the trash: %w", t.Name, files.Cause(err))
		}
		removed = append(removed, Identify(filepath.Join(dir, t.Name), t.info))
	}
	return removed, nil
}

// tickets lists the trash, newest first.
func (f *Folder) tickets() (tickets []string) {
	entries, _ := os.ReadDir(filepath.Join(f.dir, trashFolder))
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

// trimTrash applies the limits, sparing a number of the newest.
func (f *Folder) trimTrash(spared int) {
	var size int64
	for i, ticket := range f.tickets() {
		info, err := os.Lstat(f.trashPath(ticket, trashPicture))
		if err == nil {
			size += info.Size() + f.trashedRecordingBytes(ticket)
		}
		pastLimit := i >= MaxTrashPictures || size > MaxTrashBytes
		if err != nil || pastLimit && i >= spared {
			_ = os.RemoveAll(f.trashPath(ticket, "")) // the next deletion tries again
		}
	}
}

// keepTrash links an exhibit's trash into the one that will replace it, as no backup has those pictures.
func keepTrash(present, next string) error {
	if !exists(filepath.Join(present, trashFolder)) {
		return nil
	}
	return keep(present, next, trashFolder, "")
}
