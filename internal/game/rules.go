package game

import (
	"cmp"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/game/place"
	"puzzlekiosk/internal/game/slide"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// rules is one game's row in the table. Timing, hints, idling, winning and
// recording belong to play, and are the same for all.
type rules struct {
	name  exhibit.Game
	icon  art.Icon
	sound chime.Sound
	// tally is the message that counts a game's moves.
	tally string
	// needsSelect is for a game that uses select itself, so that holding it opens the menu.
	needsSelect bool

	// sizes are those offered unless staff say otherwise. With none, the level decides.
	sizes   []puzzle.Size
	maxSize func(ui.Metrics, exhibit.Picture) puzzle.Size
	// hardest is the last level that makes a board of one size any harder.
	hardest puzzle.Level

	newBoard func(board.Services, board.Deal) board.Board
	newDemo  func(board.Services, board.Deal) board.Demo
}

var table = map[exhibit.Game]*rules{
	exhibit.Slide: {
		name: exhibit.Slide, icon: art.SlideGame, sound: chime.Move, tally: "moves_made",
		sizes:   []puzzle.Size{square(3), square(4), square(5)},
		maxSize: slide.MaxSize, hardest: puzzle.Hard,
		newBoard: slide.New, newDemo: slide.NewDemo,
	},
	exhibit.Place: {
		name: exhibit.Place, icon: art.PlaceGame, sound: chime.Place, tally: "pieces", needsSelect: true,
		maxSize: place.MaxSize, hardest: puzzle.Normal,
		newBoard: place.New, newDemo: place.NewDemo,
	},
}

func square(side int) puzzle.Size { return puzzle.Size{Cols: side, Rows: side} }

// boardSize returns a choice's size for a picture.
func (a *App) boardSize(c choice, picture exhibit.Picture) puzzle.Size {
	a.NotePicture(picture.Key)
	size := cmp.Or(c.size, c.game.name.UsualSize(c.level))
	return FitBoard(a.host.Panel(), a.config.Reach, c.game.name, size, picture).Size
}

// FitBoard returns a picture's board on a panel, with fewer pieces than size where they would be too small to touch.
// Any goroutine may call it.
func FitBoard(panel ui.Panel, reach float64, game exhibit.Game, size puzzle.Size, picture exhibit.Picture) exhibit.Board {
	// Larger text can be turned on in mid-game, so there must be room with it too.
	m := ui.NewMetrics(panel.Size, panel.Inches, reach, largeText)
	most := table[game].maxSize(m, picture)
	size.Cols = max(puzzle.MinSide, min(size.Cols, most.Cols))
	size.Rows = max(puzzle.MinSide, min(size.Rows, most.Rows))
	return exhibit.Board{Size: size, Shape: board.Shape(m, picture)}
}

func (a *App) boardServices() board.Services {
	return board.Services{
		Name: "board", Clock: a.clock, Kit: a.kit, UsingKeys: a.host.Hands.UsingKeys, SteerGap: a.config.SteerGap,
		Invalidate: a.host.Invalidate,
		Start:      func(job board.Job) { a.request(Job(job)) },
	}
}
