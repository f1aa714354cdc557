package jigsaw

import (
	"image"
	"math"
	"slices"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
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
func (b *board) inCells(f *carrier) input.Point {
	at := f.drag.Start().Add(f.drag.Offset()).Sub(ui.Exact(b.Origin))
	return input.Point{X: at.X / float64(b.Cell.X), Y: at.Y / float64(b.Cell.Y)}
}

func (b *board) finger(e input.Event) {
	f := &b.fingers[e.Finger]
	switch {
	case e.Kind == input.Down:
		b.release(f)
		b.grab(f, e)
	case !f.down:
	case e.Kind == input.Cancel:
		b.release(f)
	case e.Kind == input.Move:
		b.follow(f, e)
	default:
		b.follow(f, e)
		b.lift(f)
	}
}

func (b *board) grab(f *carrier, e input.Event) {
	piece := b.pieceAt(e.At.Pixel())
	*f = carrier{piece: piece, drag: input.NewDrag(e, b.Kit.PerMM)}
	if piece != none {
		if other := b.leader(piece); other != nil {
			other.leads = false
		}
		if b.together(piece, b.picked) {
			b.picked = none
			f.unpicked = true
		}
		b.table.Lift(piece)
		b.lead(f)
	}
	f.down = e.At.Pixel().In(b.area)
}

// lead has a finger carry its group on from where that is drawn.
func (b *board) lead(f *carrier) {
	f.leads = true
	f.grip = b.offset(f.piece).Sub(b.inCells(f))
}

func (b *board) follow(f *carrier, e input.Event) {
	f.drag.Follow(e)
	if !f.leads {
		return
	}
	b.table.Carry(f.piece, b.inCells(f).Add(f.grip))
	group := b.group(f.piece)
	for _, piece := range group.Pieces {
		b.glides[piece] = glide{to: group.Offset}
	}
}

// handOver takes a finger off the table. It reports false if that leaves its group with nobody.
func (b *board) handOver(f *carrier) (stillHeld bool) {
	f.down = false
	if !f.leads {
		return true
	}
	f.leads = false
	for i := range b.fingers {
		if other := &b.fingers[i]; other.carrying() && b.together(other.piece, f.piece) {
			b.lead(other)
			return true
		}
	}
	return false
}

// release leaves a finger's group where it is, with no other effect.
func (b *board) release(f *carrier) {
	if f.down && !b.handOver(f) {
		b.table.Leave(f.piece)
		b.catchUp(game.GlideTime)
	}
}

func (b *board) lift(f *carrier) {
	tapped := f.drag.IsTap()
	switch stillHeld := b.handOver(f); {
	case f.piece == none:
		if tapped && b.picked != none {
			b.send(b.picked, b.inCells(f).Sub(b.table.Home(b.picked)), tapReach)
		}
	case stillHeld:
	case !b.drop(f.piece, b.snapReach(), game.GlideTime) && tapped && !f.unpicked:
		b.tap(f.piece)
	}
}

func (b *board) snapReach() float64 {
	return max(.25, snapMM*b.Kit.PerMM/float64(max(b.Cell.X, b.Cell.Y)))
}

// tap brings the picked group to a piece that it fits, or else picks that piece instead.
func (b *board) tap(piece int) {
	if to := b.group(piece); b.table.Interlock(b.group(b.picked).Pieces, to.Pieces) {
		b.send(b.picked, to.Offset, tapReach)
		return
	}
	b.unpick()
	b.picked = piece
}

func (b *board) together(piece, other int) bool { return slices.Contains(b.group(piece).Pieces, other) }

// leader returns the finger that is carrying a piece, or nil.
func (b *board) leader(piece int) *carrier {
	for i := range b.fingers {
		if f := &b.fingers[i]; f.leads && b.together(f.piece, piece) {
			return f
		}
	}
	return nil
}

// pieceAt returns the top loose piece whose shape is at a point, or failing that the nearest within reach.
// While a piece is picked only its shape counts, so that the table beside it can be tapped.
func (b *board) pieceAt(at image.Point) int {
	if !at.In(b.area) {
		return none
	}
	nearest, least := none, grabMM*b.Kit.PerMM
	if b.picked != none {
		least = 0
	}
	for _, group := range slices.Backward(b.table.Loose()) {
		for _, piece := range group.Pieces {
			body := b.body(piece)
			if b.Ready() && b.pieces.Covers(piece, mapPoint(at, body, b.At(piece).Sub(b.Origin))) {
				return piece
			}
			if away := distance(at, body); away < least {
				nearest, least = piece, away
			}
		}
	}
	return nearest
}

func distance(p image.Point, r image.Rectangle) float64 {
	return math.Hypot(float64(max(0, r.Min.X-p.X, p.X-r.Max.X)), float64(max(0, r.Min.Y-p.Y, p.Y-r.Max.Y)))
}

func (b *board) LetGo() (picked bool) {
	for i := range b.fingers {
		b.release(&b.fingers[i])
	}
	picked = b.picked != none
	b.unpick()
	return picked
}
