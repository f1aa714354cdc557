package pictures

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/files"
)

// home is a pictures folder, by its true path, and the hidden folders beside it.
//
// An import is staged in such a folder, with a file in it that holds that folder's own
// name. Once the two are exchanged, the file names the place of the previous exhibit.
// So one rename both makes the change and records how to undo it, and any folder
// that is not so named is a leftover.
type home struct{ dir string }

const (
	previousFile = ".previous"
	undoneEnding = "undone"
)

func (s *Store) home() home { return home{resolve(s.dir)} }

func (h home) parent() string { return filepath.Dir(h.dir) }

// prefix starts the name of each hidden folder. Another format gets another prefix.
func (h home) prefix() string { return "." + filepath.Base(h.dir) + ".import-v1-" }

func (h home) unwritable(err error) error {
	return fmt.Errorf("an import is prepared beside the pictures folder, and %s cannot be written: %w", h.parent(), err)
}

func (s *Store) readyToImport() (home, error) {
	if err := s.makeFolder(); err != nil {
		return home{}, err
	}
	h := s.home()
	if within(h.dir, s.cache.dir) != "" {
		return home{}, fmt.Errorf("the data folder lies inside the pictures folder %s, so that cannot be replaced", h.dir)
	}
	if err := unix.Access(h.parent(), unix.W_OK); err != nil {
		return home{}, h.unwritable(err)
	}
	h.clear(false)
	return h, nil
}

// stage makes an empty folder for exchange.
func (h home) stage() (string, error) {
	name := h.prefix() + rand.Text()
	dir := filepath.Join(h.parent(), name)
	if err := os.Mkdir(dir, 0o755); err != nil {
		return "", h.unwritable(err)
	}
	if info, err := os.Stat(h.dir); err == nil {
		_ = os.Chmod(dir, info.Mode().Perm()|0o700) // a group may have been let in
	}
	return dir, files.WriteBytes(filepath.Join(dir, previousFile), 0o644, []byte(name))
}

// exchange swaps the pictures folder with one beside it.
func (h home) exchange(other string) error {
	switch err := unix.Renameat2(unix.AT_FDCWD, other, unix.AT_FDCWD, h.dir, unix.RENAME_EXCHANGE); {
	case errors.Is(err, unix.EINVAL) || errors.Is(err, unix.EXDEV) || errors.Is(err, unix.EBUSY):
		return fmt.Errorf("%s cannot be replaced in one step; it must be an ordinary folder, not a mount point, on a file system such as ext4: %w", h.dir, err)
	case err != nil:
		return fmt.Errorf("%s cannot be replaced: %w", h.dir, err)
	}
	// The change has been made. If this fails, a power cut can only bring back the other exhibit, whole.
	_ = files.SyncDir(h.parent())
	return nil
}

// previous returns the folder of the exhibit before the last import, or "".
func (h home) previous() string {
	name, _ := os.ReadFile(filepath.Join(h.dir, previousFile))
	dir := filepath.Join(h.parent(), string(name))
	if !strings.HasPrefix(string(name), h.prefix()) || filepath.Base(dir) != string(name) || !exists(dir) {
		return ""
	}
	return dir
}

func (h home) undone() string { return filepath.Join(h.parent(), h.prefix()+undoneEnding) }

// clear removes the leftovers. Whatever will not go is in nobody's way.
func (h home) clear(keepUndone bool) {
	entries, _ := os.ReadDir(h.parent())
	previous := h.previous()
	for _, entry := range entries {
		dir := filepath.Join(h.parent(), entry.Name())
		if strings.HasPrefix(entry.Name(), h.prefix()) && dir != previous && (!keepUndone || dir != h.undone()) {
			_ = os.RemoveAll(dir)
		}
	}
}

// CanUndo reports whether the exhibit before the last import is still there.
func (s *Store) CanUndo() bool { return s.home().previous() != "" }

// Undo brings back the exhibit as it was before the last import. The one that it
// displaces, which may have been added to, stays on the disk until the next import.
func (s *Store) Undo() error {
	select {
	case s.importing <- struct{}{}:
		defer s.importing.end()
	default:
		return errors.New("an import is under way")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	h := s.home()
	previous := h.previous()
	if previous == "" {
		return errors.New("there is no import to undo")
	}
	if err := h.exchange(previous); err != nil {
		return err
	}
	s.reached("undone")
	_ = os.Rename(previous, h.undone()) // or else it is a leftover
	return nil
}

// tidy removes what a power cut left of an import, an upload or an edit.
func (s *Store) tidy() {
	select {
	case s.importing <- struct{}{}:
		s.home().clear(true)
		s.importing.end()
	default: // the import does it
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, files.TempPrefix) && !strings.HasPrefix(name, s.uploadPrefix) {
			_ = os.Remove(filepath.Join(s.dir, name))
		}
	}
}
