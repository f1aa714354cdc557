package puzzle

import (
	"fmt"
	"slices"
)

// A jigsaw has between FewestPieces and MostPieces.
const (
	FewestPieces = MinSide * MinSide
	MostPieces   = 400
)

// Cut is how finely a picture is to be cut. The jigsaw goes by Pieces, and finds the grid that suits each picture.
type Cut struct {
	// Grid is zero in a cut that is for the jigsaw alone.
	Grid   Size
	Pieces int
}

// GridCut returns a cut that suits every game.
func GridCut(grid Size) Cut { return Cut{Grid: grid, Pieces: grid.Cells()} }

// IsGrid is false for a cut that is for the jigsaw alone.
func (c Cut) IsGrid() bool { return c.Grid != Size{} }

func (c Cut) String() string {
	if c.IsGrid() {
		return c.Grid.String()
	}
	return fmt.Sprintf("%d pieces", c.Pieces)
}

// Cuts returns those of a list that are for a game. The jigsaw takes the grids only if it has none of its own.
func (g Game) Cuts(listed []Cut) []Cut {
	own := slices.DeleteFunc(slices.Clone(listed), Cut.IsGrid)
	if g == Jigsaw && len(own) > 0 {
		return own
	}
	return slices.DeleteFunc(slices.Clone(listed), func(c Cut) bool { return !c.IsGrid() })
}
