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
	"puzzlekiosk/internal/phrase"
)

// site is a pictures folder, by its true path, and the hidden folders beside it.
//
// An import is staged in such a folder, with a file in it that holds that folder's own
// name. Once the two are exchanged, the file names the place of the previous exhibit.
// So one rename both makes the change and records how to undo it, and any folder
// that is not so named is a leftover.
type site struct{ dir string }

const (
	previousFile = ".previous"
	undoneEnding = "undone"
)

func (f *Folder) site() site { return site{files.Resolve(f.dir)} }

func (s site) parent() string { return filepath.Dir(s.dir) }

// prefix starts the name of each hidden folder. Another format gets another prefix.
func (s site) prefix() string { return "." + filepath.Base(s.dir) + ".import-v1-" }

func (s site) unwritable(err error) error {
	return phrase.Errorf("an import is prepared beside the pictures folder, and %s cannot be written: %w", s.parent(), err)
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
	return dir, files.WriteBytes(filepath.Join(dir, previousFile), 0o644, []byte(name))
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

// previous returns the folder of the exhibit before the last import, or "".
func (s site) previous() string {
	name, _ := os.ReadFile(filepath.Join(s.dir, previousFile))
	dir := filepath.Join(s.parent(), string(name))
	if !strings.HasPrefix(string(name), s.prefix()) || filepath.Base(dir) != string(name) || !exists(dir) {
		return ""
	}
	return dir
}

func (s site) undone() string { return filepath.Join(s.parent(), s.prefix()+undoneEnding) }

// removeLeftovers removes the hidden folders that are of no more use. One that cannot be removed does no harm.
func (s site) removeLeftovers(keepUndone bool) {
	entries, _ := os.ReadDir(s.parent())
	previous := s.previous()
	for _, entry := range entries {
		dir := filepath.Join(s.parent(), entry.Name())
		if strings.HasPrefix(entry.Name(), s.prefix()) && dir != previous && (!keepUndone || dir != s.undone()) {
			_ = os.RemoveAll(dir)
		}
	}
}

// CanUndo reports whether the exhibit before the last import is still there.
func (f *Folder) CanUndo() bool { return f.site().previous() != "" }

// Undo brings back the exhibit as it was before the last import. The one that it
// displaces, which may have been added to, stays on the disk until the next import.
func (f *Folder) Undo() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := f.site()
	previous := s.previous()
	if previous == "" {
		return phrase.Errorf("there is no import to undo")
	}
	if err := f.exchange(s, previous); err != nil {
		return err
	}
	f.reached("undone")
	_ = os.Rename(previous, s.undone()) // or else it is a leftover
	return nil
}

// RemoveLeftovers removes what a power cut left of an import, an upload or an edit.
func (f *Folder) RemoveLeftovers() error {
	f.site().removeLeftovers(true)
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, files.TempPrefix) && !strings.HasPrefix(name, f.uploadPrefix) {
			err = errors.Join(err, os.Remove(filepath.Join(f.dir, name)))
		}
	}
	return err
}
