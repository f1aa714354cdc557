package exhibit

import (
	"fmt"
	"slices"

	"puzzlekiosk/puzzle"
)

// A jigsaw has between FewestPieces and MostPieces.
const (
	FewestPieces = puzzle.MinSide * puzzle.MinSide
	MostPieces   = 400
)

// Size is how finely a picture is to be cut. The jigsaw goes by Pieces, and finds the grid that suits each picture.
type Size struct {
	// Grid is zero in a size that is for the jigsaw alone.
	Grid   puzzle.Size
	Pieces int
}

// GridSize returns a size that suits every game.
func GridSize(grid puzzle.Size) Size { return Size{Grid: grid, Pieces: grid.Cells()} }

// IsGrid is false for a size that is for the jigsaw alone.
func (s Size) IsGrid() bool { return s.Grid != puzzle.Size{} }

func (s Size) String() string {
	if s.IsGrid() {
		return s.Grid.String()
	}
	return fmt.Sprintf("%d pieces", s.Pieces)
}

// Sizes returns those of a list that are for a game. The jigsaw takes the grids only if it has none of its own.
func (g Game) Sizes(listed []Size) []Size {
	own := slices.DeleteFunc(slices.Clone(listed), Size.IsGrid)
	if g == Jigsaw && len(own) > 0 {
		return own
	}
	return slices.DeleteFunc(slices.Clone(listed), func(s Size) bool { return !s.IsGrid() })
}
