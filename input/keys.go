package input

import "time"

const (
	repeatDelay = 450 * time.Millisecond
	repeatEvery = 160 * time.Millisecond

	// stuckAfter is how long a key or button may be held before it is ignored.
	stuckAfter = 10 * time.Second
)

// heldKey is a key between its Press and its Release.
type heldKey struct {
	down          bool
	since, repeat time.Duration
}

func (s *Stream) feedKey(e Event) {
	k := &s.keys[e.Source][e.Key]
	if k.down {
		// A second Press means that a Release was lost, or that two keys mean the same.
		k.down = false
		s.Emit(Event{Kind: Release, Source: e.Source, Time: e.Time, Key: e.Key})
	}
	if e.Kind != Press || s.diagonal(e) {
		return
	}
	*k = heldKey{down: true, since: e.Time, repeat: Never}
	if _, arrow := e.Key.Direction(); arrow {
		k.repeat = e.Time + repeatDelay
	}
	s.Emit(e)
}

// diagonal reports whether a press is the second switch of a joystick pushed
// into a corner. A keyboard may be a joystick's encoder, but its typist rolls
// from key to key, so its window is shorter.
func (s *Stream) diagonal(e Event) bool {
	window := 400 * time.Millisecond
	if e.Source == Keyboard {
		window = 30 * time.Millisecond
	}
	var across []heldKey
	switch e.Key {
	case KeyUp, KeyDown:
		across = s.keys[e.Source][KeyLeft : KeyRight+1]
	case KeyLeft, KeyRight:
		across = s.keys[e.Source][KeyUp : KeyDown+1]
	default:
	}
	for _, k := range across {
		if k.down && e.Time-k.since < window {
			return true
		}
	}
	return false
}

func (s *Stream) tickKeys(now time.Duration) time.Duration {
	next := Never
	for source := range Source(sources) {
		for key := range Key(keys) {
			k := &s.keys[source][key]
			if k.down && now >= k.since+stuckAfter {
				s.feedKey(Event{Kind: Release, Source: source, Time: now, Key: key})
			}
			if !k.down {
				continue
			}
			if now >= k.repeat {
				k.repeat = now + repeatEvery
				s.Emit(Event{Kind: Repeat, Source: source, Time: now, Key: key})
			}
			next = min(next, k.repeat, k.since+stuckAfter)
		}
	}
	return next
}
