package transfer

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// stagingArea is a pictures folder, by its true path, and the hidden folders beside it.
//
// An import is staged in such a folder, with a file in it that holds that folder's own
// name. Once the two are exchanged, the file names the place of the previous exhibit.
// So one rename both makes the change and records how to undo it, and any folder
// that is not so named is a leftover. Undo and Redo are the same exchange, each with its own file.
type stagingArea struct{ dir string }

const (
	previousFile = ".previous" // names the folder for Undo
	nextFile     = ".next-v1"  // names the folder for Redo
	// installedFile has the exhibit's fingerprint from when it was put on show.
	installedFile = ".installed-v1"
	// freshFile marks an exhibit that StartFresh made.
	freshFile = ".fresh-v1"
	// undoneEnding is that of a folder for Redo that release 0.1.0 left, which no file names.
	undoneEnding = "undone"
)

// placeFiles are about one exhibit's place in the area, so no other inherits them.
var placeFiles = []string{previousFile, nextFile, installedFile, freshFile}

func (x Exhibit) area() stagingArea { return stagingArea{files.Resolve(x.folder.Dir())} }

func (s stagingArea) parent() string { return filepath.Dir(s.dir) }

// prefix starts the name of each hidden folder. Another format gets another prefix.
func (s stagingArea) prefix() string { return "." + filepath.Base(s.dir) + ".import-v1-" }

func (s stagingArea) unwritable(err error) error {
	return phrase.Errorf("an import is prepared beside the pictures folder, and %s cannot be written: %w", s.parent(), files.Cause(err))
}

func (x Exhibit) writableArea() (stagingArea, error) {
	if err := x.folder.Create(); err != nil {
		return stagingArea{}, err
	}
	s := x.area()
	if x.machine.LiesIn(s.dir) {
		return stagingArea{}, phrase.Errorf("the data folder lies inside the pictures folder %s, so that cannot be replaced", s.dir)
	}
	if err := unix.Access(s.parent(), unix.W_OK); err != nil {
		return stagingArea{}, s.unwritable(err)
	}
	return s, nil
}

// newFolder makes an empty folder for exchange.
func (s stagingArea) newFolder() (string, error) {
	name := s.prefix() + rand.Text()
	dir := filepath.Join(s.parent(), name)
	if err := os.Mkdir(dir, 0o755); err != nil {
		return "", s.unwritable(err)
	}
	if info, err := os.Stat(s.dir); err == nil {
		_ = os.Chmod(dir, info.Mode().Perm()|0o700) // a group may have been let in
	}
	if err := files.WriteBytes(filepath.Join(dir, previousFile), 0o644, []byte(name)); err != nil {
		return "", s.unwritable(err)
	}
	return dir, nil
}

// otherExhibit is the one that is kept beside the exhibit on show.
type otherExhibit struct {
	dir string
	// pointer is the path of the file that names it, if any.
	pointer string
	// undone is set if Undo displaced it.
	undone bool
}

func (s stagingArea) other() (otherExhibit, bool) {
	for _, file := range []string{previousFile, nextFile} {
		pointer := filepath.Join(s.dir, file)
		name, _ := os.ReadFile(pointer)
		dir := filepath.Join(s.parent(), string(name))
		if strings.HasPrefix(string(name), s.prefix()) && filepath.Base(dir) == string(name) && files.Exists(dir) {
			return otherExhibit{dir, pointer, file == nextFile}, true
		}
	}
	if dir := filepath.Join(s.parent(), s.prefix()+undoneEnding); files.Exists(dir) {
		return otherExhibit{dir: dir, undone: true}, true
	}
	return otherExhibit{}, false
}

// writeUndoPointer gives the other exhibit the file that will name the present one once they are exchanged.
// That is a link to the file that names it now, which a full card has room for.
func (s stagingArea) writeUndoPointer(other otherExhibit) error {
	for _, file := range []string{previousFile, nextFile} {
		if err := os.Remove(filepath.Join(other.dir, file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	back := filepath.Join(other.dir, nextFile)
	if other.undone {
		back = filepath.Join(other.dir, previousFile)
	}
	if other.pointer == "" {
		return files.WriteBytes(back, 0o644, []byte(filepath.Base(other.dir)))
	}
	if err := files.Link(other.pointer, back); err != nil {
		return err
	}
	return files.SyncDir(other.dir)
}

// removeLeftovers removes the hidden folders that are of no more use. One that cannot be removed does no harm.
func (s stagingArea) removeLeftovers() {
	entries, _ := os.ReadDir(s.parent())
	other, _ := s.other()
	for _, entry := range entries {
		dir := filepath.Join(s.parent(), entry.Name())
		if strings.HasPrefix(entry.Name(), s.prefix()) && dir != other.dir {
			_ = os.RemoveAll(dir)
		}
	}
}

// dropUndo makes the other exhibit a leftover, so that a part of it is never brought back, and returns its folder.
func (s stagingArea) dropUndo(other otherExhibit) (string, error) {
	if !strings.HasSuffix(other.dir, undoneEnding) {
		return other.dir, errors.Join(os.Remove(other.pointer), files.SyncDir(s.dir))
	}
	dir := other.dir + "-discarded"
	return dir, errors.Join(os.Rename(other.dir, dir), files.SyncDir(s.parent()))
}

// RemoveLeftovers removes what a power cut left of an import.
func (x Exhibit) RemoveLeftovers() { x.area().removeLeftovers() }

// show puts the exhibit in a folder beside the pictures folder on show.
func (x Exhibit) show(dir string) error {
	installed := filepath.Join(dir, installedFile)
	if files.WriteBytes(installed, 0o644, []byte(fingerprint(dir))) != nil {
		_ = os.Remove(installed) // on a full card it goes without, and counts as changed
	}
	return x.folder.Exchange(dir)
}
