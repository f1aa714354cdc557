package visit

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/visitor"
	"puzzlekiosk/puzzle"
)

// difficulty is one answer to "How hard?". A zero size leaves that to the game and the level.
type difficulty struct {
	level puzzle.Level
	size  puzzle.Cut
}

var squarePicture = exhibit.Picture{Size: image.Pt(1, 1)}

// firstSize is the one that a game starts on.
func (a *App) firstSize(game *rules) puzzle.Cut {
	if sizes := a.sizes(game); len(sizes) > 0 {
		return sizes[0]
	}
	return puzzle.Cut{}
}

// sizes returns those that a game is offered in.
func (a *App) sizes(game *rules) []puzzle.Cut {
	if sizes := game.name.Cuts(a.config.Sizes); len(sizes) > 0 {
		return sizes
	}
	return game.sizes
}

// ladder makes one rising scale of a game's levels and sizes. The first size has every level, and each
// other size the level that is nearest to it. A size that this screen makes like the one before is left out.
func (a *App) ladder(c choice) (rungs []difficulty) {
	levels, first := slices.Sorted(slices.Values(a.config.Levels)), a.firstSize(c.game)
	if a.goesByPieces(c.game) {
		return a.pieceLadder(c, levels)
	}
	for _, level := range levels {
		rungs = append(rungs, difficulty{level, first})
	}
	boardOf := func(size puzzle.Cut) puzzle.Size {
		c.size = size
		return a.boardSize(c, squarePicture)
	}
	boards := []puzzle.Size{boardOf(first)}
	for _, size := range a.sizes(c.game) {
		if slices.Contains(boards, boardOf(size)) {
			continue
		}
		boards = append(boards, boardOf(size))
		if size.Pieces < first.Pieces {
			rungs = append(rungs, difficulty{levels[0], size})
		} else {
			rungs = append(rungs, difficulty{levels[len(levels)-1], size})
		}
	}
	slices.SortStableFunc(rungs, func(x, y difficulty) int { return cmp.Compare(x.size.Pieces, y.size.Pieces) })
	return rungs
}

// goesByPieces is true of a jigsaw whose levels decide how many it has.
func (a *App) goesByPieces(game *rules) bool {
	return game.name == puzzle.Jigsaw && len(a.sizes(game)) == 0
}

// pieceLadder leaves out a level that has no more pieces than the one before, and puts a rung between two that are far apart.
func (a *App) pieceLadder(c choice, levels []puzzle.Level) (rungs []difficulty) {
	const widestStep = 3 // times as many pieces
	before := 0
	for i, level := range levels {
		c.difficulty = difficulty{level: level}
		pieces := a.boardSize(c, a.typicalPicture()).Cells()
		if i > 0 && level == levels[i-1]+1 && pieces > widestStep*before {
			rungs = append(rungs, difficulty{puzzle.Normal, puzzle.Cut{Pieces: int(math.Sqrt(float64(before * pieces)))}})
		}
		if pieces > before {
			rungs = append(rungs, c.difficulty)
		}
		before = pieces
	}
	return rungs
}

// typicalPicture is the one that a jigsaw's pieces are counted for before any has been chosen.
func (a *App) typicalPicture() exhibit.Picture {
	sample := slices.Clone(a.pictures[:min(len(a.pictures), shapesSampled)])
	slices.SortStableFunc(sample, func(p, q exhibit.Picture) int { return cmp.Compare(jigsawAspect(p), jigsawAspect(q)) })
	return sample[len(sample)/2]
}

const shapesSampled = 25

func jigsawAspect(p exhibit.Picture) float64 {
	shape := table[puzzle.Jigsaw].framed(p).Crop.Shape(p.Size)
	return float64(shape.X) / float64(shape.Y)
}

// difficultyControls has one for each rung. It goes by its level's name, or else by its size.
func (a *App) difficultyControls() (controls []ui.Control) {
	c := &a.visit.choice
	for _, rung := range a.ladder(*c) {
		control := ui.Control{Look: ui.ChosenIf(rung == c.difficulty), Do: func() { c.difficulty = rung }}
		switch {
		case a.goesByPieces(c.game):
			control.ID, control.Icon, control.Word = rung.level.String(), art.JigsawGame, a.sizeWord(choice{game: c.game, difficulty: rung, race: c.race})
			if rung.size.Pieces > 0 {
				control.ID = rung.size.String()
			}
		case rung.size == a.firstSize(c.game) && len(a.config.Levels) > 1:
			control.ID, control.Icon, control.Word = rung.level.String(), levelIcon(rung.level), a.say.Say(rung.level.String())
		default:
			control.ID, control.Icon, control.Word = rung.size.String(), art.GridLines, a.sizeWord(choice{game: c.game, difficulty: rung, race: c.race})
		}
		controls = append(controls, control)
	}
	return controls
}

func (a *App) sizeWord(c choice) string {
	if c.game.name != puzzle.Jigsaw {
		size := a.boardSize(c, squarePicture)
		return fmt.Sprintf("%d × %d", size.Cols, size.Rows)
	}
	typical := a.typicalPicture()
	pieces := a.say.Count("pieces", a.boardSize(c, typical).Cells())
	if slices.ContainsFunc(a.pictures, func(p exhibit.Picture) bool { return jigsawAspect(p) != jigsawAspect(typical) }) {
		return a.say.Fill("about_pieces", visitor.Values{"Pieces": pieces})
	}
	return pieces
}

func levelIcon(level puzzle.Level) art.Icon { return art.OneStar + art.Icon(level) }

// harder returns the next rung that really is a harder game than one that has been played.
func (a *App) harder(p *play) (choice, bool) {
	next, rungs := p.choice, a.ladder(p.choice)
	for _, rung := range rungs[slices.Index(rungs, p.choice.difficulty)+1:] {
		next.difficulty = rung
		levelTells := rung.level > p.choice.level && p.choice.level < p.choice.game.hardest
		if cells := a.boardSize(next, p.picture).Cells(); cells > p.size.Cells() || cells == p.size.Cells() && levelTells {
			return next, true
		}
	}
	return next, false
}
