package input

import "time"

// MaxFingers is how many fingers are followed at once. One more replaces the
// one that has been still for longest.
const MaxFingers = 16

// fingerExpiry is how long a finger may stay still before it is cancelled. A still finger and
// one whose Up was lost both send nothing, so this is longer than any deliberate hold.
const fingerExpiry = 15 * time.Second

// finger is the state of one finger.
type finger struct {
	down bool
	last Event // as the device named it, but in the picture's pixels

	// Where on the panel it came to rest, and when. Trembling within sameSpot changes neither.
	restAt    Point
	restSince time.Duration
}

func (s *Stream) feedFinger(e Event) {
	slot, known := s.slot(e)
	f := &s.fingers[slot]
	switch {
	case e.Kind == Down && f.down:
		s.emitFinger(slot, Cancel, e.Time)
	case e.Kind != Down && !known:
		return
	}
	if e.Kind == Down || e.At.Sub(f.restAt).Length() > sameSpot {
		f.restAt = e.At
		f.restSince = e.Time
	}
	e.At = s.Matrix.Apply(e.At)
	f.last = e
	s.emitFinger(slot, e.Kind, e.Time)
}

// slot returns the event's finger, or else the best place for a new one.
func (s *Stream) slot(e Event) (best int, known bool) {
	for i, f := range s.fingers {
		if f.down && f.last.Source == e.Source && f.last.Finger == e.Finger {
			return i, true
		}
		rival := s.fingers[best]
		if rival.down && (!f.down || f.restSince < rival.restSince) {
			best = i
		}
	}
	return best, false
}

func (s *Stream) emitFinger(slot int, kind Kind, now time.Duration) {
	f := &s.fingers[slot]
	f.down = kind == Down || kind == Move
	s.Emit(Event{Kind: kind, Source: f.last.Source, Time: now, Finger: int64(slot), At: f.last.At})
}

// CancelFingers cancels every finger that is down.
func (s *Stream) CancelFingers(now time.Duration) {
	for i, f := range s.fingers {
		if f.down {
			s.emitFinger(i, Cancel, now)
		}
	}
}

func (s *Stream) tickFingers(now time.Duration) time.Duration {
	next := Never
	for i, f := range s.fingers {
		if !f.down {
			continue
		}
		expiry := f.restSince + fingerExpiry
		if expiry <= now {
			s.emitFinger(i, Cancel, now)
		} else {
			next = min(next, expiry)
		}
	}
	return next
}
