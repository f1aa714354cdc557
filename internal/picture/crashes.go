package picture

import (
	"errors"

	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/words/phrase"
)

var errCrashes = phrase.Errorf("the kiosk crashed twice while working on it; save a new copy, or shorten its caption and copy it again")

// UseCrashNotes refuses the pictures that earlier runs crashed on, until their files change or Check tries
// them again. From now on its painter notes which picture is being worked on. It must come before the Library is shared.
func (l *Library) UseCrashNotes(notes crashnote.Notes) {
	l.crashes = notes
	for _, key := range notes.Blamed() {
		p, ok := parseKey(key)
		if !ok {
			continue // a bundled picture, which is all that there is to fall back on
		}
		if err := errors.Join(l.cache.refuse(p.id, errCrashes), l.cache.remove(p.id)); err != nil {
			l.log.Warn("a picture is left out only until the next power-on", "reason", err)
			l.crashed = append(l.crashed, p.id)
		} else {
			notes.Forget(key)
		}
	}
}
