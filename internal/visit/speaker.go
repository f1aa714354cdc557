package visit

import (
	"slices"
	"time"

	"puzzlekiosk/internal/sound/speech"
)

// speaker has things said one after another.
type speaker struct {
	app *App

	serial  int // of the latest Speak, so that the end of an earlier one is not taken for its own
	busy    bool
	waiting []speech.Utterance
	// quietSince is when the last utterance was heard to its end.
	quietSince time.Duration
}

// say waits for whatever is being said.
func (s *speaker) say(u speech.Utterance) {
	if !u.Empty() {
		s.waiting = append(s.waiting, u)
		s.next()
	}
}

func (s *speaker) next() {
	if s.busy || len(s.waiting) == 0 {
		return
	}
	a, u := s.app, s.waiting[0]
	s.waiting = slices.Delete(s.waiting, 0, 1)
	u.Language = a.visit.language
	s.busy = true
	s.serial++
	serial := s.serial
	a.request(Speak{Utterance: u, Manner: a.visit.manner, Done: func(spoken bool) {
		if serial == s.serial {
			s.finish(spoken)
		}
	}})
}

func (s *speaker) finish(spoken bool) {
	s.busy = false
	s.quietSince = s.app.clock.Now
	s.app.host.Invalidate()
	if !spoken {
		s.waiting = nil
		s.app.loseVoice()
	}
	s.next()
}

// hush stops what is being said, and drops what was waiting.
func (s *speaker) hush() {
	if s.busy {
		s.app.request(Hush{})
	}
	s.serial++
	s.busy = false
	s.waiting = nil
}
