package library

import (
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"
)

// Survey is the state of the exhibit at one moment. It never changes.
type Survey struct {
	// Entries are in the order of the exhibit.
	Entries []exhibit.Entry
	// Playable counts those that visitors may see.
	Playable int
	// OnShow is those, or else pictures that stand in for them. It is empty only at the start, while the first picture is prepared.
	OnShow []exhibit.Picture
	// These are as in the folder's Listing.
	Problems          []error
	Notes             []phrase.Phrase
	HasOvertakenEdits bool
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
	s.HasOvertakenEdits = l.listing.HasOvertakenEdits
	pending := false
	for i, it := range l.items {
		s.Entries[i] = it.Entry
		s.Entries[i].TooSmall = it.shortfall(l.screenSide())
		if it.Playable() {
			s.OnShow = append(s.OnShow, it.Picture)
		}
		if it.Key == "" && it.Err == nil && !it.Hidden {
			pending = true
		}
	}
	s.Playable = len(s.OnShow)
	if s.Playable > 0 || !pending {
		l.starting = false
	}
	if s.Playable == 0 && pending {
		s.OnShow = l.lastShown()
	}
	if len(s.OnShow) == 0 && !l.starting {
		s.OnShow = Bundled()
	}
	l.survey.Store(s)
	l.onSurvey(*s)
}

func (l *Library) republish() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.publish()
}

// shortfall is nil unless the picture would be enlarged more than twice to fill the board,
// which is about as large as the screen's short side.
func (it *item) shortfall(side int) *exhibit.Shortfall {
	p := it.prepared
	if it.Key == "" || !it.upToDate() || p.square >= p.side { // one that was shrunk is being prepared again if need be
		return nil
	}
	least := side / 2
	// A long picture that is played whole is limited by the screen's long side, which is up to twice its short one.
	if p.square >= least || it.Crop == exhibit.Whole && max(p.size.X, p.size.Y) >= 2*least {
		return nil
	}
	return &exhibit.Shortfall{Pixels: p.square, Least: least, Sharp: side}
}

// lastShown returns the pictures that were on show, less any that are now hidden.
// They stay while the first of a new exhibit is prepared.
func (l *Library) lastShown() []exhibit.Picture {
	last := l.survey.Load()
	if last == nil {
		return nil
	}
	hidden := map[string]bool{}
	for _, it := range l.items {
		hidden[it.Name] = it.Hidden
	}
	return slices.DeleteFunc(slices.Clone(last.OnShow), func(p exhibit.Picture) bool { return hidden[p.Name] })
}

// stopWaiting lets the bundled pictures stand in, when the exhibit's first is slow to prepare.
func (l *Library) stopWaiting() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.starting = false
	l.publish()
}
