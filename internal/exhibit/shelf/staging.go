package shelf

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// stagingPrefix starts the name of a folder on the shelf that is no exhibit: one that is being made, or being removed.
const stagingPrefix = ".staging-"

// waitingPrefix starts that of one which lasts until it is removed, or the kiosk starts again.
const waitingPrefix = ".waiting-"

// Create makes the shelf, or says why there can be none.
func (s *Shelf) Create() error {
	if err := s.onShow.Create(); err != nil {
		return err
	}
	if err := s.machine.CheckShelf(); err != nil {
		return err
	}
	return s.writing(func() error { return os.MkdirAll(s.machine.ShelfDir(), 0o755) })
}

// writing does something that is safe to repeat, with the reserve if the card is full.
func (s *Shelf) writing(write func() error) error {
	if err := s.onShow.WithRoom(write); err != nil {
		return phrase.Errorf("the exhibit cannot be saved: %w", err)
	}
	return nil
}

func (s *Shelf) stagingName() string {
	return filepath.Join(s.machine.ShelfDir(), stagingPrefix+rand.Text())
}

// NewFolder makes an empty one in which to build an exhibit. It lasts until RemoveStaging.
func (s *Shelf) NewFolder() (string, error) { return s.newFolder(s.stagingName()) }

// NewWaitingFolder makes one for files that staff have yet to accept. The caller removes it.
func (s *Shelf) NewWaitingFolder() (string, error) {
	return s.newFolder(filepath.Join(s.machine.ShelfDir(), s.ownWaiting+rand.Text()))
}

func (s *Shelf) newFolder(dir string) (string, error) {
	if err := s.Create(); err != nil {
		return "", err
	}
	if err := s.writing(func() error { return os.Mkdir(dir, 0o755) }); err != nil {
		return "", err
	}
	if info, err := os.Stat(s.onShow.Dir()); err == nil {
		_ = os.Chmod(dir, info.Mode().Perm()|0o700) // a group may have been let in
	}
	return dir, nil
}

// Build makes a new folder and fills it. On a full card it starts again with more of the reserve.
func (s *Shelf) Build(fill func(dir string) error) (dir string, err error) {
	if dir, err = s.NewFolder(); err != nil {
		return "", err
	}
	return dir, s.onShow.WithRoom(func() error {
		names, _ := files.Names(dir)
		for _, name := range names {
			_ = os.RemoveAll(filepath.Join(dir, name)) // filling reports one that stays
		}
		return fill(dir)
	})
}

// RemoveStaging removes the folders that are no exhibits. One that cannot be removed does no harm.
func (s *Shelf) RemoveStaging() {
	names, _ := files.Names(s.machine.ShelfDir())
	for _, name := range names {
		isLeftWaiting := strings.HasPrefix(name, waitingPrefix) && !strings.HasPrefix(name, s.ownWaiting)
		if isLeftWaiting || strings.HasPrefix(name, stagingPrefix) {
			_ = os.RemoveAll(filepath.Join(s.machine.ShelfDir(), name))
		}
	}
}

// RemoveLeftovers finishes or removes what a power cut left.
func (s *Shelf) RemoveLeftovers() {
	s.RemoveStaging()
	s.removeEarlierLeftovers()
	s.onShow.RemoveLeftovers()
	if s.machine.HasEmptyBins() {
		for _, e := range s.List()[1:] {
			s.Settle(e)
		}
		s.machine.RemoveEmptyBins()
	}
}

// NewFile returns one on the pictures' file system that has no name, and so lasts only while it is open.
func (s *Shelf) NewFile() (*os.File, error) {
	if err := s.Create(); err != nil {
		return nil, err
	}
	file, err := os.Create(s.stagingName())
	if err != nil {
		return nil, phrase.Errorf("the exhibit cannot be saved: %w", files.Cause(err))
	}
	_ = os.Remove(file.Name()) // or else RemoveStaging does
	return file, nil
}
