package shelf

import "slices"

// Restore takes in another shelf's exhibits, which have been built in some folders, and shows the first. Their dates stay in force.
func (s *Shelf) Restore(records []Record, staged []string) error {
	before := s.List()
	turn := before.nextTurn()
	for i, r := range records {
		if r.Turn > 0 {
			r.Turn += turn // they come back before this kiosk's own
		}
		if err := s.putBack(r, staged[i]); err != nil {
			return err
		}
	}
	if err := s.bringOn(records[0].ID, max(turn, s.List()[0].Turn)); err != nil {
		return err
	}
	if isRestored := slices.ContainsFunc(records, func(r Record) bool { return r.ID == before[0].ID }); !isRestored {
		s.retireIfBlank(before[0])
		s.prune(before[0].ID, records[0].ID)
	}
	return nil
}

// putBack makes an automatic copy of the exhibit that has the same ID, if that has changed.
func (s *Shelf) putBack(r Record, staged string) error {
	present, missing := s.List().Find(r.ID)
	if missing == nil && s.Same(staged, present.Dir) {
		return s.update(r.ID, func(e *Entry) { e.Record = r })
	}
	if missing == nil {
		kept := s.keptBeforeImport(present)
		if err := s.giveUpID(present, kept); err != nil {
			return err
		}
		r.Undo = Undo{To: kept.ID, InPlace: true}
	}
	_, err := s.Add(staged, r)
	return err
}

func (s *Shelf) giveUpID(e Entry, next Record) error {
	s.moving.Lock()
	defer s.moving.Unlock()
	s.BeforeMove(e.ID)
	return s.save(e.Dir, next)
}
