package game

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
)

// split divides the stage between a picture of the given proportions, at 85% of
// the short side if there is room, and a panel beside or below it.
func split(m ui.Metrics, shape image.Point) (hero, side image.Rectangle) {
	room := m.Stage.Inset(m.Margin)
	most := min(m.Stage.Dx(), m.Stage.Dy()) * 85 / 100
	between := m.Margin + m.Gap
	least := ui.Span(2, m.Control, m.Gap)
	if m.Tall() {
		size := exhibit.Fit(shape, image.Pt(most, room.Dy()-between-least))
		height := min(room.Dy()-size.Y-between, m.Ems(21))
		// Spare height goes mostly above, which keeps the game low and the controls within reach.
		ui.CutBottom(&room, (room.Dy()-size.Y-between-height)/3, 0)
		side = ui.Centred(ui.CutBottom(&room, height, between), image.Pt(max(most, min(room.Dx(), ui.Span(3, m.Control, m.Gap))), height))
		return ui.Centred(ui.CutBottom(&room, size.Y, 0), size), side
	}
	size := exhibit.Fit(shape, image.Pt(room.Dx()-between-least, most))
	spare := room.Dx() - size.X - between
	width := min(max(least, spare-2*max(0, (room.Dy()-most)/2)), m.Ems(23))
	between += min((spare-width)/3, m.Margin)
	room = ui.Centred(room, image.Pt(size.X+between+width, max(most, min(room.Dy(), ui.Span(4, m.Control, m.Gap)))))
	return ui.Centred(ui.CutLeft(&room, size.X, between), size), room
}
