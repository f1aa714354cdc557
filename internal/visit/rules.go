package visit

import (
	"cmp"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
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
	name  puzzle.Game
	icon  art.Icon
	sound chime.Sound
	// tally is the message that counts a game's moves.
	tally string
	// needsSelect is for a game that uses select itself, so that holding it opens the menu.
	needsSelect bool
	// byEar is for a game whose board is a game.Audible.
	byEar bool

	// takesWhole is for a game that uses all of a picture that has no crop.
	takesWhole bool
	// sizes are those offered unless staff say otherwise. With none, the level decides.
	sizes []puzzle.Cut
	fit   fitter
	// hasRoom, if set, says whether a stage is large enough for the game to be worth offering.
	hasRoom func(ui.Metrics) bool
	// hardest is the last level that makes a board of one size any harder.
	hardest puzzle.Level

	newBoard func(game.Services, game.Deal) game.Board
	newDemo  func(game.Services, game.Deal) game.Demo
}

// fitter returns the board for a size, or if that is zero for a level, with fewer pieces where they would be too small to touch.
type fitter func(ui.Metrics, exhibit.Picture, puzzle.Cut, puzzle.Level) puzzle.Size

var table = map[puzzle.Game]*rules{
	puzzle.Slide: {
		name: puzzle.Slide, icon: art.SlideGame, sound: chime.Move, tally: "moves_made", byEar: true,
		sizes: []puzzle.Cut{puzzle.GridCut(square(3)), puzzle.GridCut(square(4)), puzzle.GridCut(square(5))},
		fit:   fitTiles(puzzle.Slide, slide.MaxSize), hardest: puzzle.Hard,
		newBoard: slide.New, newDemo: slide.NewDemo,
	},
	puzzle.Jigsaw: {
		name: puzzle.Jigsaw, icon: art.JigsawGame, sound: chime.Click, tally: "pieces", needsSelect: true, takesWhole: true,
		fit: jigsaw.Fit, hasRoom: jigsaw.HasRoom, hardest: puzzle.Normal,
		newBoard: jigsaw.New, newDemo: jigsaw.NewDemo,
	},
	puzzle.Place: {
		name: puzzle.Place, icon: art.PlaceGame, sound: chime.Place, tally: "pieces", needsSelect: true, byEar: true,
		fit: fitTiles(puzzle.Place, place.MaxSize), hardest: puzzle.Normal,
		newBoard: place.New, newDemo: place.NewDemo,
	},
}

// framed returns a picture with the crop that the game uses.
func (r *rules) framed(picture exhibit.Picture) exhibit.Picture {
	if r.takesWhole && picture.Crop == exhibit.Unset {
		picture.Crop = exhibit.Whole
	}
	return picture
}

func square(side int) puzzle.Size { return puzzle.Size{Cols: side, Rows: side} }

func fitTiles(name puzzle.Game, maxSize func(ui.Metrics, exhibit.Picture) puzzle.Size) fitter {
	return func(m ui.Metrics, picture exhibit.Picture, size puzzle.Cut, level puzzle.Level) puzzle.Size {
		wanted, most := cmp.Or(size.Grid, name.UsualSize(level)), maxSize(m, picture)
		return puzzle.Size{Cols: max(puzzle.MinSide, min(wanted.Cols, most.Cols)), Rows: max(puzzle.MinSide, min(wanted.Rows, most.Rows))}
	}
}

// fittingMetrics are those that a board is fitted to. Larger text can be turned on in mid-game, so there must be room with it too.
func fittingMetrics(panel ui.Panel, config Config) ui.Metrics {
	return ui.NewMetrics(panel.Size, panel.Inches, config.Reach, largeText)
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
	return c.game.fit(a.boardMetrics(c.race), c.game.framed(picture), c.size, c.level)
}

// FitBoard returns a picture's board on a panel, with fewer pieces than size where they would be too small to touch.
// Any goroutine may call it.
func FitBoard(panel ui.Panel, config Config, kind puzzle.Game, size puzzle.Cut, picture exhibit.Picture) exhibit.Board {
	m, framed := fittingMetrics(panel, config), table[kind].framed(picture)
	return exhibit.Board{Size: table[kind].fit(m, framed, size, puzzle.Easy), Shape: game.Shape(m, framed)}
}

func (a *App) boardServices(usingKeys func() bool) game.Services {
	return game.Services{
		Name: "board", Clock: a.clock, Kit: a.kit, UsingKeys: usingKeys, SteerGap: a.config.SteerGap,
		Invalidate: a.host.Invalidate,
		Start:      func(job game.Job) { a.request(Job(job)) },
	}
}
