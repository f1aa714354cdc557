package game

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
)

// Frame is where on the screen the finished picture lies.
type Frame struct {
	Rect   image.Rectangle
	Radius int // of its corners
}

// Layout is what a board has made of its area, and the room that it leaves for
// what all games have. That room is not yet mirrored, as the Page does so.
type Layout struct {
	Frame
	Numbered bool

	// Label is room for the picture's title and credit, at its bottom.
	Label image.Rectangle
	// Sidebar is room for those, a small copy of the picture and the count of moves.
	Sidebar image.Rectangle
	// Lid is room for the small copy, with the title and credit. A board leaves one of these three.
	Lid image.Rectangle
	// Table is the room that the Lid is enlarged in.
	Table image.Rectangle

	Controls   image.Rectangle
	Cols, Rows int // of controls
	// Placed counts the pieces that are in place, in a game that shows it. Pieces is 0 in any other.
	Placed, Pieces int
	// Tools are the game's own controls. Each one's ID is that of its word.
	Tools []ui.Control
}

// MaxSide is the most of the stage's short side that a picture takes.
func MaxSide(m ui.Metrics) int { return min(m.Stage.Dx(), m.Stage.Dy()) * 85 / 100 }

// Shape returns the proportions of a picture's board. On the smallest panels tiles become slivers sooner.
func Shape(m ui.Metrics, picture exhibit.Picture) image.Point {
	aspect := float64(exhibit.MaxBoardAspect)
	if MaxSide(m.Within(m.Screen)) < 6*m.MinTarget { // not by the stage, so that every screen shows the same part
		aspect = 1.4
	}
	return exhibit.Shorten(picture.Crop.Shape(picture.Size), aspect)
}

// Split divides the stage between a picture of the given proportions, as large
// as can be, and a panel beside or below it.
func Split(m ui.Metrics, shape image.Point) (picture, side image.Rectangle) {
	room := m.Stage.Inset(m.Margin)
	most := MaxSide(m)
	between := m.Margin + m.Gap
	least := ui.Span(2, max(m.MinTarget, m.Ems(4.8)), m.Gap)
	if m.Tall() {
		size := exhibit.Fit(shape, image.Pt(most, min(room.Dy()-between-least, max(most, room.Dy()-between-m.Ems(19*m.Reading)))))
		height := min(room.Dy()-size.Y-between, m.Ems(23*m.Reading))
		// Spare height goes mostly above, which keeps the game low and the controls within reach.
		ui.CutBottom(&room, (room.Dy()-size.Y-between-height)/3, 0)
		side = ui.Centred(ui.CutBottom(&room, height, between), image.Pt(max(most, min(room.Dx(), ui.Span(4, m.Control, m.Gap))), height))
		return ui.Centred(ui.CutBottom(&room, size.Y, 0), size), side
	}
	size := exhibit.Fit(shape, image.Pt(min(room.Dx()-between-least, max(most, room.Dx()-between-m.Ems(18*m.Reading))), most))
	spare := room.Dx() - size.X - between
	width := min(max(least, spare-2*max(0, (room.Dy()-most)/2)), m.Ems(24*m.Reading))
	between += min((spare-width)/3, m.Margin)
	room = ui.Centred(room, image.Pt(size.X+between+width, max(most, min(room.Dy(), ui.Span(4, m.Control, m.Gap)))))
	return ui.Centred(ui.CutLeft(&room, size.X, between), size), room
}
