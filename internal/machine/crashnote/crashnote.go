// Package crashnote remembers, across a crash, what the program was working on.
//
// The notes are a shared mapping of a file in memory. Writing one takes no system
// call and does not touch the card, and it survives however the process ends.
package crashnote

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// A Note names what one goroutine is working on. A nil Note remembers nothing.
type Note []byte

const noteSize = 128

// Set writes a name, replacing the last.
func (n Note) Set(name string) {
	length := copy(n, name)
	clear(n[length:])
}

// Clear empties the note.
func (n Note) Clear() { clear(n) }

// Notes has a Note for each goroutine that works on pictures. The zero value remembers nothing.
type Notes struct {
	Screen, Painter Note

	dir string
}

// The files in the folder. For each name that was noted at a crash there is an empty
// file, whose prefix says whether that has happened once or twice.
const (
	notesFile   = "notes-v1"
	oncePrefix  = "once-"
	twicePrefix = "twice-"
)

// Open reads what the last run left in a folder, and starts afresh. The folder
// should be in memory, and be emptied at power-on.
func Open(dir string) (Notes, error) {
	file, err := os.OpenFile(filepath.Join(dir, notesFile), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return Notes{}, err
	}
	defer file.Close()
	const size = 2 * noteSize
	// Writing to a mapped page for which the file system has no room would raise SIGBUS.
	if err := unix.Fallocate(int(file.Fd()), 0, 0, size); err != nil {
		return Notes{}, fmt.Errorf("%s: %w", file.Name(), err)
	}
	page, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return Notes{}, fmt.Errorf("%s: %w", file.Name(), err)
	}
	n := Notes{Screen: page[:noteSize], Painter: page[noteSize:], dir: dir}
	noted := map[string]bool{}
	for note := range slices.Chunk(page, noteSize) {
		noted[string(bytes.TrimRight(note, "\x00"))] = true
	}
	delete(noted, "")
	for name := range noted {
		err = errors.Join(err, n.countCrash(name))
	}
	clear(page)
	return n, err
}

// countCrash records that a name was noted at a crash. One crash may be chance, so it takes two to blame it.
func (n Notes) countCrash(name string) error {
	err := os.Rename(n.countFile(oncePrefix, name), n.countFile(twicePrefix, name))
	if errors.Is(err, fs.ErrNotExist) {
		return os.WriteFile(n.countFile(oncePrefix, name), nil, 0o600)
	}
	return err
}

func (n Notes) countFile(prefix, name string) string {
	return filepath.Join(n.dir, prefix+url.PathEscape(name))
}

// Blamed returns the names that were noted at two crashes, and are not yet forgotten.
func (n Notes) Blamed() (names []string) {
	entries, _ := os.ReadDir(n.dir)
	for _, entry := range entries {
		if escaped, ok := strings.CutPrefix(entry.Name(), twicePrefix); ok {
			name, _ := url.PathUnescape(escaped)
			names = append(names, name)
		}
	}
	return names
}

// Forget takes a name off Blamed, once it has been dealt with.
func (n Notes) Forget(name string) { _ = os.Remove(n.countFile(twicePrefix, name)) }

// Close records that this run did not crash. The notes stay mapped, as other goroutines may still write them.
func (n Notes) Close() {
	if n.dir != "" {
		_ = os.Remove(filepath.Join(n.dir, notesFile))
	}
}
