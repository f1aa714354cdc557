package input

import (
	"math"
	"time"

	"puzzlekiosk/puzzle"
)

// Thresholds, in millimetres on the glass, so that they feel the same on every panel.
const (
	slop       = 2.5 // a finger wanders this far in a tap
	longestRun = 15  // no drag need be longer than this
	flickSpeed = 90  // a second

	// A longer touch is a hand at rest rather than a tap.
	longestTap = 2500 * time.Millisecond
	// A child's jab skids, so one as short as this may go twice the slop.
	jab = 200 * time.Millisecond
	// A flick is judged on about this much of the drag's end.
	flickWindow = 60 * time.Millisecond
)

// Drag follows one finger and says what it meant.
type Drag struct {
	perMM    float64
	start    sample
	now      sample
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
	return Drag{perMM: perMM, start: s, now: s, trail: [2]sample{s, s}}
}

// Follow takes the finger's next event, the last one included.
func (g *Drag) Follow(e Event) {
	if e.Time-g.trail[1].time >= flickWindow {
		g.trail = [2]sample{g.trail[1], g.now}
	}
	g.now = sample{e.At, e.Time}
	g.farthest = max(g.farthest, g.Offset().Length()/g.perMM)
}

// Start returns where the drag began.
func (g *Drag) Start() Point { return g.start.at }

// Last returns when the finger was last heard from.
func (g *Drag) Last() time.Duration { return g.now.time }

// Offset returns the way from the start to the finger.
func (g *Drag) Offset() Point { return g.now.at.Sub(g.start.at) }

// Direction returns the larger axis of the motion, or false while it could still be a tap.
func (g *Drag) Direction() (puzzle.Direction, bool) {
	return largerAxis(g.Offset()), g.farthest > slop
}

// Brief reports whether the touch is too short to be a hand at rest.
func (g *Drag) Brief() bool { return g.now.time-g.start.time <= longestTap }

// IsTap reports whether lifting the finger now would make a tap.
func (g *Drag) IsTap() bool {
	return g.farthest <= slop && g.Brief() || g.farthest <= 2*slop && g.now.time-g.start.time <= jab
}

// Completes reports whether lifting the finger now would finish a move of the
// given length in pixels: by a flick, or by having gone far enough.
func (g *Drag) Completes(d puzzle.Direction, length float64) bool {
	from := g.trail[0]
	seconds := max(g.now.time-from.time, flickWindow/4).Seconds()
	if speed := g.now.at.Sub(from.at).Along(d) / seconds; math.Abs(speed) >= flickSpeed*g.perMM {
		return speed > 0 && g.Offset().Along(d) > slop*g.perMM
	}
	return g.Passes(d, length)
}

// Passes reports whether the finger is a third of the way through a move of the given length.
func (g *Drag) Passes(d puzzle.Direction, length float64) bool {
	return g.Offset().Along(d) >= min(length/3, longestRun*g.perMM)
}

func largerAxis(p Point) puzzle.Direction {
	switch across := math.Abs(p.X) > math.Abs(p.Y); {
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
