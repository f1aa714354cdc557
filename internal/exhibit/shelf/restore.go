package shelf

import "slices"

// Restore takes in another shelf's exhibits, which have been built in some folders, and shows the first.
func (s *Shelf) Restore(records []Record, staged []string) error {
	before := s.List()
	for i, r := range records {
		var err error
		if r.Turn > 0 {
			r.Turn += before.nextTurn() // they count as shown after this kiosk's own
		}
		if present, missing := s.List().Find(r.ID); missing != nil {
			_, err = s.Add(staged[i], r)
		} else {
			err = s.putBack(present, staged[i])
		}
		if err != nil {
			return err
		}
	}
	if err := s.Show(records[0].ID); err != nil {
		return err
	}
	if isRestored := slices.ContainsFunc(records, func(r Record) bool { return r.ID == before[0].ID }); !isRestored {
		s.retireIfBlank(before[0])
		s.prune(before[0].ID, records[0].ID)
	}
	return nil
}

func (s *Shelf) putBack(e Entry, staged string) error {
	if s.Same(staged, e.Dir) {
		return nil
	}
	if e.OnShow {
		return s.Revise(s.onShow, staged)
	}
	return s.Revise(s.Stage(e.Dir, nil), staged)
}
