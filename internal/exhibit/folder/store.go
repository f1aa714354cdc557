package folder

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// CatalogueFile starts with a dot, so that rsync can be told to leave it alone.
const CatalogueFile = ".catalogue.json"

// maxStored bounds a file of the kiosk's own, in bytes.
const maxStored = 256 << 20

// store is an exhibit's catalogue, and its file.
type store struct {
	dir string
	// catalogue is the one in force, which is ahead of the file while that cannot be written.
	catalogue catalogue.Catalogue
	// exists is false for an exhibit that has never had one.
	exists bool

	// folder and data are as they were when the file was last read or written.
	folder fs.FileInfo
	data   []byte
	// damage is why the file could not be used, if it could not.
	damage error
	// mustKeep is set if it is to be copied before it is replaced.
	mustKeep bool
}

func (s *store) path() string { return filepath.Join(s.dir, CatalogueFile) }

// load reads the file if another has taken its place, and reports whether one has. If it has only been removed or spoilt, the next save restores it.
func (s *store) load() (isAnother bool) {
	folder, _ := os.Stat(s.dir)
	data, err := files.Read(s.path(), maxStored)
	isMissing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	isSameFolder := os.SameFile(folder, s.folder)
	if isSameFolder && bytes.Equal(data, s.data) {
		return false
	}
	var stored catalogue.Catalogue
	if err == nil {
		stored, err = catalogue.Parse(data)
	}
	s.folder = folder
	s.data = data
	s.mustKeep = err != nil && !isMissing
	if isSameFolder && err != nil {
		return false
	}
	s.catalogue = stored
	s.exists = !isMissing
	s.damage = nil
	if s.mustKeep {
		s.damage = phrase.Errorf("the changes that staff made to the pictures cannot be read from %s, though what they hid stays hidden: %w", CatalogueFile, files.Cause(err))
	}
	return true
}

func (s *store) set(c catalogue.Catalogue) {
	s.catalogue = c
	s.exists = true
}

func (s *store) write(data []byte) error {
	if s.mustKeep {
		if err := files.KeepDamaged(s.path()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		s.mustKeep = false
	}
	if err := files.WriteBytes(s.path(), 0o644, data); err != nil {
		return err
	}
	s.data = data
	return nil
}
