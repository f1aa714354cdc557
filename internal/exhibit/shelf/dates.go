package shelf

import (
	"cmp"
	"slices"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// Dates are an exhibit's first and last days on show. Either may be none.
type Dates struct {
	From  settings.Date `json:"from,omitempty"`
	Until settings.Date `json:"until,omitempty"`
}

func (d Dates) isOver(today settings.Date) bool { return d.Until != "" && d.Until < today }

func (d Dates) allow(today settings.Date) bool { return d.From <= today && !d.isOver(today) }

func (e Entry) isToCome() bool { return e.Dates.From != "" && !e.HasArrived }

// SetDates replaces an exhibit's. An automatic copy then counts as staff's.
func (s *Shelf) SetDates(id ID, dates Dates) error {
	if dates.Until != "" && dates.Until < dates.From {
		return phrase.Errorf("the last day is before the first")
	}
	return s.update(id, func(e *Entry) {
		if dates.From != e.Dates.From || e.Dates.isOver(s.Today()) {
			e.HasArrived = false
		}
		e.Dates = dates
		e.Automatic = false
	})
}

// HasDates reports whether any exhibit is still to come on show or to leave it by date.
func (l List) HasDates() bool {
	return l[0].Dates.Until != "" || slices.ContainsFunc(l, Entry.isToCome)
}

// Due reports whether the dates call for a change, and returns the exhibit to show. That is "" if one must leave and there is no other.
func (l List) Due(today settings.Date) (next ID, due bool) {
	if today == "" {
		return "", false
	}
	if arriving := l.arriving(today); len(arriving) > 0 {
		return arriving[len(arriving)-1].ID, true
	}
	if !l[0].Dates.isOver(today) {
		return "", false
	}
	var latest Entry
	for _, e := range l[1:] {
		if e.Turn > latest.Turn && e.Dates.allow(today) && !e.Automatic {
			latest = e
		}
	}
	return latest.ID, true
}

// arriving is in the order of their first days.
func (l List) arriving(today settings.Date) List {
	arriving := slices.DeleteFunc(slices.Clone(l), func(e Entry) bool { return !e.isToCome() || !e.Dates.allow(today) })
	slices.SortStableFunc(arriving, func(a, b Entry) int { return cmp.Compare(a.Dates.From, b.Dates.From) })
	return arriving
}

// overruleDates keeps an exhibit on show today. Each that is due gets a Turn instead, and so comes on show when this one leaves.
func (s *Shelf) overruleDates(onShow ID) (err error) {
	today := s.Today()
	for _, arriving := range s.List().arriving(today) {
		err = cmp.Or(err, s.update(arriving.ID, func(e *Entry) {
			e.HasArrived = true
			e.Turn = s.List().nextTurn()
		}))
	}
	return cmp.Or(err, s.update(onShow, func(e *Entry) {
		if e.Dates.isOver(today) {
			e.Dates = Dates{}
		}
	}))
}
