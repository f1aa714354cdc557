// Package crashnote remembers, across a crash, what the program was working on.
//
// Its notes are a shared mapping of a file in memory. So making one is no system
// call and no write to the card, and it outlives any kind of death.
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

// A Note names what one goroutine has in hand. A nil Note remembers nothing.
type Note []byte

const noteSize = 128

// Hold names something, in place of the last.
func (n Note) Hold(name string) { clear(n[copy(n, name):]) }

// Release says that nothing is in hand.
func (n Note) Release() { clear(n) }

// Notes has a Note for each goroutine that works on pictures. The zero value remembers nothing.
type Notes struct {
	Screen, Painter, Library Note

	dir string
}

// The names of the files in the folder. A mark's ends in what it is about.
const (
	notesFile   = "in-hand-v1"
	suspectMark = "suspect-"
	culpritMark = "culprit-"
)

// Open reads what the last run left in a folder, and starts afresh. The folder
// should be in memory, and be emptied at power-on.
func Open(dir string) (Notes, error) {
	file, err := os.OpenFile(filepath.Join(dir, notesFile), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return Notes{}, err
	}
	defer file.Close()
	const size = 3 * noteSize
	if err := unix.Fallocate(int(file.Fd()), 0, 0, size); err != nil { // a hole with no room behind it would be a crash
		return Notes{}, fmt.Errorf("%s: %w", file.Name(), err)
	}
	page, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return Notes{}, fmt.Errorf("%s: %w", file.Name(), err)
	}
	n := Notes{page[:noteSize], page[noteSize : 2*noteSize], page[2*noteSize:], dir}
	held := map[string]bool{}
	for note := range slices.Chunk(page, noteSize) {
		held[string(bytes.TrimRight(note, "\x00"))] = true
	}
	delete(held, "")
	for name := range held {
		err = errors.Join(err, n.accuse(name))
	}
	clear(page)
	return n, err
}

// accuse takes once for chance, and twice for a cause.
func (n Notes) accuse(name string) error {
	err := os.Rename(n.mark(suspectMark, name), n.mark(culpritMark, name))
	if errors.Is(err, fs.ErrNotExist) {
		return os.WriteFile(n.mark(suspectMark, name), nil, 0o600)
	}
	return err
}

func (n Notes) mark(kind, name string) string { return filepath.Join(n.dir, kind+url.PathEscape(name)) }

// Culprits returns what has been in hand at two crashes, and is not yet Settled.
func (n Notes) Culprits() (names []string) {
	entries, _ := os.ReadDir(n.dir)
	for _, entry := range entries {
		if escaped, ok := strings.CutPrefix(entry.Name(), culpritMark); ok {
			name, _ := url.PathUnescape(escaped)
			names = append(names, name)
		}
	}
	return names
}

// Settled forgets a culprit that has been dealt with for good.
func (n Notes) Settled(name string) { _ = os.Remove(n.mark(culpritMark, name)) }

// Close ends a run that did not crash, though other goroutines may still be at work.
func (n Notes) Close() {
	if n.dir != "" {
		_ = os.Remove(filepath.Join(n.dir, notesFile))
	}
}
