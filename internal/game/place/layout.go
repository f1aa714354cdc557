package place

import (
	"fmt"
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/game/tiles"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// layout is where the game's parts go.
type layout struct {
	label, board, tray, controls image.Rectangle
	cols, rows                   int // of controls
}

// layOut gives the board about half the room, or more if its cells would be too small.
func layOut(m ui.Metrics, shape image.Point, cells puzzle.Size) (l layout) {
	room, between := m.Stage.Inset(m.Margin), m.Margin+m.Gap/2
	scale := float64(m.MinTarget) * max(float64(cells.Cols)/float64(shape.X), float64(cells.Rows)/float64(shape.Y))
	touchable := ui.Exact(shape).Mul(scale).Pixel().Add(ui.Square(2))
	line := m.Ems(1.2)
	credit := line + m.Gap/2 // the least that is left for the label
	if m.Tall() {
		l.cols, l.rows = min(m.Columns(room.Dx(), 5), 6), 1
		l.controls = ui.CutBottom(&room, m.Control, m.Margin)
		height := min(max(room.Dy()*47/100, touchable.Y), room.Dy()-between-m.MinTarget-credit)
		size := exhibit.Fit(shape, image.Pt(room.Dx()-m.Gap, height))
		l.tray = ui.CutBottom(&room, min(room.Dy()-size.Y-between-credit, max(room.Dy()*44/100, m.MinTarget)), between)
		l.board = ui.Centred(ui.CutBottom(&room, size.Y, min(m.Em, room.Dy()-size.Y-line)), size)
		l.label = ui.Centred(room, image.Pt(max(size.X, room.Dx()*3/4), room.Dy()))
		return l
	}
	l.cols, l.rows = 1, max(1, min(ui.Fitting(room.Dy(), m.Control, m.Gap), 6))
	l.controls = ui.CutRight(&room, max(m.MinTarget, m.Ems(5.6)), m.Margin)
	width := min(max(room.Dx()*51/100, touchable.X), room.Dx()-between-m.MinTarget)
	size := exhibit.Fit(shape, image.Pt(width, min(board.MaxSide(m), room.Dy()-credit)))
	left := ui.CutLeft(&room, size.X, between)
	l.tray = room
	ui.CutBottom(&left, max(0, (left.Dy()-size.Y-m.Ems(5))/2), 0)
	l.board = ui.CutBottom(&left, size.Y, min(m.Em, left.Dy()-size.Y-line))
	l.label = left
	return l
}

// MaxSize returns the most columns and rows that a stage has room for.
func MaxSize(m ui.Metrics, picture exhibit.Picture) puzzle.Size {
	largest := puzzle.Size{Cols: puzzle.MaxSide, Rows: puzzle.MaxSide}
	return tiles.MostCells(m, layOut(m, board.Shape(m, picture), largest).board.Size())
}

func (g *game) Compose(page *ui.Page, area image.Rectangle, numbers board.Numbers) board.Layout {
	m := page.Within(area)
	l := layOut(m, board.Shape(m, g.picture), g.jigsaw.Size())
	g.tall = m.Tall()
	g.Set = tiles.AddBoard(page, g.picture, g.jigsaw.Size(), l.board)
	if numbers == board.NumbersOn {
		g.ShowNumbers()
	}
	g.whole = page.Uncut(g.picture, g.Bounds().Size(), g.Radius)
	g.addTray(page, l.tray)
	if g.ByEar() {
		g.addSpokenBoard(page)
	}
	g.addPager(page)
	return board.Layout{Frame: g.Frame(), Numbered: g.Numbered(), Label: l.label, Controls: l.controls, Cols: l.cols, Rows: l.rows}
}

func (g *game) addTray(page *ui.Page, r image.Rectangle) {
	page.Panel(r, page.Radius, page.Surface)
	if padded := r.Inset(page.Gap / 2); tiles.MostCells(page.Metrics, padded.Size()).Cells() >= g.pieces() {
		r = padded
	}
	g.tray = newTray(page.Metrics, page.Flip(r), g.Cell, g.pieces())
	g.tray.page = g.slot / g.tray.perPage
	g.small = tiles.Cut(page.Kit, g.picture, g.jigsaw.Size(), image.Rect(0, 0, g.tray.size.X*g.Cols, g.tray.size.Y*g.Rows))
}

func (g *game) Targets() []image.Rectangle {
	targets := g.Cells()
	for slot := range min(g.tray.perPage, g.pieces()) {
		targets = append(targets, g.tray.At(slot))
	}
	return targets
}

// addPager adds the control that turns the tray's page, while other pages have pieces.
func (g *game) addPager(page *ui.Page) {
	first, end := g.tray.slots(g.pieces())
	elsewhere := 0
	for slot := range g.pieces() {
		if g.holds(slot) && (slot < first || slot >= end) {
			elsewhere++
		}
	}
	if elsewhere > 0 && g.tray.Cols*g.tray.Rows > 1 {
		pager := ui.Control{ID: g.Name + " tray", Icon: art.More, Word: fmt.Sprintf("\u200e+%d", elsewhere), Do: func() { g.seek(end, 1) }}
		if g.ByEar() {
			pager.Spoken = g.Say("more_pieces", nil)
		}
		page.Add(pager, page.Flip(g.tray.At(g.tray.perPage)))
	}
}
