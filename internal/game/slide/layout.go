package slide

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/game/tiles"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// MaxSize returns the most columns and rows that a stage has room for.
func MaxSize(m ui.Metrics, picture exhibit.Picture) puzzle.Size {
	r, _ := board.Split(m, board.Shape(m, picture))
	return tiles.MostCells(m, r.Size())
}

func (g *game) Compose(page *ui.Page, area image.Rectangle, numbers board.Numbers) board.Layout {
	m := page.Within(area)
	r, side := board.Split(m, board.Shape(m, g.picture))
	g.Set = tiles.AddBoard(page, g.picture, g.position.Size(), r)
	if g.needsNumbers(numbers) {
		g.ShowNumbers()
	}
	if g.ByEar() {
		g.addSpokenBoard(page)
	}

	l := board.Layout{Frame: g.Frame(), Numbered: g.Numbered(), Cols: min(m.Columns(side.Dx(), 2), 4), Rows: 2}
	if l.Cols == 4 || side.Dy() < ui.Span(3, m.Control, m.Gap)+m.Gap {
		l.Cols, l.Rows = m.Columns(side.Dx(), 4), 1
	}
	l.Controls = ui.CutBottom(&side, ui.Span(l.Rows, m.Control, m.Gap), min(m.Margin, 2*m.Gap))
	l.Sidebar = side
	return l
}

// needsNumbers is true for tiles that look alike. The player may take the numbers
// off, but not from a board that would then look finished when it is not.
func (g *game) needsNumbers(numbers board.Numbers) bool {
	alike := g.Likeness()
	if alike.LooksSolved(g.position) && !g.Solved() {
		return true
	}
	return numbers == board.NumbersOn || numbers == board.NumbersIfNeeded && alike.Any()
}

func (g *game) Targets() []image.Rectangle { return g.Cells() }
