package settings

import (
	"regexp"
	"slices"
	"strconv"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

var (
	piecesPattern = regexp.MustCompile(`^(?i)(\d+)[\s\pZ]*pieces?$`)
	gridPattern   = regexp.MustCompile(`^(?i)(\d{1,3})\s*[x×]\s*(\d{1,3})$`)
)

// sizesField reads a grid that is too large for the other games only where none of them is offered.
func sizesField() field {
	place := func(s *Settings) *[]puzzle.Cut { return &s.Sizes }
	f := list(place, size, 0)
	forAnyGame, forJigsaw := f.set, list(place, jigsawSize, 0).set
	f.set = func(s *Settings, text string) error {
		if slices.Equal(s.Games, []puzzle.Game{puzzle.Jigsaw}) {
			return forJigsaw(s, text)
		}
		return forAnyGame(s, text)
	}
	return f
}

func size(text string) (puzzle.Cut, error) {
	if match := piecesPattern.FindStringSubmatch(text); match != nil {
		pieces, _ := strconv.Atoi(match[1]) // too many digits give the largest number
		return inPieces(text, pieces)
	}
	grid, err := puzzle.ParseSize(text)
	if err != nil {
		return puzzle.Cut{}, phrase.Errorf(`%w; a jigsaw can also be given as "150 pieces"`, err)
	}
	return puzzle.GridCut(grid), nil
}

func jigsawSize(text string) (puzzle.Cut, error) {
	match := gridPattern.FindStringSubmatch(text)
	if match == nil {
		return size(text)
	}
	cols, _ := strconv.Atoi(match[1])
	rows, _ := strconv.Atoi(match[2])
	if max(cols, rows) <= puzzle.MaxSide {
		return size(text)
	}
	return inPieces(text, cols*rows)
}

func inPieces(text string, pieces int) (puzzle.Cut, error) {
	if pieces < puzzle.FewestPieces || pieces > puzzle.MostPieces {
		return puzzle.Cut{}, phrase.Errorf("%q is not from %d to %d pieces", suggest.Clip(text), puzzle.FewestPieces, puzzle.MostPieces)
	}
	return puzzle.Cut{Pieces: pieces}, nil
}
