package place

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

func (g *game) Draw(s *scene.Scene) {
	k, now := g.Kit, g.Clock.Now
	if g.faint && !g.Solved() {
		ui.Put(s, g.whole, g.Bounds(), ui.Fade(ui.White, board.FaintPicture))
	}
	for cell := range g.pieces() {
		if !g.jigsaw.Filled(cell) {
			k.Outline(s, g.At(cell).Inset(g.Seam/2), g.Radius, k.Line, k.Edge)
			g.DrawNumber(s, cell, g.At(cell))
		} else if g.toCell[cell].End() <= now {
			g.DrawPiece(s, cell, g.At(cell), 1)
		}
	}
	for i := range g.fingers {
		if f := &g.fingers[i]; f.carrying() {
			g.highlight(s, g.target(f))
		}
	}
	g.drawTray(s)
	for i := range g.pieces() {
		if f := g.toCell[i]; f.End() > now && g.jigsaw.Filled(i) {
			g.DrawPiece(s, i, f.rect(g.At(i), now), 1)
		}
		if home, ok := g.jigsaw.Piece(i); ok && g.toSlot[i].End() > now && !g.carried(i) {
			g.DrawPiece(s, home, g.toSlot[i].rect(g.tray.piece(i), now), 1)
		}
	}
	g.drawCursor(s)
	for i := range g.fingers {
		if f := &g.fingers[i]; f.carrying() {
			g.drawLifted(s, f.slot, g.carriedRect(f))
		}
	}
}

func (g *game) drawTray(s *scene.Scene) {
	k := g.Kit
	first, end := g.tray.slots(g.pieces())
	for slot := first; slot < end; slot++ {
		home, ok := g.jigsaw.Piece(slot)
		if !ok || g.carried(slot) || g.toSlot[slot].End() > g.Clock.Now {
			continue
		}
		r, opacity := g.tray.piece(slot), 1.0
		if slot == g.picked && g.UsingKeys() {
			opacity = .25 // it is hovering over the board
		}
		g.small.DrawPiece(s, home, r, opacity)
		g.DrawNumber(s, home, r)
		if slot == g.picked {
			k.Outline(s, r.Inset(-2*k.Line), g.small.Radius+2*k.Line, 3*k.Line+1, k.Accent)
		}
	}
}

func (g *game) drawCursor(s *scene.Scene) {
	k := g.Kit
	switch {
	case !g.UsingKeys() || g.Solved():
	case g.picked == none:
		k.Ring(s, g.tray.piece(g.slot), g.small.Radius, art.NoIcon)
	default:
		g.highlight(s, g.cell)
		g.drawLifted(s, g.picked, g.hovering())
		k.Ring(s, g.At(g.cell), g.Radius, art.NoIcon)
	}
}

// hovering returns where a piece that the arrows carry is drawn.
func (g *game) hovering() image.Rectangle {
	return ui.Centred(g.At(g.cell), g.Cell.Mul(5).Div(6))
}

// highlight shows the cell that a piece is over. It does not give away whether it is the right one.
func (g *game) highlight(s *scene.Scene, cell int) {
	if k := g.Kit; cell != none && !g.jigsaw.Filled(cell) {
		k.Box(s, g.At(cell), g.Radius, ui.Fade(k.Accent, .3))
		k.Outline(s, g.At(cell), g.Radius, 2*k.Line+1, k.Accent)
	}
}

func (g *game) drawLifted(s *scene.Scene, slot int, r image.Rectangle) {
	home, _ := g.jigsaw.Piece(slot)
	g.Kit.Shadow(s, r, 1)
	g.DrawPiece(s, home, r, 1)
	g.DrawNumber(s, home, r)
}
