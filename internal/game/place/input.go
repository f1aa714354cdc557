package place

import (
	"image"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// carrier is a finger in the tile game. Each may carry a piece of its own.
type carrier struct {
	down bool
	slot int // of the piece that it carries, or none
	drag input.Drag
	grip input.Point // where on the piece, in fractions of its size from the middle
	lift ui.Motion
}

func (f *carrier) carrying() bool { return f.down && f.slot != none }

func (f *carrier) at() input.Point { return f.drag.Start().Add(f.drag.Offset()) }

func (b *board) Handle(e input.Event) {
	if !e.Kind.IsKey() {
		b.finger(e)
	} else if d, arrow := e.Key.Direction(); arrow && e.Kind != input.Release {
		b.arrow(d)
	} else if ui.Pressed(e, input.KeySelect) {
		b.choose()
		b.tellCursor()
	}
}

func (b *board) finger(e input.Event) {
	f := &b.fingers[e.Finger]
	if e.Kind == input.Down {
		b.grab(f, e)
		return
	}
	if !f.down {
		return
	}
	f.drag.Follow(e)
	if e.Kind == input.Move {
		return
	}
	tap := e.Kind == input.Up && f.drag.IsTap()
	f.down = false
	switch cell := b.Find(e.At.Pixel()); {
	case f.slot == none:
		if tap && cell != none && b.picked != none {
			b.tryPicked(b.tray.piece(b.picked), cell)
		}
	case tap:
		was := b.picked
		b.drop(f.slot, b.carriedRect(f))
		b.toSlot[f.slot].Motion = b.Clock.Animate(liftTime)
		if was != f.slot {
			b.picked = f.slot
		}
	case e.Kind == input.Up:
		r := b.carriedRect(f)
		b.drop(f.slot, r, cell, b.Find(ui.Middle(r)))
	default:
		b.drop(f.slot, b.carriedRect(f))
	}
}

// grab gives a finger the piece under it. It takes one from a finger that has
// not moved it out of its slot, which may be a palm or long gone.
func (b *board) grab(f *carrier, e input.Event) {
	*f = carrier{down: true, slot: none, drag: input.NewDrag(e, b.Kit.PerMM)}
	slot := b.tray.find(e.At.Pixel(), b.pieces())
	if slot == none || !b.holds(slot) {
		return
	}
	for i := range b.fingers {
		if other := &b.fingers[i]; other.carrying() && other.slot == slot {
			if b.tray.find(other.at().Pixel(), b.pieces()) != slot && e.Time-other.drag.Last() < abandoned {
				return
			}
			other.slot = none
		}
	}
	r := b.tray.piece(slot)
	from := e.At.Sub(ui.Exact(ui.Middle(r)))
	b.slot = slot
	f.slot = slot
	f.lift = b.Clock.Animate(liftTime)
	f.grip = input.Point{X: from.X / float64(r.Dx()), Y: from.Y / float64(r.Dy())}
	if b.picked != slot {
		b.picked = none
	}
}

// tryPicked tries the picked piece in a cell. A wrong one comes back from there, so the answer is seen.
func (b *board) tryPicked(from image.Rectangle, cell int) {
	slot := b.picked
	b.release(slot)
	b.drop(slot, from, cell)
	if b.holds(slot) {
		b.toSlot[slot].from = b.At(cell)
	}
}

// release takes a slot's piece from any finger that has it.
func (b *board) release(slot int) {
	for i := range b.fingers {
		if b.fingers[i].slot == slot {
			b.fingers[i].slot = none
		}
	}
}

func (b *board) carried(slot int) bool {
	for i := range b.fingers {
		if b.fingers[i].carrying() && b.fingers[i].slot == slot {
			return true
		}
	}
	return false
}

// carriedRect grows a piece from the tray's size to the board's, about the point where it is held.
func (b *board) carriedRect(f *carrier) image.Rectangle {
	size := ui.Between(image.Rectangle{Max: b.small.Cell}, image.Rectangle{Max: b.Cell}, f.lift.Out(b.Clock.Now)).Size()
	corner := input.Point{X: (f.grip.X + .5) * float64(size.X), Y: (f.grip.Y + .5) * float64(size.Y)}
	return image.Rectangle{Max: size}.Add(f.at().Sub(corner).Pixel())
}

// target returns the cell under a carried piece's centre, or else under the finger.
func (b *board) target(f *carrier) int {
	if cell := b.Find(ui.Middle(b.carriedRect(f))); cell != none {
		return cell
	}
	return b.Find(f.at().Pixel())
}

func (b *board) LetGo() (held bool) {
	for i := range b.fingers {
		f := &b.fingers[i]
		if f.carrying() {
			b.drop(f.slot, b.carriedRect(f))
		}
		f.down = false
	}
	held = b.picked != none
	b.picked = none
	return held
}

func (b *board) arrow(d puzzle.Direction) {
	step, _ := d.Delta()
	switch first, end := b.tray.slots(b.pieces()); {
	case b.picked != none:
		b.cell, _ = b.tiles.Size().Step(b.cell, d)
		b.tellCursor()
	case step != 0:
		b.seek(b.slot+step, step)
		b.tellCursor()
	case b.ByEar(): // the tray's rows mean nothing to the ear, and holding select is for hearing again
		b.OpenMenu()
	default:
		rect := func(i int) (r image.Rectangle) {
			if b.holds(first + i) {
				r = b.tray.piece(first + i)
			}
			return r
		}
		if i := ui.Nearest(b.tray.piece(b.slot), d, end-first, rect); i >= 0 {
			b.moveCursor(first + i)
		}
	}
}

// choose is select: it picks up the piece under the cursor, or puts it down.
func (b *board) choose() {
	if b.picked != none {
		b.tryPicked(b.hovering(), b.cell)
	} else if b.holds(b.slot) {
		b.pick(b.slot)
	}
}
