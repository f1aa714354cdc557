package shelf

import (
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/words/phrase"
)

// Replace saves the exhibit that has been built in a folder, and puts it on show. Undo brings back the one that leaves.
func (s *Shelf) Replace(staged string, r Record) error {
	leaving := s.List()[0]
	r.Undo = Undo{To: leaving.ID}
	id, err := s.Add(staged, r)
	if err != nil {
		return err
	}
	if err := s.Show(id); err != nil {
		_ = s.Delete(id) // its source is still where it was
		return err
	}
	s.retireIfBlank(leaving)
	return nil
}

// retireIfBlank keeps the empty exhibit that a kiosk starts with out of staff's way.
func (s *Shelf) retireIfBlank(was Entry) {
	_ = s.update(was.ID, func(e *Entry) { // or else it stays in the list
		if was.OwnName == "" && len(s.Stage(e.Dir, nil).Walk().Pictures) == 0 {
			e.Automatic = true
			e.OwnName = ""
		}
	})
}

// Revise gives the exhibit in f what has been built in a folder. Undo brings back what it had, from an automatic copy.
func (s *Shelf) Revise(f *folder.Folder, staged string) error {
	e, err := s.List().In(f)
	if err != nil {
		return err
	}
	kept, err := s.addCopy(e, s.keptBeforeImport(e))
	if err != nil {
		return err
	}
	return s.refill(f, e, staged, Undo{To: kept, InPlace: true})
}

func (s *Shelf) keptBeforeImport(e Entry) Record {
	return Record{ID: newID(), OwnName: s.Say(phrase.New("%s, before an import", e.Name)), Automatic: true}
}

func (s *Shelf) refill(f *folder.Folder, e Entry, staged string, undo Undo) error {
	before := e.Undo
	e.Undo = undo
	if !e.OnShow {
		Stamp(staged)
	}
	if err := s.complete(staged, e.Record); err != nil {
		return err
	}
	s.moving.Lock()
	err := f.Exchange(staged)
	s.moving.Unlock()
	if err != nil {
		return err
	}
	s.prune(before.To, e.ID)
	return nil
}

func (s *Shelf) setUndo(id ID, undo Undo) error {
	var before Undo
	err := s.update(id, func(e *Entry) { before, e.Undo = e.Undo, undo })
	s.prune(before.To, id)
	return err
}

// prune deletes an automatic copy that Undo no longer needs, if its successor has all that it does.
func (s *Shelf) prune(id, successor ID) {
	all := s.List()
	old, err := all.Find(id)
	next, nextErr := all.Find(successor)
	if err == nil && nextErr == nil && old.Automatic && s.onlyIn(old.Dir, next.Dir).IsZero() {
		_ = s.Delete(id) // staff can still do so
	}
}

// ErrNoUndo is the error for an exhibit whose last import cannot be undone.
var ErrNoUndo = phrase.Errorf("there is no import to undo")

// Before returns the exhibit that undoing one's last import leads back to.
func (l List) Before(e Entry) (Entry, error) {
	before, err := l.Find(e.Undo.To)
	canReturn := e.Undo.InPlace && before.Automatic || e.OnShow
	if err != nil || !canReturn {
		return Entry{}, ErrNoUndo
	}
	return before, nil
}

// Undo goes back to the exhibit as it was before the last import into f, with what staff have typed since for its pictures.
// What f has now is saved.
func (s *Shelf) Undo(f *folder.Folder) error {
	defer s.RemoveStaging()
	all := s.List()
	e, err := all.In(f)
	if err != nil {
		return err
	}
	before, err := all.Before(e)
	if err != nil {
		return err
	}
	if !e.Undo.InPlace || !before.Automatic {
		_ = s.carryEdits(f, before.Dir)  // on a card with no room at all, they stay with the exhibit that is saved
		_ = s.setUndo(before.ID, Undo{}) // so that asking twice does not go back twice
		return s.show(before.ID, 0)
	}

	staged, err := s.stageCopy(before)
	if err == nil {
		err = s.carryEdits(f, staged)
	}
	if err == nil {
		_, err = s.addCopy(e, Record{OwnName: s.Say(phrase.New("%s, before Undo", e.Name)), Automatic: true})
	}
	if err != nil {
		return err
	}
	return s.refill(f, e, staged, Undo{})
}

func (s *Shelf) carryEdits(from *folder.Folder, dir string) error {
	present := from.Read()
	return s.Stage(dir, nil).Edit(func(d *catalogue.Draft) error {
		d.TakeEditsSince(present.Exhibit)
		d.MarkImported()
		return nil
	})
}
