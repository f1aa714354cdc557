package reader

import (
	"slices"

	"puzzlekiosk/internal/sound/speech"
)

// Speaker has things said one after another, for the Reader and for anyone who touches Listen.
type Speaker struct {
	// Start has an utterance spoken, and done called when it ends: with false if it could not be.
	Start func(u speech.Utterance, done func(spoken bool))
	// Stop cuts that short.
	Stop func()
	// OnEnd hears of the end of each utterance that was not cut short.
	OnEnd func(spoken bool)

	serial  int // of the latest Start, so that the end of an earlier one is not taken for its own
	busy    bool
	waiting []speech.Utterance
}

// Busy reports whether something is being said.
func (s *Speaker) Busy() bool { return s.busy }

// Say waits for whatever is being said.
func (s *Speaker) Say(u speech.Utterance) {
	if !u.Empty() {
		s.waiting = append(s.waiting, u)
		s.next()
	}
}

// Hush stops what is being said, and drops what was waiting.
func (s *Speaker) Hush() {
	if s.busy {
		s.Stop()
	}
	s.serial++
	s.busy = false
	s.waiting = nil
}

func (s *Speaker) next() {
	if s.busy || len(s.waiting) == 0 {
		return
	}
	u := s.waiting[0]
	s.waiting = slices.Delete(s.waiting, 0, 1)
	s.busy = true
	s.serial++
	serial := s.serial
	s.Start(u, func(spoken bool) {
		if serial == s.serial {
			s.finish(spoken)
		}
	})
}

func (s *Speaker) finish(spoken bool) {
	s.busy = false
	if !spoken {
		s.waiting = nil
	}
	s.OnEnd(spoken)
	s.next()
}
