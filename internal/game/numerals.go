package game

import (
	"image"
	"strconv"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

// Numbers says whether pieces carry their numbers.
type Numbers uint8

// A board that cannot be finished without numbers shows them even with NumbersOff.
const (
	NumbersIfNeeded Numbers = iota
	NumbersOn
	NumbersOff
)

// Numerals draws pieces' numbers, each on a dark disc. The zero value draws nothing.
type Numerals struct {
	kit    *ui.Kit
	digits []text.Block
}

// NewNumerals sets a number for each cell of a grid.
func NewNumerals(k *ui.Kit, grid ui.Grid) Numerals {
	style := text.Style{Font: text.Bold, Size: min(k.Ems(1.25), min(grid.Cell.X, grid.Cell.Y)/4), Width: grid.Cell.X}
	n := Numerals{kit: k, digits: make([]text.Block, grid.Cols*grid.Rows)}
	for piece := range n.digits {
		n.digits[piece] = k.Type.Set(strconv.Itoa(piece+1), style)
	}
	return n
}

// Shown reports whether it draws anything.
func (n Numerals) Shown() bool { return n.digits != nil }

// DrawAt draws a piece's number with its top left corner at a point.
func (n Numerals) DrawAt(s *scene.Scene, piece int, at image.Point) {
	if n.Shown() {
		n.draw(s, piece, image.Rectangle{Max: n.discSize(piece)}.Add(at))
	}
}

// DrawCentred draws a piece's number in the middle of r.
func (n Numerals) DrawCentred(s *scene.Scene, piece int, r image.Rectangle) {
	if n.Shown() {
		n.draw(s, piece, ui.Centred(r, n.discSize(piece)))
	}
}

func (n Numerals) discSize(piece int) image.Point {
	digits := n.digits[piece].Size
	side := digits.Y * 6 / 5
	return image.Pt(max(side, digits.X+side/4), side)
}

func (n Numerals) draw(s *scene.Scene, piece int, disc image.Rectangle) {
	digits := n.digits[piece]
	n.kit.Box(s, disc, disc.Dy(), ui.Fade(ui.Black, .78))
	ui.PutText(s, digits, ui.Centred(disc, digits.Size).Min, ui.White)
}
