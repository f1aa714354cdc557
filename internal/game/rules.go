package game

import (
	"cmp"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/game/jigsaw"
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
	// byEar is for a game whose board is a board.Audible.
	byEar bool

	// sizes are those offered unless staff say otherwise. With none, the level decides.
	sizes []exhibit.Size
	fit   fitter
	// hasRoom, if set, says whether a stage is large enough for the game to be worth offering.
	hasRoom func(ui.Metrics) bool
	// hardest is the last level that makes a board of one size any harder.
	hardest puzzle.Level

	newBoard func(board.Services, board.Deal) board.Board
	newDemo  func(board.Services, board.Deal) board.Demo
}

// fitter returns the board for a size, or if that is zero for a level, with fewer pieces where they would be too small to touch.
type fitter func(ui.Metrics, exhibit.Picture, exhibit.Size, puzzle.Level) puzzle.Size

var table = map[exhibit.Game]*rules{
	exhibit.Slide: {
		name: exhibit.Slide, icon: art.SlideGame, sound: chime.Move, tally: "moves_made", byEar: true,
		sizes: []exhibit.Size{exhibit.GridSize(square(3)), exhibit.GridSize(square(4)), exhibit.GridSize(square(5))},
		fit:   fitTiles(exhibit.Slide, slide.MaxSize), hardest: puzzle.Hard,
		newBoard: slide.New, newDemo: slide.NewDemo,
	},
	exhibit.Jigsaw: {
		name: exhibit.Jigsaw, icon: art.JigsawGame, sound: chime.Click, tally: "pieces", needsSelect: true,
		fit: jigsaw.Fit, hasRoom: jigsaw.HasRoom, hardest: puzzle.Normal,
		newBoard: jigsaw.New, newDemo: jigsaw.NewDemo,
	},
	exhibit.Place: {
		name: exhibit.Place, icon: art.PlaceGame, sound: chime.Place, tally: "pieces", needsSelect: true, byEar: true,
		fit: fitTiles(exhibit.Place, place.MaxSize), hardest: puzzle.Normal,
		newBoard: place.New, newDemo: place.NewDemo,
	},
}

func square(side int) puzzle.Size { return puzzle.Size{Cols: side, Rows: side} }

func fitTiles(game exhibit.Game, maxSize func(ui.Metrics, exhibit.Picture) puzzle.Size) fitter {
	return func(m ui.Metrics, picture exhibit.Picture, size exhibit.Size, level puzzle.Level) puzzle.Size {
		wanted, most := cmp.Or(size.Grid, game.UsualSize(level)), maxSize(m, picture)
		return puzzle.Size{Cols: max(puzzle.MinSide, min(wanted.Cols, most.Cols)), Rows: max(puzzle.MinSide, min(wanted.Rows, most.Rows))}
	}
}

// fittingMetrics are those that a board is fitted to. Larger text can be turned on in mid-game, so there must be room with it too.
func fittingMetrics(panel ui.Panel, config Config) ui.Metrics {
	m := ui.NewMetrics(panel.Size, panel.Inches, config.Reach, largeText)
	cutRail(&m, len(config.Languages))
	return m
}

// boardMetrics has the stage of one player.
func (a *App) boardMetrics(race bool) ui.Metrics {
	m := fittingMetrics(a.host.Panel(), a.config)
	if race {
		m = m.Shared()
		_, m.Stage = splitSeat(m, seats(m, a.config.FaceToFace)[0])
	}
	return m
}

// boardSize returns a choice's board for a picture.
func (a *App) boardSize(c choice, picture exhibit.Picture) puzzle.Size {
	a.NotePicture(picture.Key)
	return c.game.fit(a.boardMetrics(c.race), picture, c.size, c.level)
}

// FitBoard returns a picture's board on a panel, with fewer pieces than size where they would be too small to touch.
// Any goroutine may call it.
func FitBoard(panel ui.Panel, config Config, game exhibit.Game, size puzzle.Size, picture exhibit.Picture) exhibit.Board {
	m := fittingMetrics(panel, config)
	return exhibit.Board{Size: table[game].fit(m, picture, exhibit.GridSize(size), puzzle.Easy), Shape: board.Shape(m, picture)}
}

func (a *App) boardServices(usingKeys func() bool) board.Services {
	return board.Services{
		Name: "board", Clock: a.clock, Kit: a.kit, UsingKeys: usingKeys, SteerGap: a.config.SteerGap,
		Invalidate: a.host.Invalidate,
		Start:      func(job board.Job) { a.request(Job(job)) },
	}
}
