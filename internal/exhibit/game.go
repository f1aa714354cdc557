package exhibit

import (
	"image"

	"puzzlekiosk/puzzle"
)

// Game names one of the puzzles.
type Game string

// The games.
const (
	Slide  Game = "slide"
	Place  Game = "place"
	Jigsaw Game = "jigsaw"
)

// Games lists every game, in the order that they are offered.
func Games() []Game { return []Game{Slide, Jigsaw, Place} }

// UsualSize returns a tile game's board at a level, unless staff or the visitor choose another.
func (g Game) UsualSize(level puzzle.Level) puzzle.Size {
	side := 3
	if g == Place {
		side += int(level)
	}
	return puzzle.Size{Cols: side, Rows: side}
}

// MaxBoardAspect is how many times longer than wide a board may be. Past that, tiles would be slivers.
const MaxBoardAspect = 2

// Board is how a picture is cut for a game.
type Board struct {
	Size puzzle.Size
	// Shape gives the proportions of the whole board.
	Shape image.Point
}

// Shorten returns a shape whose long side is at most aspect times its short one.
func Shorten(shape image.Point, aspect float64) image.Point {
	longest := int(aspect * float64(min(shape.X, shape.Y)))
	return image.Pt(min(shape.X, longest), min(shape.Y, longest))
}
