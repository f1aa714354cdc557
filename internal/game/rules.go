package game

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// rules is one game's row in the table. Timing, hints, idling, winning and
// recording are play's, and the same for all.
type rules struct {
	name  exhibit.Game
	icon  art.Icon
	sound chime.Sound
	// needsSelect is for a game that uses select itself, so that holding it opens the menu.
	needsSelect bool
	// sizes are those offered unless staff say otherwise. With none, usual decides.
	sizes []puzzle.Size
	usual func(puzzle.Level) puzzle.Size
	// hardest is the last level that makes a board of one size any harder.
	hardest puzzle.Level
	// room returns the largest board that a stage has room for.
	room func(m ui.Metrics, shape image.Point) image.Point
	deal func(*App, puzzle.Size, puzzle.Level) board
	// tally is the message that counts a game's moves.
	tally string
}

func square(side int) puzzle.Size { return puzzle.Size{Cols: side, Rows: side} }

func rulesOf(name exhibit.Game) *rules { return table[name] }

var table = map[exhibit.Game]*rules{
	exhibit.Slide: {
		name: exhibit.Slide, icon: art.SlideGame, sound: chime.Move, tally: "moves_made",
		sizes: []puzzle.Size{square(3), square(4), square(5)},
		usual: func(puzzle.Level) puzzle.Size { return square(3) },
		room:  slideRoom, deal: newSlide, hardest: puzzle.Hard,
	},
	exhibit.Place: {
		name: exhibit.Place, icon: art.PlaceGame, sound: chime.Place, tally: "pieces", needsSelect: true,
		usual: func(level puzzle.Level) puzzle.Size { return square(3 + int(level)) },
		room:  placeRoom, deal: newPlace, hardest: puzzle.Normal,
	},
}

// board is a game in progress, and its part of the screen.
type board interface {
	compose(*ui.Page, *play)
	handle(input.Event)
	draw(*scene.Scene)
	pieces() *tileset
	// letGo drops whatever is held, and reports whether anything was.
	letGo() bool

	moves() int
	solved() bool
	// fewest returns the least moves that the deal needed, or 0 if that is not proved or means nothing.
	fewest() int
	// undo takes back so many of the player's actions, and reports whether there was one.
	undo(actions int) bool

	// think starts working out a good next move. advise returns it, or false until it is known, and follow makes it.
	think()
	advise() (advice, bool)
	follow()
}

// advice is a move as it is shown.
type advice struct {
	piece    int // by its home cell
	from, to image.Rectangle
	arrow    art.Icon // the key that makes or starts it
	left     int      // moves to the end, this one included
}

// sized returns a choice's board for a picture, with fewer pieces where they would be too small to touch.
func (a *App) sized(c choice, picture exhibit.Picture) puzzle.Size {
	a.InHand(picture.Key)
	size := c.size
	if size.Cells() == 0 {
		size = c.game.usual(c.level)
	}
	// Larger text can be turned on in mid-game, so there must be room with it too.
	m := ui.NewMetrics(a.panel.Size, a.panel.Inches, a.config.Reach, largeText)
	most := c.game.room(m, shapeOf(m, picture)).Div(m.MinTarget)
	return puzzle.Size{Cols: max(puzzle.MinSide, min(size.Cols, most.X)), Rows: max(puzzle.MinSide, min(size.Rows, most.Y))}
}

// shapeOf returns the proportions of a picture's board. Past two to one
// tiles would be slivers, and on the smallest panels that comes sooner.
func shapeOf(m ui.Metrics, picture exhibit.Picture) image.Point {
	shape, tenths := picture.Crop.Shape(picture.Size), 20
	if heroSide(m) < 6*m.MinTarget {
		tenths = 14
	}
	return image.Pt(min(shape.X, shape.Y*tenths/10), min(shape.Y, shape.X*tenths/10))
}
