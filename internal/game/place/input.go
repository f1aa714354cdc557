package place

import (
	"image"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// carrier is a finger in the place game. Each may carry a piece of its own.
type carrier struct {
	down bool
	slot int // of the piece that it carries, or none
	drag input.Drag
	grip input.Point // where on the piece, in fractions of its size from the middle
	lift ui.Motion
}

func (f *carrier) carrying() bool { return f.down && f.slot != none }

func (f *carrier) at() input.Point { return f.drag.Start().Add(f.drag.Offset()) }

func (g *game) Handle(e input.Event) {
	if !e.Kind.IsKey() {
		g.finger(e)
	} else if d, arrow := e.Key.Direction(); arrow && e.Kind != input.Release {
		g.arrow(d)
	} else if ui.Pressed(e, input.KeySelect) {
		g.choose()
		g.tellCursor()
	}
}

func (g *game) finger(e input.Event) {
	f := &g.fingers[e.Finger]
	if e.Kind == input.Down {
		g.grab(f, e)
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
	switch cell := g.Find(e.At.Pixel()); {
	case f.slot == none:
		if tap && cell != none && g.picked != none {
			g.tryPicked(g.tray.piece(g.picked), cell)
		}
	case tap:
		was := g.picked
		g.drop(f.slot, g.carriedRect(f))
		g.toSlot[f.slot].Motion = g.Clock.Animate(liftTime)
		if was != f.slot {
			g.picked = f.slot
		}
	case e.Kind == input.Up:
		r := g.carriedRect(f)
		g.drop(f.slot, r, cell, g.Find(ui.Middle(r)))
	default:
		g.drop(f.slot, g.carriedRect(f))
	}
}

// grab gives a finger the piece under it. It takes one from a finger that has
// not moved it out of its slot, which may be a palm or long gone.
func (g *game) grab(f *carrier, e input.Event) {
	*f = carrier{down: true, slot: none, drag: input.NewDrag(e, g.Kit.PerMM)}
	slot := g.tray.find(e.At.Pixel(), g.pieces())
	if slot == none || !g.holds(slot) {
		return
	}
	for i := range g.fingers {
		if other := &g.fingers[i]; other.carrying() && other.slot == slot {
			if g.tray.find(other.at().Pixel(), g.pieces()) != slot && e.Time-other.drag.Last() < abandoned {
				return
			}
			other.slot = none
		}
	}
	r := g.tray.piece(slot)
	from := e.At.Sub(ui.Exact(ui.Middle(r)))
	g.slot = slot
	f.slot = slot
	f.lift = g.Clock.Animate(liftTime)
	f.grip = input.Point{X: from.X / float64(r.Dx()), Y: from.Y / float64(r.Dy())}
	if g.picked != slot {
		g.picked = none
	}
}

// tryPicked tries the picked piece in a cell. A wrong one comes back from there, so the answer is seen.
func (g *game) tryPicked(from image.Rectangle, cell int) {
	slot := g.picked
	g.release(slot)
	g.drop(slot, from, cell)
	if g.holds(slot) {
		g.toSlot[slot].from = g.At(cell)
	}
}

// release takes a slot's piece from any finger that has it.
func (g *game) release(slot int) {
	for i := range g.fingers {
		if g.fingers[i].slot == slot {
			g.fingers[i].slot = none
		}
	}
}

func (g *game) carried(slot int) bool {
	for i := range g.fingers {
		if g.fingers[i].carrying() && g.fingers[i].slot == slot {
			return true
		}
	}
	return false
}

// carriedRect grows a piece from the tray's size to the board's, about the point where it is held.
func (g *game) carriedRect(f *carrier) image.Rectangle {
	size := ui.Between(image.Rectangle{Max: g.small.Cell}, image.Rectangle{Max: g.Cell}, f.lift.Out(g.Clock.Now)).Size()
	corner := input.Point{X: (f.grip.X + .5) * float64(size.X), Y: (f.grip.Y + .5) * float64(size.Y)}
	return image.Rectangle{Max: size}.Add(f.at().Sub(corner).Pixel())
}

// target returns the cell under a carried piece's centre, or else under the finger.
func (g *game) target(f *carrier) int {
	if cell := g.Find(ui.Middle(g.carriedRect(f))); cell != none {
		return cell
	}
	return g.Find(f.at().Pixel())
}

func (g *game) LetGo() (held bool) {
	for i := range g.fingers {
		f := &g.fingers[i]
		if f.carrying() {
			g.drop(f.slot, g.carriedRect(f))
		}
		f.down = false
	}
	held = g.picked != none
	g.picked = none
	return held
}

func (g *game) arrow(d puzzle.Direction) {
	step, _ := d.Delta()
	switch first, end := g.tray.slots(g.pieces()); {
	case g.picked != none:
		g.cell, _ = g.jigsaw.Size().Step(g.cell, d)
		g.tellCursor()
	case step != 0:
		g.seek(g.slot+step, step)
		g.tellCursor()
	case g.ByEar(): // the tray's rows mean nothing to the ear, and holding select is for hearing again
		g.OpenMenu()
	default:
		rect := func(i int) (r image.Rectangle) {
			if g.holds(first + i) {
				r = g.tray.piece(first + i)
			}
			return r
		}
		if i := ui.Nearest(g.tray.piece(g.slot), d, end-first, rect); i >= 0 {
			g.moveCursor(first + i)
		}
	}
}

// choose is select: it picks up the piece under the cursor, or puts it down.
func (g *game) choose() {
	if g.picked != none {
		g.tryPicked(g.hovering(), g.cell)
	} else if g.holds(g.slot) {
		g.pick(g.slot)
	}
}
