package exhibit

import (
	"image"

	"puzzlekiosk/puzzle"
)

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
