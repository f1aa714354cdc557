package shelf

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Show puts an exhibit on show, whatever its dates and those of the others call for today. The one that leaves is saved. It needs no free space.
func (s *Shelf) Show(id ID) error { return s.show(id, s.List().nextTurn()) }

// show gives the exhibit that leaves a Turn.
func (s *Shelf) show(id ID, turn int) error {
	if err := s.bringOn(id, turn); err != nil {
		return err
	}
	_ = s.overruleDates(id) // a card with no room at all may refuse
	return nil
}

// bringOn is the change of places alone. The exhibits are whole without their Records, which a card with no room at all may refuse.
func (s *Shelf) bringOn(id ID, turn int) error {
	all := s.List()
	leaving := all[0]
	coming, err := all.Find(id)
	if err != nil || coming.OnShow {
		return err
	}
	s.Settle(leaving)
	_ = s.update(leaving.ID, func(e *Entry) {
		e.Turn = turn
		e.Saved = s.Today()
		if !e.Automatic {
			e.OwnName = e.Name
		}
	})
	_ = s.update(id, func(e *Entry) {
		e.Automatic = false
		if e.OwnName != "" { // one that was copied by hand would otherwise take its original's name
			e.OwnName = e.Name
		}
	})
	if err := s.exchange(leaving, coming); err != nil {
		return err
	}
	Stamp(coming.Dir)
	if !leaving.Undo.InPlace {
		_ = s.setUndo(leaving.ID, Undo{})
	}
	return nil
}

func (s *Shelf) exchange(leaving, coming Entry) error {
	s.moving.Lock()
	defer s.moving.Unlock()
	s.BeforeMove(leaving.ID, coming.ID)
	_ = os.Remove(filepath.Join(leaving.Dir, stampsFile)) // a power cut may have left it
	if err := s.onShow.Exchange(coming.Dir); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(leaving.Dir, stampsFile)) // on show, its files may be changed on purpose
	return nil
}

func (l List) nextTurn() int {
	last := 0
	for _, e := range l {
		last = max(last, e.Turn)
	}
	return last + 1
}

// update changes an exhibit's Record.
func (s *Shelf) update(id ID, change func(*Entry)) error {
	e, err := s.List().Find(id)
	if err != nil {
		return err
	}
	change(&e)
	if err := s.save(e.Dir, e.Record); err != nil {
		return phrase.Errorf("the change cannot be saved: %w", files.Cause(err))
	}
	return nil
}

// Add saves the exhibit that has been built in a folder. With no name it takes its title, and with no ID it gets one.
func (s *Shelf) Add(staged string, r Record) (ID, error) {
	r.ID = cmp.Or(r.ID, newID())
	r.Saved = cmp.Or(r.Saved, s.Today())
	if r.OwnName = cmp.Or(tidyName(r.OwnName), s.titleOf(staged)); r.OwnName != "" {
		r.OwnName = s.List().freeName(r.OwnName)
	}
	Stamp(staged)
	if err := s.complete(staged, r); err != nil {
		return "", err
	}
	shelf := s.machine.ShelfDir()
	if err := s.writing(func() error { return files.Move(staged, filepath.Join(shelf, string(newID()))) }); err != nil {
		return "", err
	}
	s.machine.Reached("shelved")
	return r.ID, errors.Join(files.SyncDir(shelf), files.SyncDir(filepath.Dir(shelf)))
}

// complete gives a staged exhibit its Record, and returns once all its names are on the disk.
func (s *Shelf) complete(staged string, r Record) error {
	if err := s.save(staged, r); err != nil {
		return phrase.Errorf("the exhibit cannot be saved: %w", files.Cause(err))
	}
	root, err := os.OpenRoot(staged)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := files.SyncTree(root, "."); err != nil {
		return err
	}
	s.machine.Reached("synced")
	return nil
}

// Copy saves a second exhibit like one that is there. With no name, or one that is taken, it is numbered.
func (s *Shelf) Copy(id ID, name string) (ID, error) {
	defer s.RemoveStaging()
	e, err := s.List().Find(id)
	if err != nil {
		return "", err
	}
	return s.addCopy(e, Record{OwnName: cmp.Or(tidyName(name), e.Name)})
}

func (s *Shelf) addCopy(e Entry, r Record) (ID, error) {
	staged, err := s.stageCopy(e)
	if err != nil {
		return "", err
	}
	return s.Add(staged, r)
}

func (s *Shelf) stageCopy(e Entry) (string, error) {
	s.Settle(e)
	return s.Build(func(dir string) error { return ShareAll(e.Dir, dir, func(string) bool { return true }) })
}

// Rename gives an exhibit a name that no other has. An automatic copy then counts as staff's.
func (s *Shelf) Rename(id ID, name string) error {
	name = tidyName(name)
	switch other, err := s.List().Named(name); {
	case name == "":
		return phrase.Errorf("an exhibit needs a name")
	case err == nil && other.ID != id:
		return phrase.Errorf("another exhibit is called “%s”", other.Name)
	}
	return s.update(id, func(e *Entry) {
		e.OwnName = name
		e.Automatic = false
	})
}

// Delete removes a saved exhibit for good. It needs no free space.
func (s *Shelf) Delete(id ID) error {
	e, err := s.List().Find(id)
	if err != nil {
		return err
	}
	if e.OnShow {
		return phrase.Errorf("“%s” is on show; put another exhibit on show first", e.Name)
	}
	staged, err := s.unshelve(e)
	if err == nil {
		err = os.RemoveAll(staged)
	}
	if err != nil {
		return phrase.Errorf("“%s” cannot be deleted: %w", e.Name, files.Cause(err))
	}
	return nil
}

// unshelve comes first, so that a power cut never leaves part of an exhibit on the shelf.
func (s *Shelf) unshelve(e Entry) (staged string, err error) {
	s.moving.Lock()
	defer s.moving.Unlock()
	s.BeforeMove(e.ID)
	staged = s.stagingName()
	if err := os.Rename(e.Dir, staged); err != nil {
		return "", err
	}
	s.machine.Reached("unshelved")
	return staged, files.SyncDir(s.machine.ShelfDir())
}
