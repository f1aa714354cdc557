package jigsaw

import (
	"image"
	"math"
	"slices"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/ui"
)

const (
	// A finger that lands on no piece takes the nearest whose body is within this many millimetres.
	grabMM = 4
	// A dragged group joins from a quarter of a cell away, or on a small cell from this many millimetres.
	snapMM = 4.5
	// tapReach lets a tap anywhere in the right cell do.
	tapReach = .5
)

// carrier is a finger on the table. Of several on one group the latest leads, and the others wait their turn.
type carrier struct {
	down  bool
	piece int // that it took, or none
	leads bool
	drag  input.Drag
	grip  input.Point // from the finger to its group's offset, in cells
	// unpicked is true if it took the group that was picked, so that a tap does not pick that again.
	unpicked bool
}

func (f *carrier) carrying() bool { return f.down && f.piece != none }

// inCells returns where on the table a finger is.
func (g *game) inCells(f *carrier) input.Point {
	at := f.drag.Start().Add(f.drag.Offset()).Sub(ui.Exact(g.Origin))
	return input.Point{X: at.X / float64(g.Cell.X), Y: at.Y / float64(g.Cell.Y)}
}

func (g *game) finger(e input.Event) {
	f := &g.fingers[e.Finger]
	switch {
	case e.Kind == input.Down:
		g.release(f)
		g.grab(f, e)
	case !f.down:
	case e.Kind == input.Cancel:
		g.release(f)
	case e.Kind == input.Move:
		g.follow(f, e)
	default:
		g.follow(f, e)
		g.lift(f)
	}
}

func (g *game) grab(f *carrier, e input.Event) {
	piece := g.pieceAt(e.At.Pixel())
	*f = carrier{piece: piece, drag: input.NewDrag(e, g.Kit.PerMM)}
	if piece != none {
		if other := g.leader(piece); other != nil {
			other.leads = false
		}
		if g.together(piece, g.picked) {
			g.picked = none
			f.unpicked = true
		}
		g.table.Lift(piece)
		g.lead(f)
	}
	f.down = e.At.Pixel().In(g.area)
}

// lead has a finger carry its group on from where that is drawn.
func (g *game) lead(f *carrier) {
	f.leads = true
	f.grip = g.offset(f.piece).Sub(g.inCells(f))
}

func (g *game) follow(f *carrier, e input.Event) {
	f.drag.Follow(e)
	if !f.leads {
		return
	}
	g.table.Carry(f.piece, g.inCells(f).Add(f.grip))
	group := g.group(f.piece)
	for _, piece := range group.Pieces {
		g.glides[piece] = glide{to: group.Offset}
	}
}

// handOver takes a finger off the table. It reports false if that leaves its group with nobody.
func (g *game) handOver(f *carrier) (stillHeld bool) {
	f.down = false
	if !f.leads {
		return true
	}
	f.leads = false
	for i := range g.fingers {
		if other := &g.fingers[i]; other.carrying() && g.together(other.piece, f.piece) {
			g.lead(other)
			return true
		}
	}
	return false
}

// release leaves a finger's group where it is, with no other effect.
func (g *game) release(f *carrier) {
	if f.down && !g.handOver(f) {
		g.table.Leave(f.piece)
		g.catchUp(board.GlideTime)
	}
}

func (g *game) lift(f *carrier) {
	tapped := f.drag.IsTap()
	switch stillHeld := g.handOver(f); {
	case f.piece == none:
		if tapped && g.picked != none {
			g.send(g.picked, g.inCells(f).Sub(g.table.Home(g.picked)), tapReach)
		}
	case stillHeld:
	case !g.drop(f.piece, g.snapReach(), board.GlideTime) && tapped && !f.unpicked:
		g.tap(f.piece)
	}
}

func (g *game) snapReach() float64 {
	return max(.25, snapMM*g.Kit.PerMM/float64(max(g.Cell.X, g.Cell.Y)))
}

// tap brings the picked group to a piece that it fits, or else picks that piece instead.
func (g *game) tap(piece int) {
	if to := g.group(piece); g.table.Interlock(g.group(g.picked).Pieces, to.Pieces) {
		g.send(g.picked, to.Offset, tapReach)
		return
	}
	g.unpick()
	g.picked = piece
}

func (g *game) together(piece, other int) bool { return slices.Contains(g.group(piece).Pieces, other) }

// leader returns the finger that is carrying a piece, or nil.
func (g *game) leader(piece int) *carrier {
	for i := range g.fingers {
		if f := &g.fingers[i]; f.leads && g.together(f.piece, piece) {
			return f
		}
	}
	return nil
}

// pieceAt returns the top loose piece whose shape is at a point, or failing that the nearest within reach.
// While a piece is picked only its shape counts, so that the table beside it can be tapped.
func (g *game) pieceAt(at image.Point) int {
	if !at.In(g.area) {
		return none
	}
	nearest, least := none, grabMM*g.Kit.PerMM
	if g.picked != none {
		least = 0
	}
	for _, group := range slices.Backward(g.table.Loose()) {
		for _, piece := range group.Pieces {
			if g.Ready() && g.pieces.Covers(piece, at.Sub(g.Origin).Sub(g.shift(piece))) {
				return piece
			}
			if away := distance(at, g.body(piece)); away < least {
				nearest, least = piece, away
			}
		}
	}
	return nearest
}

func distance(p image.Point, r image.Rectangle) float64 {
	return math.Hypot(float64(max(0, r.Min.X-p.X, p.X-r.Max.X)), float64(max(0, r.Min.Y-p.Y, p.Y-r.Max.Y)))
}

func (g *game) LetGo() (picked bool) {
	for i := range g.fingers {
		g.release(&g.fingers[i])
	}
	picked = g.picked != none
	g.unpick()
	return picked
}
