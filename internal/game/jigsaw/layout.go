package jigsaw

import (
	"image"
	"math"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/jigsaw/cut"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
	rules "puzzlekiosk/puzzle/jigsaw"
)

// How far apart loose pieces are dealt, in cells: where there is room, and at the least.
const (
	roomyPitch = 1.28
	tightPitch = 1.1
)

// divide returns the table's part of the stage, and the room beside or below it.
func divide(m ui.Metrics) (area image.Rectangle, l game.Layout) {
	room := m.Stage.Inset(m.Margin)
	area = m.Stage.Inset(m.Gap / 2)
	if m.Tall() {
		l.Cols, l.Rows = min(m.Columns(room.Dx(), 4), 6), 1
		l.Controls = ui.CutBottom(&room, m.Control, m.Gap)
		l.Lid = ui.CutBottom(&room, max(m.MinTarget, min(m.Ems(9), m.Stage.Dy()/8)), m.Gap)
		area.Max.Y = room.Max.Y
		return area, l
	}
	control := max(m.MinTarget, m.Ems(5.4))
	l.Cols = 1
	if room.Dx() >= 7*control {
		l.Cols = 2
	}
	side := ui.CutRight(&room, ui.Span(l.Cols, control, m.Gap), m.Gap)
	l.Rows = max(3-l.Cols, min(ui.Fitting(side.Dy()-side.Dx()-m.Ems(4), m.Control, m.Gap), 3))
	l.Controls = ui.CutBottom(&side, ui.Span(l.Rows, m.Control, m.Gap), m.Gap)
	l.Lid = side
	if m.Screen.Dy() > m.Screen.Dx() { // it is a control, so it keeps low
		l.Lid = ui.CutBottom(&side, side.Dx()+m.Ems(4), 0)
	}
	area.Max.X = room.Max.X
	return area, l
}

// placing is one way to put a frame on a table.
type placing struct {
	area image.Rectangle // the table
	size puzzle.Size
	cell image.Point
	// aside puts the frame at the table's left or top, which on a small one leaves more room.
	aside bool
}

// cells returns the part of the table that cells keep to, so that their knobs stay on it.
func (p placing) cells() image.Rectangle {
	return p.area.Inset(int(math.Ceil(cut.KnobReach*float64(min(p.cell.X, p.cell.Y)))) + 1)
}

func (p placing) frame() image.Rectangle {
	cells := p.cells()
	frame := ui.Centred(cells, image.Pt(p.cell.X*p.size.Cols, p.cell.Y*p.size.Rows))
	spare := frame.Min.Sub(cells.Min)
	switch {
	case !p.aside:
		return frame
	case spare.X >= spare.Y:
		return frame.Sub(image.Pt(spare.X, 0))
	}
	return frame.Sub(image.Pt(0, spare.Y))
}

func (p placing) room() rules.Room {
	cells := p.cells().Union(p.frame()).Sub(p.frame().Min) // on an absurd screen the frame sticks out
	inCells := func(at image.Point) input.Point {
		return input.Point{X: float64(at.X) / float64(p.cell.X), Y: float64(at.Y) / float64(p.cell.Y)}
	}
	return rules.Room{Min: inCells(cells.Min), Max: inCells(cells.Max)}
}

func (p placing) holds(pitch float64) bool {
	return p.frame().In(p.cells()) && p.room().Holds(p.size, pitch)
}

// cellOf returns a cell of a picture's grid, scaled to a short side.
func cellOf(shape image.Point, size puzzle.Size, side int) image.Point {
	cell := input.Point{X: float64(shape.X) / float64(size.Cols), Y: float64(shape.Y) / float64(size.Rows)}
	return cell.Mul(float64(side) / min(cell.X, cell.Y)).Pixel()
}

// tightest is the placing with the smallest pieces that can be touched. It reports whether even those fit.
func tightest(m ui.Metrics, area image.Rectangle, shape image.Point, size puzzle.Size) (placing, bool) {
	p := placing{area: area, size: size, cell: cellOf(shape, size, m.MinTarget)}
	p.aside = !p.holds(tightPitch)
	return p, p.holds(tightPitch)
}

// place makes the pieces as large as leaves room for them all round the frame, which is in the middle unless that costs too much.
func place(k *ui.Kit, area image.Rectangle, shape image.Point, size puzzle.Size) placing {
	largest := func(aside bool) (placing, bool) {
		for side := min(area.Dx(), area.Dy()) / min(size.Cols, size.Rows); side >= k.MinTarget; side-- {
			p := placing{area, size, cellOf(shape, size, side), aside}
			if p.holds(roomyPitch) && k.Drawable(p.frame()) == p.frame() {
				return p, true
			}
		}
		return placing{}, false
	}
	middle, middleFits := largest(false)
	aside, asideFits := largest(true)
	switch {
	case middleFits && 100*middle.cell.X >= 88*aside.cell.X:
		return middle
	case asideFits:
		return aside
	}
	p, _ := tightest(k.Metrics, area, shape, size)
	return p
}

// HasRoom reports whether a stage has room for the fewest pieces to lie round their frame.
func HasRoom(m ui.Metrics) bool {
	area, _ := divide(m)
	_, fits := tightest(m, area, image.Pt(1, 1), puzzle.Size{Cols: puzzle.MinSide, Rows: puzzle.MinSide})
	return fits
}

// Fit returns the grid of nearly square pieces that comes closest to a number of them, among those that
// a stage has room for. With no number, the level decides.
func Fit(m ui.Metrics, picture exhibit.Picture, wanted puzzle.Cut, level puzzle.Level) puzzle.Size {
	area, _ := divide(m)
	shape := game.Shape(m, picture)
	closest := func(pieces float64) puzzle.Size {
		return closestGrid(shape, pieces, func(size puzzle.Size) bool {
			_, fits := tightest(m, area, shape, size)
			return fits
		})
	}
	if wanted.Pieces > 0 {
		return closest(float64(wanted.Pieces))
	}
	const easyPieces, hardPieces = 9, 160
	hard := float64(closest(hardPieces).Cells())
	easy := min(easyPieces, hard/2)
	return closest([...]float64{puzzle.Easy: easy, puzzle.Normal: math.Sqrt(easy * hard), puzzle.Hard: hard}[level])
}

func closestGrid(shape image.Point, pieces float64, fits func(puzzle.Size) bool) puzzle.Size {
	const longestCell = 1.36 // times its short side
	best, least := puzzle.Size{Cols: puzzle.MinSide, Rows: puzzle.MinSide}, math.Inf(1)
	for rows := puzzle.MinSide; rows*puzzle.MinSide <= puzzle.MostPieces; rows++ {
		square := float64(rows*shape.X) / float64(shape.Y)
		for _, cols := range [...]float64{math.Floor(square), math.Ceil(square)} {
			size := puzzle.Size{Cols: max(puzzle.MinSide, int(cols)), Rows: rows}
			stretch := math.Abs(math.Log(float64(size.Cols) / square))
			cost := math.Abs(math.Log(float64(size.Cells())/pieces)) + stretch/4
			if cost < least && stretch <= math.Log(longestCell) && size.Cells() <= puzzle.MostPieces && fits(size) {
				best, least = size, cost
			}
		}
	}
	return best
}

func (b *board) Compose(page *ui.Page, stage image.Rectangle, numbers game.Numbers) game.Layout {
	m := page.Within(stage)
	area, l := divide(m)
	b.area = page.Flip(area) // but nothing on it is mirrored, so a change of language leaves the pieces as they lie
	p := place(page.Kit, b.area, game.Shape(m, b.picture), b.size)
	l.Frame = b.add(page, p.frame())
	l.Table = area
	b.setRoom(p.room())

	b.numerals = game.Numerals{}
	if numbers == game.NumbersOn || b.unreadable { // only numbers make blank pieces playable
		b.numerals = game.NewNumerals(page.Kit, b.Grid)
	}
	l.Numbered = b.numerals.Shown()
	l.Tools = b.tools()
	return l
}

// setRoom deals the pieces, the first time.
func (b *board) setRoom(room rules.Room) {
	switch {
	case b.table == nil:
		b.table = rules.Scatter(b.size, room, b.rng)
	case room != b.room:
		b.LetGo()
		b.table.Resize(room)
	default:
		return
	}
	b.room = room
	b.catchUp(0)
}
