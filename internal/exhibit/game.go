package exhibit

// Game names one of the puzzles.
type Game string

// The games.
const (
	Slide Game = "slide"
	Place Game = "place"
)

// Games lists every game, in the order that they are offered.
func Games() []Game { return []Game{Slide, Place} }
