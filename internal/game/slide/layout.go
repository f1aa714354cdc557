package slide

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/tiles"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// MaxSize returns the most columns and rows that a stage has room for.
func MaxSize(m ui.Metrics, picture exhibit.Picture) puzzle.Size {
	r, _ := game.Split(m, game.Shape(m, picture))
	return tiles.MostCells(m, r.Size())
}

func (b *board) Compose(page *ui.Page, area image.Rectangle, numbers game.Numbers) game.Layout {
	m := page.Within(area)
	r, side := game.Split(m, game.Shape(m, b.picture))
	b.Set = tiles.AddBoard(page, b.picture, b.position.Size(), r)
	if b.needsNumbers(numbers) {
		b.ShowNumbers()
	}
	if b.ByEar() {
		b.addSpokenBoard(page)
	}

	l := game.Layout{Frame: b.Frame(), Numbered: b.Numbered(), Cols: min(m.Columns(side.Dx(), 2), 3), Rows: 2}
	if m.Tall() && m.Columns(side.Dx(), 2) >= 5 || side.Dy() < ui.Span(3, m.Control, m.Gap)+m.Gap {
		l.Cols, l.Rows = m.Columns(side.Dx(), 4), 1
	}
	l.Controls = ui.CutBottom(&side, ui.Span(l.Rows, m.Control, m.Gap), min(m.Margin, 2*m.Gap))
	l.Sidebar = side
	return l
}

// needsNumbers is true for tiles that look alike. The player may take the numbers
// off, but not from a board that would then look finished when it is not.
func (b *board) needsNumbers(numbers game.Numbers) bool {
	alike := b.Likeness()
	if alike.LooksSolved(b.position) && !b.Solved() {
		return true
	}
	return numbers == game.NumbersOn || numbers == game.NumbersIfNeeded && alike.Any()
}

func (b *board) Targets() []image.Rectangle { return b.Cells() }
