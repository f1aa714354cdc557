package game

import (
	"fmt"
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/puzzle"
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
	empty := func(t tray) int { return t.Cols*t.Rows - pieces }
	for c := 1; c <= cols; c++ {
		next := sized(c, ui.Rows(pieces, c), pieces)
		// A full grid looks better than one with slightly larger pieces.
		if next.Rows <= rows && next.size.X*(12-empty(next)) > t.size.X*(12-empty(t)) || t.perPage == 0 && next.Rows <= rows {
			t = next
		}
	}
	return t
}

// placeLayout is where the place game's parts go.
type placeLayout struct {
	label, board, tray, controls image.Rectangle
	cols, rows                   int // of controls
}

// layOutPlace gives the board about half the room, or more if its cells would be too small.
func layOutPlace(m ui.Metrics, shape image.Point, size puzzle.Size) (l placeLayout) {
	room, between := m.Stage.Inset(m.Margin), m.Margin+m.Gap/2
	scale := float64(m.MinTarget) * max(float64(size.Cols)/float64(shape.X), float64(size.Rows)/float64(shape.Y))
	touchable := ui.Exact(shape).Mul(scale).Pixel().Add(ui.Square(2))
	if m.Tall() {
		l.cols, l.rows = min(m.Columns(room.Dx(), 5), 6), 1
		l.controls = ui.CutBottom(&room, m.Control, m.Margin)
		height := min(max(room.Dy()*47/100, touchable.Y), room.Dy()-between-m.MinTarget)
		board := exhibit.Fit(shape, image.Pt(room.Dx()-m.Gap, height))
		l.tray = ui.CutBottom(&room, min(room.Dy()-board.Y-between, max(room.Dy()*44/100, m.MinTarget)), between)
		l.board, l.label = ui.Centred(ui.CutBottom(&room, board.Y, m.Em), board), room
		l.label = ui.Centred(l.label, image.Pt(max(board.X, room.Dx()*3/4), room.Dy()))
		return l
	}
	l.cols, l.rows = 1, max(1, min(ui.Fitting(room.Dy(), m.Control, m.Gap), 6))
	l.controls = ui.CutRight(&room, max(m.MinTarget, m.Ems(5.6)), m.Margin)
	width := min(max(room.Dx()*51/100, touchable.X), room.Dx()-between-m.MinTarget)
	board := exhibit.Fit(shape, image.Pt(width, heroSide(m)))
	left := ui.CutLeft(&room, board.X, between)
	if l.tray = room; left.Dy()-board.Y < m.Ems(4) {
		l.board = ui.Centred(left, board)
		return l
	}
	ui.CutBottom(&left, max(m.Gap/2, (left.Dy()-board.Y-m.Ems(5))/2), 0)
	l.board, l.label = ui.CutBottom(&left, board.Y, m.Em), left
	return l
}

func placeRoom(m ui.Metrics, shape image.Point) image.Point {
	return layOutPlace(m, shape, square(puzzle.MaxSide)).board.Size()
}

func (g *place) compose(page *ui.Page, p *play) {
	a, l := g.app, layOutPlace(page.Metrics, shapeOf(page.Metrics, p.picture), p.size)
	g.set = a.cut(page, p.picture, p.size, l.board, p.wantsNumbers(false))
	g.model = a.uncut(p.picture, g.set.Bounds().Size(), g.set.radius)
	align := text.Left
	if page.Tall() {
		align = text.Centre
	}
	label := a.label(p.picture, 1.6, 1, align)
	page.Column(ui.CutBottom(&l.label, page.Height(l.label.Size(), label...), 0), label...)

	page.Panel(l.tray, page.Radius, page.Surface)
	inner := l.tray.Inset(page.Gap / 2)
	if inner.Dx()/page.MinTarget*(inner.Dy()/page.MinTarget) < g.cells() {
		inner = l.tray
	}
	g.tray = newTray(page.Metrics, page.Flip(inner), g.set.Cell, g.cells())
	g.tray.page = g.slot / g.tray.perPage
	g.small = a.pieces(p.picture, p.size, image.Rect(0, 0, g.tray.size.X*p.size.Cols, g.tray.size.Y*p.size.Rows))
	g.addPager(page)
	p.addControls(page, l.controls, l.cols, l.rows)
}

// addPager adds the control that turns the tray's page, while other pages have pieces.
func (g *place) addPager(page *ui.Page) {
	first, end := g.tray.slots(g.cells())
	elsewhere := 0
	for slot := range g.cells() {
		if g.holds(slot) && (slot < first || slot >= end) {
			elsewhere++
		}
	}
	if elsewhere > 0 && g.tray.Cols*g.tray.Rows > 1 {
		pager := ui.Control{ID: "tray", Icon: art.More, Word: fmt.Sprintf("\u200e+%d", elsewhere), Do: func() { g.seek(end, 1) }}
		page.Add(pager, page.Flip(g.tray.At(g.tray.perPage)))
	}
}
