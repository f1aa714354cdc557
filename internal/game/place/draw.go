package place

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

func (b *board) Draw(s *scene.Scene) {
	k, now := b.Kit, b.Clock.Now
	if b.faint && !b.Solved() {
		ui.Put(s, b.whole, b.Bounds(), ui.Fade(ui.White, game.FaintPicture))
	}
	for cell := range b.pieces() {
		if !b.tiles.Filled(cell) {
			k.Outline(s, b.At(cell).Inset(b.Seam/2), b.Radius, k.Line, k.Edge)
			b.DrawNumber(s, cell, b.At(cell))
		} else if b.toCell[cell].End() <= now {
			b.DrawPiece(s, cell, b.At(cell), 1)
		}
	}
	for i := range b.fingers {
		if f := &b.fingers[i]; f.carrying() {
			b.highlight(s, b.target(f))
		}
	}
	b.drawTray(s)
	for i := range b.pieces() {
		if f := b.toCell[i]; f.End() > now && b.tiles.Filled(i) {
			b.DrawPiece(s, i, f.rect(b.At(i), now), 1)
		}
		if home, ok := b.tiles.Piece(i); ok && b.toSlot[i].End() > now && !b.carried(i) {
			b.DrawPiece(s, home, b.toSlot[i].rect(b.tray.piece(i), now), 1)
		}
	}
	b.drawCursor(s)
	for i := range b.fingers {
		if f := &b.fingers[i]; f.carrying() {
			b.drawLifted(s, f.slot, b.carriedRect(f))
		}
	}
}

func (b *board) drawTray(s *scene.Scene) {
	k := b.Kit
	first, end := b.tray.slots(b.pieces())
	for slot := first; slot < end; slot++ {
		home, ok := b.tiles.Piece(slot)
		if !ok || b.carried(slot) || b.toSlot[slot].End() > b.Clock.Now {
			continue
		}
		r, opacity := b.tray.piece(slot), 1.0
		if slot == b.picked && b.UsingKeys() {
			opacity = .25 // it is hovering over the board
		}
		b.small.DrawPiece(s, home, r, opacity)
		b.DrawNumber(s, home, r)
		if slot == b.picked {
			k.Outline(s, r.Inset(-2*k.Line), b.small.Radius+2*k.Line, 3*k.Line+1, k.Accent)
		}
	}
}

func (b *board) drawCursor(s *scene.Scene) {
	k := b.Kit
	switch {
	case !b.UsingKeys() || b.Solved():
	case b.picked == none:
		k.Ring(s, b.tray.piece(b.slot), b.small.Radius, art.NoIcon)
	default:
		b.highlight(s, b.cell)
		b.drawLifted(s, b.picked, b.hovering())
		k.Ring(s, b.At(b.cell), b.Radius, art.NoIcon)
	}
}

// hovering returns where a piece that the arrows carry is drawn.
func (b *board) hovering() image.Rectangle {
	return ui.Centred(b.At(b.cell), b.Cell.Mul(5).Div(6))
}

// highlight shows the cell that a piece is over. It does not give away whether it is the right one.
func (b *board) highlight(s *scene.Scene, cell int) {
	if k := b.Kit; cell != none && !b.tiles.Filled(cell) {
		k.Box(s, b.At(cell), b.Radius, ui.Fade(k.Accent, .3))
		k.Outline(s, b.At(cell), b.Radius, 2*k.Line+1, k.Accent)
	}
}

func (b *board) drawLifted(s *scene.Scene, slot int, r image.Rectangle) {
	home, _ := b.tiles.Piece(slot)
	b.Kit.Shadow(s, r, 1)
	b.DrawPiece(s, home, r, 1)
	b.DrawNumber(s, home, r)
}
