package input

import "time"

// Stream repairs what devices report. Out of it, every finger is one Down, any
// Moves and exactly one Up or Cancel, and every key is one Press, any Repeats
// and exactly one Release, whatever went in.
type Stream struct {
	// Matrix takes fingers from the panel to the picture. It may be changed at any time.
	Matrix Matrix
	// Emit receives the repaired events.
	Emit func(Event)

	fingers [MaxFingers]finger
	keys    [sources][keys]heldKey
}

// Feed takes one event from a device.
func (s *Stream) Feed(e Event) {
	if e.Kind.IsKey() {
		s.feedKey(e)
	} else {
		s.feedFinger(e)
	}
}

// Tick emits what is due by now, and returns when it must next be called.
func (s *Stream) Tick(now time.Duration) time.Duration {
	return min(s.tickFingers(now), s.tickKeys(now))
}
