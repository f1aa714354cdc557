package place

import (
	"fmt"
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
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
func layOut(m ui.Metrics, shape image.Point, cells puzzle.Size, wantsLid bool) (l layout) {
	room, between := m.Stage.Inset(m.Margin), m.Margin+m.Gap/2
	scale := float64(m.MinTarget) * max(float64(cells.Cols)/float64(shape.X), float64(cells.Rows)/float64(shape.Y))
	touchable := ui.Exact(shape).Mul(scale).Pixel().Add(ui.Square(2))
	line := m.Ems(1.2)
	credit := line + m.Gap/2 // the least that is left for the label
	lid := 0                 // what the label takes if the board can spare it
	if wantsLid {
		lid = max(m.MinTarget, min(room.Dy()/4, m.Ems(9*m.Far))) + m.Em
	}
	if m.Tall() {
		l.cols, l.rows = min(m.Columns(room.Dx(), 5), 6), 1
		l.controls = ui.CutBottom(&room, m.Control, m.Margin)
		height := min(max(room.Dy()*47/100, touchable.Y), room.Dy()-between-m.MinTarget-credit)
		size := exhibit.Fit(shape, image.Pt(room.Dx()-m.Gap, height))
		spare := room.Dy() - size.Y - between
		l.tray = ui.CutBottom(&room, min(spare-credit, max(min(room.Dy()*44/100, spare-lid), m.MinTarget)), between)
		l.board = ui.Centred(ui.CutBottom(&room, size.Y, min(m.Em, room.Dy()-size.Y-line)), size)
		l.label = ui.Centred(room, image.Pt(max(size.X, room.Dx()*3/4), room.Dy()))
		return l
	}
	l.cols, l.rows = 1, max(1, min(ui.Fitting(room.Dy(), m.Control, m.Gap), 6))
	l.controls = ui.CutRight(&room, max(m.MinTarget, m.Ems(5.6)), m.Margin)
	width := min(max(room.Dx()*51/100, touchable.X), room.Dx()-between-m.MinTarget)
	size := exhibit.Fit(shape, image.Pt(width, min(game.MaxSide(m), room.Dy()-credit, max(touchable.Y, room.Dy()-lid))))
	left := ui.CutLeft(&room, size.X, between)
	l.tray = room
	ui.CutBottom(&left, max(0, (left.Dy()-size.Y-max(lid, m.Ems(5)))/2), 0)
	l.board = ui.CutBottom(&left, size.Y, min(m.Em, left.Dy()-size.Y-line))
	l.label = left
	return l
}

// MaxSize returns the most columns and rows that a stage has room for.
func MaxSize(m ui.Metrics, picture exhibit.Picture) puzzle.Size {
	largest := puzzle.Size{Cols: puzzle.MaxSide, Rows: puzzle.MaxSide}
	return tiles.MostCells(m, layOut(m, game.Shape(m, picture), largest, false).board.Size())
}

func (b *board) Compose(page *ui.Page, area image.Rectangle, numbers game.Numbers) game.Layout {
	m := page.Within(area)
	l := layOut(m, game.Shape(m, b.picture), b.tiles.Size(), !b.isEasy)
	b.tall = m.Tall()
	b.Set = tiles.AddBoard(page, b.picture, b.tiles.Size(), l.board)
	if numbers == game.NumbersOn {
		b.ShowNumbers()
	}
	b.whole = page.Uncut(b.picture, b.Bounds().Size(), b.Radius)
	b.addTray(page, l.tray)
	if b.ByEar() {
		b.addSpokenBoard(page)
	}
	b.addPager(page)
	rest := game.Layout{Frame: b.Frame(), Numbered: b.Numbered(), Controls: l.controls, Cols: l.cols, Rows: l.rows}
	b.faint = b.isEasy || l.label.Dy() < m.MinTarget // there is always a picture to work from
	if b.faint {
		rest.Label = l.label
	} else {
		rest.Lid = l.label
	}
	return rest
}

func (b *board) addTray(page *ui.Page, r image.Rectangle) {
	page.Panel(r, page.Radius, page.Surface)
	if padded := r.Inset(page.Gap / 2); tiles.MostCells(page.Metrics, padded.Size()).Cells() >= b.pieces() {
		r = padded
	}
	b.tray = newTray(page.Metrics, page.Flip(r), b.Cell, b.pieces())
	b.tray.page = b.slot / b.tray.perPage
	b.small = tiles.Cut(page.Kit, b.picture, b.tiles.Size(), image.Rect(0, 0, b.tray.size.X*b.Cols, b.tray.size.Y*b.Rows))
}

func (b *board) Targets() []image.Rectangle {
	targets := b.Cells()
	for slot := range min(b.tray.perPage, b.pieces()) {
		targets = append(targets, b.tray.At(slot))
	}
	return targets
}

// addPager adds the control that turns the tray's page, while other pages have pieces.
func (b *board) addPager(page *ui.Page) {
	first, end := b.tray.slots(b.pieces())
	elsewhere := 0
	for slot := range b.pieces() {
		if b.holds(slot) && (slot < first || slot >= end) {
			elsewhere++
		}
	}
	if elsewhere > 0 && b.tray.Cols*b.tray.Rows > 1 {
		pager := ui.Control{ID: b.Name + " tray", Icon: art.More, Word: fmt.Sprintf("\u200e+%d", elsewhere), Do: func() { b.seek(end, 1) }}
		if b.ByEar() {
			pager.Spoken = b.Say("more_pieces", nil)
		}
		page.Add(pager, page.Flip(b.tray.At(b.tray.perPage)))
	}
}
