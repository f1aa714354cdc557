package picture

import (
	"slices"
	"sync"

	"puzzlekiosk/internal/exhibit/captions"
)

// unseen is what may have changed since it was last read. It spares a second listing after each of staff's own changes.
type unseen struct {
	mu       sync.Mutex
	sheets   []string // paths
	anything bool     // else
}

func (u *unseen) noteAnything() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.anything = true
}

func (u *unseen) note(path string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if !captions.IsCaptions(path) {
		u.anything = true
	} else if !slices.Contains(u.sheets, path) {
		u.sheets = append(u.sheets, path)
	}
}

func (u *unseen) take() (sheets []string, anything bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	sheets, anything = u.sheets, u.anything
	u.sheets = nil
	u.anything = false
	return sheets, anything
}

// WillRefresh tells Watch that the caller is about to do all that its refresh does, so the events until now need no other.
func (l *Library) WillRefresh() { l.unseen.take() }

// isBehind reports whether the events so far call for a refresh, and forgets them.
func (l *Library) isBehind() bool {
	sheets, anything := l.unseen.take()
	l.mu.Lock()
	defer l.mu.Unlock()
	return anything || slices.ContainsFunc(sheets, func(path string) bool { return !l.listing.HasRead(path) })
}
