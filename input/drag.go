package input

import (
	"math"
	"time"

	"puzzlekiosk/puzzle"
)

// Thresholds, in millimetres on the glass, so that they feel the same on every panel.
const (
	slop        = 2.5 // a finger wanders this far in a tap
	longestDrag = 15  // no drag need be longer than this
	flickSpeed  = 90  // millimetres a second

	// A longer touch is a hand at rest rather than a tap.
	longestTap = 2500 * time.Millisecond
	// A child's quick tap skids, so one as short as this may go twice the slop.
	quickTap = 200 * time.Millisecond
	// A flick is judged on about this much of the drag's end.
	flickWindow = 60 * time.Millisecond
)

// Drag follows one finger and says what it meant.
type Drag struct {
	perMM    float64
	start    sample
	last     sample
	trail    [2]sample // older and newer, about a flickWindow apart
	farthest float64   // from the start, in millimetres
}

type sample struct {
	at   Point
	time time.Duration
}

// NewDrag starts from an event's place and time, on a screen with so many pixels to the millimetre.
func NewDrag(e Event, perMM float64) Drag {
	s := sample{e.At, e.Time}
	return Drag{perMM: perMM, start: s, last: s, trail: [2]sample{s, s}}
}

// Follow takes the finger's next event, the last one included.
func (d *Drag) Follow(e Event) {
	if e.Time-d.trail[1].time >= flickWindow {
		d.trail = [2]sample{d.trail[1], d.last}
	}
	d.last = sample{e.At, e.Time}
	d.farthest = max(d.farthest, d.Offset().Length()/d.perMM)
}

// Start returns where the drag began.
func (d *Drag) Start() Point { return d.start.at }

// Last returns the time of the finger's latest event.
func (d *Drag) Last() time.Duration { return d.last.time }

// Offset returns the way from the start to the finger.
func (d *Drag) Offset() Point { return d.last.at.Sub(d.start.at) }

// Direction returns the larger axis of the motion, or false while it could still be a tap.
func (d *Drag) Direction() (puzzle.Direction, bool) {
	return largerAxis(d.Offset()), d.farthest > slop
}

// Brief reports whether the touch is too short to be a hand at rest.
func (d *Drag) Brief() bool { return d.duration() <= longestTap }

func (d *Drag) duration() time.Duration { return d.last.time - d.start.time }

// IsTap reports whether lifting the finger now would make a tap.
func (d *Drag) IsTap() bool {
	if d.duration() <= quickTap {
		return d.farthest <= 2*slop
	}
	return d.farthest <= slop && d.Brief()
}

// Completes reports whether lifting the finger now would finish a move of the
// given length in pixels: by a flick, or by having gone far enough.
func (d *Drag) Completes(way puzzle.Direction, length float64) bool {
	from := d.trail[0]
	seconds := max(d.last.time-from.time, flickWindow/4).Seconds()
	speed := d.last.at.Sub(from.at).Along(way) / seconds
	if math.Abs(speed) >= flickSpeed*d.perMM {
		return speed > 0 && d.Offset().Along(way) > slop*d.perMM
	}
	return d.Passes(way, length)
}

// Passes reports whether the finger is a third of the way through a move of the given length.
func (d *Drag) Passes(way puzzle.Direction, length float64) bool {
	return d.Offset().Along(way) >= min(length/3, longestDrag*d.perMM)
}

func largerAxis(p Point) puzzle.Direction {
	across := math.Abs(p.X) > math.Abs(p.Y)
	switch {
	case across && p.X < 0:
		return puzzle.Left
	case across:
		return puzzle.Right
	case p.Y < 0:
		return puzzle.Up
	default:
		return puzzle.Down
	}
}
