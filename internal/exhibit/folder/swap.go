package folder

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

// site is a pictures folder, by its true path, and the hidden folders beside it.
//
// An import is staged in such a folder, with a file in it that holds that folder's own
// name. Once the two are exchanged, the file names the place of the previous exhibit.
// So one rename both makes the change and records how to undo it, and any folder
// that is not so named is a leftover. Undo and Redo are the same exchange, each with its own file.
type site struct{ dir string }

const (
	previousFile = ".previous" // names the folder for Undo
	nextFile     = ".next-v1"  // names the folder for Redo
	// installedFile has the exhibit's Fingerprint from when it was put on show.
	installedFile = ".installed-v1"
	// freshFile marks an exhibit that StartFresh made.
	freshFile = ".fresh-v1"
	// undoneEnding is that of a folder for Redo that an earlier version left, which no file names.
	undoneEnding = "undone"
)

// siteFiles are about one exhibit's place at the site, so no other inherits them.
var siteFiles = []string{previousFile, nextFile, installedFile, freshFile}

func (f *Folder) site() site { return site{files.Resolve(f.dir)} }

func (s site) parent() string { return filepath.Dir(s.dir) }

// prefix starts the name of each hidden folder. Another format gets another prefix.
func (s site) prefix() string { return "." + filepath.Base(s.dir) + ".import-v1-" }

func (s site) unwritable(err error) error {
	return phrase.Errorf("an import is prepared beside the pictures folder, and %s cannot be written: %w", s.parent(), files.Cause(err))
}

func (f *Folder) importSite() (site, error) {
	if err := f.create(); err != nil {
		return site{}, err
	}
	s := f.site()
	if within(s.dir, f.cacheDir) != "" {
		return site{}, phrase.Errorf("the data folder lies inside the pictures folder %s, so that cannot be replaced", s.dir)
	}
	if err := unix.Access(s.parent(), unix.W_OK); err != nil {
		return site{}, s.unwritable(err)
	}
	return s, nil
}

// stage makes an empty folder for exchange.
func (s site) stage() (string, error) {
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

// show puts the exhibit in a folder beside the pictures folder on show.
func (f *Folder) show(s site, dir string) error {
	installed := filepath.Join(dir, installedFile)
	if files.WriteBytes(installed, 0o644, []byte(fingerprint(dir))) != nil {
		_ = os.Remove(installed) // on a full card it goes without, and counts as changed
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.exchange(s, dir); err != nil {
		return err
	}
	f.reached("exchanged")
	return nil
}

// exchange is site.exchange, but uploads that are still arriving keep their paths. The caller holds mu.
func (f *Folder) exchange(s site, other string) error {
	uploads, _ := fs.Glob(os.DirFS(s.dir), f.uploadPrefix+"*")
	for _, name := range uploads {
		_ = os.Link(filepath.Join(s.dir, name), filepath.Join(other, name)) // failing that, Upload.Check says so
	}
	err := s.exchange(other)
	for _, name := range uploads {
		_ = os.Remove(filepath.Join(other, name))
	}
	return err
}

// exchange swaps the pictures folder with one beside it.
func (s site) exchange(other string) error {
	switch err := unix.Renameat2(unix.AT_FDCWD, other, unix.AT_FDCWD, s.dir, unix.RENAME_EXCHANGE); {
	case errors.Is(err, unix.EINVAL) || errors.Is(err, unix.EXDEV) || errors.Is(err, unix.EBUSY):
		return phrase.Errorf("%s cannot be replaced in one step; it must be an ordinary folder, not a mount point, on a file system such as ext4: %w", s.dir, err)
	case err != nil:
		return phrase.Errorf("%s cannot be replaced: %w", s.dir, err)
	}
	// The change has been made. If this fails, a power cut can only bring back the other exhibit, whole.
	_ = files.SyncDir(s.parent())
	return nil
}

// otherExhibit is the one that is kept beside the exhibit on show.
type otherExhibit struct {
	dir string
	// pointer is the path of the file that names it, if any.
	pointer string
	// undone is set if Undo displaced it.
	undone bool
}

func (s site) other() (otherExhibit, bool) {
	for _, file := range []string{previousFile, nextFile} {
		pointer := filepath.Join(s.dir, file)
		name, _ := os.ReadFile(pointer)
		dir := filepath.Join(s.parent(), string(name))
		if strings.HasPrefix(string(name), s.prefix()) && filepath.Base(dir) == string(name) && exists(dir) {
			return otherExhibit{dir, pointer, file == nextFile}, true
		}
	}
	if dir := filepath.Join(s.parent(), s.prefix()+undoneEnding); exists(dir) {
		return otherExhibit{dir: dir, undone: true}, true
	}
	return otherExhibit{}, false
}

// pointBack gives the other exhibit the file that will name the present one once they are exchanged.
// That is a link to the file that names it now, which a full card has room for.
func (s site) pointBack(other otherExhibit) error {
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
	if err := link(other.pointer, back); err != nil {
		return err
	}
	return files.SyncDir(other.dir)
}

// disown makes the other exhibit a leftover, so that a part of it is never brought back, and returns its folder.
func (s site) disown(other otherExhibit) (string, error) {
	if !strings.HasSuffix(other.dir, undoneEnding) {
		return other.dir, errors.Join(os.Remove(other.pointer), files.SyncDir(s.dir))
	}
	dir := other.dir + "-discarded"
	return dir, errors.Join(os.Rename(other.dir, dir), files.SyncDir(s.parent()))
}

// removeLeftovers removes the hidden folders that are of no more use. One that cannot be removed does no harm.
func (s site) removeLeftovers() {
	entries, _ := os.ReadDir(s.parent())
	other, _ := s.other()
	for _, entry := range entries {
		dir := filepath.Join(s.parent(), entry.Name())
		if strings.HasPrefix(entry.Name(), s.prefix()) && dir != other.dir {
			_ = os.RemoveAll(dir)
		}
	}
}

// RemoveLeftovers removes what a power cut left of an import, an upload or an edit.
func (f *Folder) RemoveLeftovers() error {
	f.site().removeLeftovers()
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, files.TempPrefix) && !strings.HasPrefix(name, f.uploadPrefix) {
			err = errors.Join(err, os.Remove(filepath.Join(f.dir, name)))
		}
	}
	return err
}
