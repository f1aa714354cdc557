package input

import "puzzlekiosk/puzzle"

// A stick must go further to press than to stay pressed, so that a trembling
// hand at the threshold is one press.
const (
	stickPress   = 0.5
	stickRelease = 0.3
)

// Stick turns a joystick's position into one arrow at a time.
type Stick struct {
	held    bool
	arrow   puzzle.Direction
	leaning bool // its arrow has ended, but it is not back at the centre
}

// Tilt takes the position, from -1 to 1 on each axis, and calls emit for each
// Press and Release. An arrow lasts while the stick leans its way at all, so a
// diagonal is one arrow.
func (s *Stick) Tilt(at Point, emit func(Kind, Key)) {
	if s.held && at.Along(s.arrow) < stickRelease {
		s.held = false
		emit(Release, Key(s.arrow))
		// Coming back from a corner, one switch opens before the other.
		s.leaning = at.Along(s.arrow) > -stickPress
	}
	d := largerAxis(at)
	if at.Along(d) < stickRelease {
		s.leaning = false
	}
	if !s.held && !s.leaning && at.Along(d) >= stickPress {
		s.held = true
		s.arrow = d
		emit(Press, Key(d))
	}
}
