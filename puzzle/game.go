package puzzle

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
func (g Game) UsualSize(level Level) Size {
	side := 3
	if g == Place {
		side += int(level)
	}
	return Size{Cols: side, Rows: side}
}
