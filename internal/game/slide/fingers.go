package slide

import (
	"puzzlekiosk/input"
	"puzzlekiosk/puzzle"
)

// pusher is a finger on the sliding board. Its touch is a series of legs, each
// pushing the tile that it started on, so it can go from move to move unlifted.
type pusher struct {
	down       bool
	touch, leg input.Drag
	cell       int // where the leg began, or -1
	// first is whether it is still on the tile that it landed on. Only then can it
	// tap, flick or be refused: later, those would be the hand's recoil.
	first bool
}

func (b *board) finger(e input.Event) {
	f := &b.fingers[e.Finger]
	switch {
	case e.Kind == input.Down:
		*f = pusher{down: true, touch: input.NewDrag(e, b.Kit.PerMM)}
		b.startLeg(f, e)
		f.first = f.cell >= 0
	case !f.down:
		return
	case e.Kind == input.Cancel:
		f.down = false
	default:
		b.track(f, e)
		if e.Kind == input.Up {
			b.lift(f)
		}
	}
	b.setShift(b.lead())
}

func (b *board) startLeg(f *pusher, e input.Event) {
	cell := b.Find(e.At.Pixel())
	if cell == b.position.GapCell() {
		cell = -1
	}
	f.leg = input.NewDrag(e, b.Kit.PerMM)
	f.first = f.first && cell == f.cell
	f.cell = cell
}

// push returns what a finger's leg would move, and the length of that move in pixels.
func (b *board) push(f *pusher) (way puzzle.Direction, count int, length float64) {
	if f.cell < 0 || b.position.IsSolved() {
		return puzzle.Up, 0, 1
	}
	way, count = b.position.Push(f.cell)
	if dx, _ := way.Delta(); dx != 0 {
		return way, count, float64(b.Cell.X)
	}
	return way, count, float64(b.Cell.Y)
}

func (b *board) track(f *pusher, e input.Event) {
	f.touch.Follow(e)
	f.leg.Follow(e)
	way, count, length := b.push(f)
	heading, moving := f.leg.Direction()
	passed := count > 0 && f.leg.Passes(way, length)
	switch {
	case count > 0 && heading == way && f.leg.Offset().Along(way) >= .97*length:
		b.move(way, count)
	case f.cell >= 0 && (!moving || count > 0 && heading == way):
		return
	case passed && e.At.Pixel().In(b.rect(f.cell)):
		return // it has strayed, but is still on its tile
	case passed && b.shifted(f.cell):
		b.move(way, count) // it has turned off towards the next move
	case f.first && count == 0 && b.motions[b.position.Tile(f.cell)].nudge.End() <= e.Time:
		b.nudge(f.cell, heading)
		f.first = false
	case f.first && !f.touch.IsTap() && heading == way.Opposite():
		b.nudge(f.cell, heading)
		f.first = false
	}
	b.startLeg(f, e)
}

func (b *board) lift(f *pusher) {
	way, count, length := b.push(f)
	tap := f.first && f.touch.IsTap()
	switch {
	case count > 0 && (tap || f.leg.Passes(way, length) && !f.first || f.first && f.leg.Completes(way, length)):
		b.move(way, count)
	case tap:
		b.nudge(f.cell, puzzle.Right)
	}
	f.down = false
}

// lead returns the shift of whichever finger has pushed furthest, so a resting palm holds nothing up.
func (b *board) lead() (lead shift) {
	for i := range b.fingers {
		f := &b.fingers[i]
		if !f.down {
			continue
		}
		way, count, length := b.push(f)
		cells := max(0, min(f.leg.Offset().Along(way)/length, 1))
		if count > 0 && (cells > lead.cells || lead.count == 0 && f.first) {
			lead = shift{f.cell, count, way, cells}
		}
	}
	return lead
}

// LetGo reports false, as a tile is only ever held by a finger and the back key has nothing to put down.
func (b *board) LetGo() bool {
	clear(b.fingers[:])
	b.setShift(shift{})
	return false
}

// vacate frees the fingers that held a tile which has left its cell.
func (b *board) vacate(cell int) {
	for i := range b.fingers {
		if f := &b.fingers[i]; f.cell == cell {
			f.cell, f.first = -1, false
		}
	}
}
