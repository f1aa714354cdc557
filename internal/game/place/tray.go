package place

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
)

// tray is where the pieces wait. A piece keeps its slot, and slots that do not fit go on further pages.
type tray struct {
	ui.Grid
	size          image.Point // of a piece
	perPage, page int
}

// slots returns the range of slots on the present page.
func (t *tray) slots(pieces int) (first, end int) {
	return t.page * t.perPage, min((t.page+1)*t.perPage, pieces)
}

func (t *tray) piece(slot int) image.Rectangle { return ui.Centred(t.At(slot%t.perPage), t.size) }

func (t *tray) find(p image.Point, pieces int) int {
	first, end := t.slots(pieces)
	if i := t.Find(p); i != none && first+i < end {
		return first + i
	}
	return none
}

// newTray returns the tray with the largest slots that holds every piece, or else
// the one with the most that can be touched, less one for turning the page.
func newTray(m ui.Metrics, r image.Rectangle, piece image.Point, pieces int) (t tray) {
	cols, rows := max(1, r.Dx()/m.MinTarget), max(1, r.Dy()/m.MinTarget)
	sized := func(cols, rows, perPage int) tray {
		grid := ui.NewGrid(r, cols, rows, 0)
		size := exhibit.Fit(piece, grid.Cell.Sub(ui.Square(max(m.Gap, min(grid.Cell.X, grid.Cell.Y)/12))))
		if most := piece.Mul(7).Div(8); size.X > most.X {
			size = most
		}
		// Slots close up round their pieces, as far as a finger allows.
		snug := size.Add(ui.Square(max(m.Gap, size.X/7)))
		grid.Cell = image.Pt(min(grid.Cell.X, max(snug.X, m.MinTarget)), min(grid.Cell.Y, max(snug.Y, m.MinTarget)))
		grid.Origin = ui.Centred(r, grid.Bounds().Size()).Min
		return tray{Grid: grid, size: size, perPage: perPage}
	}
	if pieces > cols*rows {
		return sized(cols, rows, max(1, cols*rows-1))
	}
	// A full grid looks better than one with slightly larger pieces.
	score := func(t tray) int {
		emptySlots := t.Cols*t.Rows - pieces
		return t.size.X * (12 - emptySlots)
	}
	for c := 1; c <= cols; c++ {
		next := sized(c, ui.Rows(pieces, c), pieces)
		if next.Rows <= rows && (t.perPage == 0 || score(next) > score(t)) {
			t = next
		}
	}
	return t
}
