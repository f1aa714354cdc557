package game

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

func (g *slide) finger(e input.Event) {
	f := &g.fingers[e.Finger]
	switch {
	case e.Kind == input.Down:
		*f = pusher{down: true, touch: input.NewDrag(e, g.app.kit.PerMM)}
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

func (g *slide) startLeg(f *pusher, e input.Event) {
	cell := g.set.Find(e.At.Pixel())
	if cell == g.board.GapCell() {
		cell = -1
	}
	f.leg, f.first, f.cell = input.NewDrag(e, g.app.kit.PerMM), f.first && cell == f.cell, cell
}

// push returns what a finger's leg would move, and the length of that move in pixels.
func (g *slide) push(f *pusher) (way puzzle.Direction, tiles int, length float64) {
	if f.cell < 0 || g.board.IsSolved() {
		return puzzle.Up, 0, 1
	}
	way, tiles = g.board.Push(f.cell)
	if dx, _ := way.Delta(); dx != 0 {
		return way, tiles, float64(g.set.Cell.X)
	}
	return way, tiles, float64(g.set.Cell.Y)
}

func (g *slide) track(f *pusher, e input.Event) {
	f.touch.Follow(e)
	f.leg.Follow(e)
	way, tiles, length := g.push(f)
	heading, moving := f.leg.Direction()
	passed := tiles > 0 && f.leg.Passes(way, length)
	switch {
	case tiles > 0 && heading == way && f.leg.Offset().Along(way) >= .97*length:
		g.move(way, tiles)
	case f.cell >= 0 && (!moving || tiles > 0 && heading == way):
		return
	case passed && e.At.Pixel().In(g.rect(f.cell)):
		return // it has strayed, but is still on its tile
	case passed && g.shifted(f.cell):
		g.move(way, tiles) // it has turned off towards the next move
	case f.first && tiles == 0 && g.tiles[g.board.Tile(f.cell)].nudge.End() <= e.Time:
		g.nudge(f.cell, heading)
		f.first = false
	case f.first && !f.touch.IsTap() && heading == way.Opposite():
		g.nudge(f.cell, heading)
		f.first = false
	}
	g.startLeg(f, e)
}

func (g *slide) lift(f *pusher) {
	way, tiles, length := g.push(f)
	tap := f.first && f.touch.IsTap()
	switch {
	case tiles > 0 && (tap || f.leg.Passes(way, length) && !f.first || f.first && f.leg.Completes(way, length)):
		g.move(way, tiles)
	case tap:
		g.nudge(f.cell, puzzle.Right)
	}
	f.down = false
}

// lead returns the shift of whichever finger has pushed furthest, so a resting palm holds nothing up.
func (g *slide) lead() (lead shift) {
	for i := range g.fingers {
		f := &g.fingers[i]
		if !f.down {
			continue
		}
		way, tiles, length := g.push(f)
		cells := max(0, min(f.leg.Offset().Along(way)/length, 1))
		if tiles > 0 && (cells > lead.cells || lead.tiles == 0 && f.first) {
			lead = shift{f.cell, tiles, way, cells}
		}
	}
	return lead
}

// letGo reports false, as a tile is only ever held by a finger and the back key has nothing to put down.
func (g *slide) letGo() bool {
	clear(g.fingers[:])
	g.setShift(shift{})
	return false
}

// vacate frees the fingers that held a tile which has left its cell.
func (g *slide) vacate(cell int) {
	for i := range g.fingers {
		if f := &g.fingers[i]; f.cell == cell {
			f.cell, f.first = -1, false
		}
	}
}
