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

func (g *game) finger(e input.Event) {
	f := &g.fingers[e.Finger]
	switch {
	case e.Kind == input.Down:
		*f = pusher{down: true, touch: input.NewDrag(e, g.Kit.PerMM)}
		g.startLeg(f, e)
		f.first = f.cell >= 0
	case !f.down:
		return
	case e.Kind == input.Cancel:
		f.down = false
	default:
		g.track(f, e)
		if e.Kind == input.Up {
			g.lift(f)
		}
	}
	g.setShift(g.lead())
}

func (g *game) startLeg(f *pusher, e input.Event) {
	cell := g.Find(e.At.Pixel())
	if cell == g.position.GapCell() {
		cell = -1
	}
	f.leg = input.NewDrag(e, g.Kit.PerMM)
	f.first = f.first && cell == f.cell
	f.cell = cell
}

// push returns what a finger's leg would move, and the length of that move in pixels.
func (g *game) push(f *pusher) (way puzzle.Direction, count int, length float64) {
	if f.cell < 0 || g.position.IsSolved() {
		return puzzle.Up, 0, 1
	}
	way, count = g.position.Push(f.cell)
	if dx, _ := way.Delta(); dx != 0 {
		return way, count, float64(g.Cell.X)
	}
	return way, count, float64(g.Cell.Y)
}

func (g *game) track(f *pusher, e input.Event) {
	f.touch.Follow(e)
	f.leg.Follow(e)
	way, count, length := g.push(f)
	heading, moving := f.leg.Direction()
	passed := count > 0 && f.leg.Passes(way, length)
	switch {
	case count > 0 && heading == way && f.leg.Offset().Along(way) >= .97*length:
		g.move(way, count)
	case f.cell >= 0 && (!moving || count > 0 && heading == way):
		return
	case passed && e.At.Pixel().In(g.rect(f.cell)):
		return // it has strayed, but is still on its tile
	case passed && g.shifted(f.cell):
		g.move(way, count) // it has turned off towards the next move
	case f.first && count == 0 && g.motions[g.position.Tile(f.cell)].nudge.End() <= e.Time:
		g.nudge(f.cell, heading)
		f.first = false
	case f.first && !f.touch.IsTap() && heading == way.Opposite():
		g.nudge(f.cell, heading)
		f.first = false
	}
	g.startLeg(f, e)
}

func (g *game) lift(f *pusher) {
	way, count, length := g.push(f)
	tap := f.first && f.touch.IsTap()
	switch {
	case count > 0 && (tap || f.leg.Passes(way, length) && !f.first || f.first && f.leg.Completes(way, length)):
		g.move(way, count)
	case tap:
		g.nudge(f.cell, puzzle.Right)
	}
	f.down = false
}

// lead returns the shift of whichever finger has pushed furthest, so a resting palm holds nothing up.
func (g *game) lead() (lead shift) {
	for i := range g.fingers {
		f := &g.fingers[i]
		if !f.down {
			continue
		}
		way, count, length := g.push(f)
		cells := max(0, min(f.leg.Offset().Along(way)/length, 1))
		if count > 0 && (cells > lead.cells || lead.count == 0 && f.first) {
			lead = shift{f.cell, count, way, cells}
		}
	}
	return lead
}

// LetGo reports false, as a tile is only ever held by a finger and the back key has nothing to put down.
func (g *game) LetGo() bool {
	clear(g.fingers[:])
	g.setShift(shift{})
	return false
}

// vacate frees the fingers that held a tile which has left its cell.
func (g *game) vacate(cell int) {
	for i := range g.fingers {
		if f := &g.fingers[i]; f.cell == cell {
			f.cell, f.first = -1, false
		}
	}
}
