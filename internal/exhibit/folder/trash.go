package folder

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/phrase"
)

// The trash is a hidden folder among the pictures, with a folder for each ticket that holds two files.
const (
	trashFolder  = ".trash-v1"
	trashPicture = "picture"
	trashRecord  = "record.json"

	// The oldest go when either is passed, but never the newest.
	maxTrashFiles = 50
	maxTrashBytes = 250e6
)

// A ticket starts with a serial number, as the clock cannot say which is oldest.
var ticketPattern = regexp.MustCompile(`^\d{9}-[A-Z2-7]+$`)

// deletion is what it takes to put a picture back.
type deletion struct {
	Name string       `json:"name"`
	Row  captions.Row `json:"row"`
}

// Delete moves a picture and its row to the trash, and returns the ticket for Undelete.
func (f *Folder) Delete(name string) (ticket string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	editor := f.tree().captions()
	row, err := editor.Take(name)
	if err != nil {
		return "", err
	}
	ticket = f.nextTicket()
	bin, path := filepath.Join(f.dir, trashFolder, ticket), filepath.Join(f.dir, name)
	if err := discard(path, bin, deletion{name, row}); err != nil {
		return "", phrase.Errorf("%s cannot be moved to the trash: %w", name, err)
	}
	f.reached("discarded")
	// The row goes last, or a power cut could leave a hidden picture on show.
	if err := editor.Save(); err != nil {
		return "", errors.Join(err, move(filepath.Join(bin, trashPicture), path))
	}
	f.trimTrash()
	return ticket, nil
}

func discard(path, bin string, d deletion) error {
	record, err := json.Marshal(d)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return err
	}
	if err := files.WriteBytes(filepath.Join(bin, trashRecord), 0o644, record); err != nil {
		return err
	}
	if err := move(path, filepath.Join(bin, trashPicture)); err != nil {
		return err
	}
	return errors.Join(files.SyncDir(bin), files.SyncDir(filepath.Dir(path)))
}

// Undelete brings back a picture and its row, under another name if its own has been taken.
func (f *Folder) Undelete(ticket string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	bin := filepath.Join(f.dir, trashFolder, ticket)
	if !ticketPattern.MatchString(ticket) || !exists(filepath.Join(bin, trashPicture)) {
		return errNotInTrash
	}
	var d deletion
	record, err := os.ReadFile(filepath.Join(bin, trashRecord))
	if err != nil || json.Unmarshal(record, &d) != nil || !filepath.IsLocal(d.Name) {
		return errNotInTrash
	}
	t := f.tree()
	if len(t.names) >= MaxFiles {
		return errTooMany
	}
	if err := t.moveIn(filepath.Join(bin, trashPicture), freeName(f.dir, d.Name), d.Row); err != nil {
		return err
	}
	return os.RemoveAll(bin)
}

var errNotInTrash = phrase.Errorf("the picture is no longer in the trash: %w", fs.ErrNotExist)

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

func (f *Folder) nextTicket() string {
	var last int
	if tickets := f.tickets(); len(tickets) > 0 {
		_, _ = fmt.Sscanf(tickets[0], "%d-", &last) // it has matched the pattern
	}
	return fmt.Sprintf("%09d-%s", last+1, rand.Text()[:8])
}

func (f *Folder) trimTrash() {
	var size int64
	for i, ticket := range f.tickets() {
		bin := filepath.Join(f.dir, trashFolder, ticket)
		info, err := os.Lstat(filepath.Join(bin, trashPicture))
		if err == nil {
			size += info.Size()
		}
		if err != nil || i >= maxTrashFiles || i > 0 && size > maxTrashBytes {
			_ = os.RemoveAll(bin) // the next deletion tries again
		}
	}
}
