package pictures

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
func (s *Store) Delete(name string) (ticket string, err error) {
	err = s.change(func(names []string) error {
		book := captions.Open(s.dir, names, s.codePage())
		row, err := book.Take(name)
		if err != nil {
			return err
		}
		ticket = s.nextTicket()
		bin, path := filepath.Join(s.dir, trashFolder, ticket), filepath.Join(s.dir, name)
		if err := discard(path, bin, deletion{name, row}); err != nil {
			return fmt.Errorf("%s cannot be moved to the trash: %w", name, err)
		}
		s.reached("discarded")
		// The row goes last, or a power cut could leave a hidden picture on show.
		if err := book.Save(); err != nil {
			return errors.Join(err, move(filepath.Join(bin, trashPicture), path))
		}
		s.trimTrash()
		return nil
	})
	if err != nil {
		return "", err
	}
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
func (s *Store) Undelete(ticket string) error {
	gone := fmt.Errorf("the picture is no longer in the trash: %w", fs.ErrNotExist)
	if !ticketPattern.MatchString(ticket) {
		return gone
	}
	bin := filepath.Join(s.dir, trashFolder, ticket)
	return s.change(func(names []string) error {
		var d deletion
		record, err := os.ReadFile(filepath.Join(bin, trashRecord))
		switch {
		case err != nil || json.Unmarshal(record, &d) != nil || !filepath.IsLocal(d.Name) || !exists(filepath.Join(bin, trashPicture)):
			return gone
		case len(names) >= MaxFiles:
			return errTooMany
		}
		if err := admit(s.dir, names, s.codePage(), filepath.Join(bin, trashPicture), vacant(s.dir, d.Name), d.Row); err != nil {
			return err
		}
		return os.RemoveAll(bin)
	})
}

// admit moves a file in among the pictures in dir. Its row goes first, as that may hide it.
func admit(dir string, names []string, codePage files.CodePage, from, name string, row captions.Row) error {
	if err := expect(dir, names, codePage, name); err != nil {
		return err
	}
	if err := relabel(dir, append(slices.Clip(names), name), codePage, func(b *captions.Editor) error { return b.Put(name, row) }); err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	if err := move(from, path); err != nil {
		return err
	}
	return files.SyncDir(filepath.Dir(path))
}

// tickets lists the trash, newest first.
func (s *Store) tickets() (tickets []string) {
	entries, _ := os.ReadDir(filepath.Join(s.dir, trashFolder))
	for _, entry := range slices.Backward(entries) {
		if ticketPattern.MatchString(entry.Name()) {
			tickets = append(tickets, entry.Name())
		}
	}
	return tickets
}

func (s *Store) nextTicket() string {
	var last int
	if tickets := s.tickets(); len(tickets) > 0 {
		_, _ = fmt.Sscanf(tickets[0], "%d-", &last) // it has matched the pattern
	}
	return fmt.Sprintf("%09d-%s", last+1, rand.Text()[:8])
}

func (s *Store) trimTrash() {
	var size int64
	for i, ticket := range s.tickets() {
		bin := filepath.Join(s.dir, trashFolder, ticket)
		info, err := os.Lstat(filepath.Join(bin, trashPicture))
		if err == nil {
			size += info.Size()
		}
		if err != nil || i >= maxTrashFiles || i > 0 && size > maxTrashBytes {
			_ = os.RemoveAll(bin) // the next deletion tries again
		}
	}
}
