package picture

import (
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

// State is the exhibit and its pictures at one moment. It never changes.
type State struct {
	// Entries are in the order of the exhibit.
	Entries []exhibit.Entry
	// Playable counts those that visitors may see.
	Playable int
	// OnShow is those, or else the bundled pictures. It is empty only at the start, while the first picture is prepared.
	OnShow  []exhibit.Picture
	Backlog exhibit.Backlog
	// These are as in the folder's Listing.
	Problems []error
	Notes    []phrase.Phrase
}

// State returns the exhibit as it was at the last Refresh, with the pictures that have been prepared since.
func (l *Library) State() State {
	if l.state.Load() == nil {
		l.Refresh()
	}
	return *l.state.Load()
}

// publishSoon is publish for one of many changes. It spends a twentieth of the time at most, however large the exhibit.
func (l *Library) publishSoon() {
	wait := time.Until(l.nextPublishing)
	switch {
	case wait <= 0:
		l.publish()
	case l.publishing == nil:
		l.publishing = time.AfterFunc(wait, l.republish)
	}
}

// publish makes a new State. The caller holds mu.
func (l *Library) publish() {
	if l.publishing != nil {
		l.publishing.Stop()
		l.publishing = nil
	}
	start := time.Now()
	defer func() { l.nextPublishing = start.Add(20 * time.Since(start)) }()
	s := &State{Entries: make([]exhibit.Entry, len(l.items)), Problems: l.listing.Problems, Notes: l.listing.Notes}
	s.OnShow = make([]exhibit.Picture, 0, len(l.items))
	pending := false
	for i := range l.items {
		it := &l.items[i]
		s.Entries[i] = it.Entry
		s.Entries[i].TooSmall = l.shortfall(it)
		if it.Playable() {
			s.OnShow = append(s.OnShow, it.Picture)
		}
		if it.Key == "" && it.Err == nil {
			s.Backlog.Waiting++
			pending = pending || !it.Hidden()
		}
	}
	if last := l.state.Load(); last == nil || last.Backlog.Waiting == 0 {
		l.backlogSince = start
		l.backlogDone = 0
	}
	s.Backlog.Done = l.backlogDone
	s.Backlog.Elapsed = start.Sub(l.backlogSince)
	s.Playable = len(s.OnShow)
	if s.Playable > 0 || !pending {
		l.starting = false
	}
	if s.Playable == 0 && !l.starting {
		s.OnShow = Bundled()
	}
	l.logCounts(s)
	l.state.Store(s)
	l.onState(*s)
}

type counts struct{ files, playable int }

// logCounts waits for a backlog to end, so that a large exhibit does not log a line for each picture.
func (l *Library) logCounts(s *State) {
	now := counts{files: len(s.Entries), playable: s.Playable}
	isUnchanged := now == l.logged
	isPreparingSameFiles := now.files == l.logged.files && s.Backlog.Waiting > 0
	if isUnchanged || isPreparingSameFiles {
		return
	}
	l.logged = now
	l.log.Info("exhibit", "folder", l.folder.Dir(), "files", now.files, "playable", now.playable)
}

func (l *Library) republish() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.publish()
}

// shortfall is nil unless the picture would be enlarged more than twice to fill the board,
// which is about as large as the screen's short side.
func (l *Library) shortfall(it *item) *exhibit.Shortfall {
	p, side := it.prepared, l.screenSide()
	if it.Key == "" {
		return nil
	}
	short, least := l.puzzlePixels(it), side/2
	if short == 0 || short >= min(least, p.side) { // one that was shrunk is being prepared again if need be
		return nil
	}
	// A long picture that is played whole is limited by the screen's long side, which is up to twice its short one.
	if it.Crop == exhibit.Whole && max(p.size.X, p.size.Y) >= 2*least {
		return nil
	}
	return &exhibit.Shortfall{Pixels: short, Least: least, Sharp: side, OfCrop: it.Crop.IsRectangle()}
}

// puzzlePixels returns the short side of what a puzzle is made from, or 0 while that is being prepared.
func (l *Library) puzzlePixels(it *item) int {
	p := it.prepared
	if name := it.partName(); name != "" && l.parts[name].failedAt.IsZero() {
		return shortSide(l.parts[name].size)
	}
	if it.Crop.IsRectangle() {
		return shortSide(it.Crop.Shape(p.size))
	}
	return p.square
}

// stopWaiting lets the bundled pictures stand in, when the exhibit's first is slow to prepare.
func (l *Library) stopWaiting() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.starting = false
	l.publish()
}
