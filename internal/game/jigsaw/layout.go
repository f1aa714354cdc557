package jigsaw

import (
	"image"
	"math"

	"puzzlekiosk/input"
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
		l.Cols, l.Rows = min(m.Columns(room.Dx(), 4), 8), 1
		l.Controls = ui.CutBottom(&room, m.Control, m.Gap)
		l.Lid = ui.CutBottom(&room, max(m.MinTarget, min(m.Ems(9*m.Reading), m.Stage.Dy()/8)), m.Gap)
		area.Max.Y = room.Max.Y
		return area, l
	}
	control := max(m.MinTarget, m.Ems(5.4*m.Reading))
	l.Cols = 1
	if room.Dx() >= 7*control {
		l.Cols = 2
	}
	column := ui.CutRight(&room, ui.Span(l.Cols, control, m.Gap), m.Gap)
	l.Rows = max(3-l.Cols, min(ui.Fitting(column.Dy()-column.Dx()-m.Ems(4), m.Control, m.Gap), 4))
	l.Controls = ui.CutBottom(&column, ui.Span(l.Rows, m.Control, m.Gap), m.Gap)
	l.Lid = column
	if m.Screen.Dy() > m.Screen.Dx() { // it is a control, so it keeps low
		l.Lid = ui.CutBottom(&column, column.Dx()+m.Ems(4), 0)
	}
	area.Max.X = room.Max.X
	return area, l
}

// placing is one way to put a frame on a table.
type placing struct {
	area image.Rectangle // the table
	size puzzle.Size
	cell image.Point
	seat seat
	// pitch is how far apart the pieces lie, in cells, if that is too near for them to wait at their full size.
	pitch float64
}

// waiting returns the size at which pieces lie apart, if they can still be touched.
func (p placing) waiting(m ui.Metrics) image.Point {
	if p.pitch == 0 {
		return p.cell
	}
	scale := max(p.pitch/roomyPitch, float64(m.MinTarget)/float64(min(p.cell.X, p.cell.Y)))
	return ui.Exact(p.cell).Mul(min(scale, 1)).Pixel()
}

// seat is where on the table the frame lies. Each leaves more room than the one before.
type seat uint8

const (
	middle seat = iota
	side        // the left or the top
	corner
)

// cells returns the part of the table that cells keep to, so that their knobs stay on it.
func (p placing) cells() image.Rectangle {
	return p.area.Inset(int(math.Ceil(cut.KnobReach*float64(min(p.cell.X, p.cell.Y)))) + 1)
}

func (p placing) frame() image.Rectangle {
	cells := p.cells()
	frame := ui.Centred(cells, image.Pt(p.cell.X*p.size.Cols, p.cell.Y*p.size.Rows))
	spare := frame.Min.Sub(cells.Min)
	switch {
	case p.seat == middle:
		return frame
	case p.seat == corner:
		return frame.Sub(spare)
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
func cellOf(shape image.Point, size puzzle.Size, short int) image.Point {
	cell := input.Point{X: float64(shape.X) / float64(size.Cols), Y: float64(shape.Y) / float64(size.Rows)}
	return cell.Mul(float64(short) / min(cell.X, cell.Y)).Pixel()
}

// tightest is the placing with the smallest pieces that can be touched. It reports whether even those fit.
func tightest(m ui.Metrics, area image.Rectangle, shape image.Point, size puzzle.Size) (placing, bool) {
	p := placing{area: area, size: size, cell: cellOf(shape, size, m.MinTarget)}
	for p.seat < corner && !p.holds(tightPitch) {
		p.seat++
	}
	return p, p.holds(tightPitch)
}

// place makes the pieces as large as leaves room for them all round the frame, which is in the middle unless that costs too much.
func place(k *ui.Kit, area image.Rectangle, stage, shape image.Point, size puzzle.Size) placing {
	isDrawable := func(p placing) bool { return k.Drawable(p.frame()) == p.frame() }
	longest := min(area.Dx(), area.Dy()) / min(size.Cols, size.Rows)
	best, _ := tightest(k.Metrics, area, shape, size)
	for _, seat := range []seat{middle, side} {
		for short := longest; short >= k.MinTarget; short-- {
			if p := (placing{area: area, size: size, cell: cellOf(shape, size, short), seat: seat}); p.holds(roomyPitch) && isDrawable(p) {
				if seat == middle || 88*p.cell.X > 100*best.cell.X || best.seat > side {
					best = p
				}
				break
			}
		}
	}
	if large, fits := quarter(area, stage, shape, size); fits && large.cell.X > best.cell.X && isDrawable(large) {
		return large
	}
	return best
}

// quarter gives the frame of a few pieces a quarter of the stage. It reports whether they then fit.
// They may lie closer than a cell apart only for a picture of about the stage's shape.
func quarter(area image.Rectangle, stage, shape image.Point, size puzzle.Size) (_ placing, fits bool) {
	const alike = 1.4 // times as long
	if size.Cells() > fewPieces {
		return placing{}, false
	}
	p := placing{area: area, size: size}
	for short := 1; 4*p.cell.X*p.cell.Y*size.Cells() < stage.X*stage.Y; short++ {
		p.cell = cellOf(shape, size, short)
	}
	pitches := []float64{roomyPitch, tightPitch, 1}
	if stretch(shape, puzzle.Size{Cols: stage.X, Rows: stage.Y}) <= math.Log(alike) {
		pitches = append(pitches, .9, .8, rules.LeastPitch)
	}
	for _, p.pitch = range pitches {
		for p.seat = middle; p.seat <= corner; p.seat++ {
			if p.holds(p.pitch) {
				return p, true
			}
		}
	}
	return placing{}, false
}

func (b *board) Compose(page *ui.Page, stage image.Rectangle, numbers game.Numbers) game.Layout {
	m := page.Within(stage)
	area, l := divide(m)
	b.area = page.Flip(area) // but nothing on it is mirrored, so a change of language leaves the pieces as they lie
	p := place(page.Kit, b.area, stage.Size(), game.Shape(m, b.picture), b.size)
	l.Frame = b.add(page, p.frame())
	l.Table = area
	b.waiting = p.waiting(m)
	b.setRoom(p.room())

	b.numerals = game.Numerals{}
	if numbers == game.NumbersOn || b.unreadable { // only numbers make blank pieces playable
		b.numerals = game.NewNumerals(page.Kit, b.Grid)
	}
	l.Numbered = b.numerals.Shown()
	l.Tools = b.tools()
	l.Placed, l.Pieces = len(b.table.Placed()), b.size.Cells()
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
