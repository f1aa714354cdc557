package library

import "puzzlekiosk/internal/exhibit"

// Survey is the state of the exhibit at one moment. It never changes.
type Survey struct {
	// Entries are in the order of the exhibit.
	Entries []exhibit.Entry
	// Playable counts those that visitors may see.
	Playable int
	// OnShow is those, or else the bundled pictures. It is empty only at the start, while the first picture is prepared.
	OnShow []exhibit.Picture
	// Problems and Notes are those of the folder's Listing.
	Problems []error
	Notes    []string
}

// Survey returns the exhibit as it was at the last Refresh, with the pictures that have been prepared since.
func (l *Library) Survey() Survey {
	if l.survey.Load() == nil {
		l.Refresh()
	}
	return *l.survey.Load()
}

// publish makes a new Survey. The caller holds mu.
func (l *Library) publish() {
	s := &Survey{Entries: make([]exhibit.Entry, len(l.items)), Problems: l.listing.Problems, Notes: l.listing.Notes}
	pending := false
	for i, it := range l.items {
		s.Entries[i] = it.Entry
		if it.Playable() {
			s.OnShow = append(s.OnShow, it.Picture)
		}
		if it.Key == "" && it.Err == nil {
			pending = true
		}
	}
	s.Playable = len(s.OnShow)
	if s.Playable > 0 || !pending {
		l.starting = false
	}
	if s.Playable == 0 && !l.starting {
		s.OnShow = Bundled()
	}
	l.survey.Store(s)
	l.onSurvey(*s)
}

// stopWaiting lets the bundled pictures stand in. An exhibit should open with its own, but not at any price.
func (l *Library) stopWaiting() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.starting = false
	l.publish()
}
