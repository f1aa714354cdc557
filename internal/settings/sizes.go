package settings

import (
	"regexp"
	"slices"
	"strconv"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/puzzle"
)

var (
	piecesPattern = regexp.MustCompile(`^(?i)(\d+)[\s\pZ]*pieces?$`)
	gridPattern   = regexp.MustCompile(`^(?i)(\d{1,3})\s*[x×]\s*(\d{1,3})$`)
)

// sizesField reads a grid that is too large for the other games only where none of them is offered.
func sizesField() field {
	place := func(s *Settings) *[]exhibit.Size { return &s.Sizes }
	f := list(place, size, 0)
	forAnyGame, forJigsaw := f.set, list(place, jigsawSize, 0).set
	f.set = func(s *Settings, text string) error {
		if slices.Equal(s.Games, []exhibit.Game{exhibit.Jigsaw}) {
			return forJigsaw(s, text)
		}
		return forAnyGame(s, text)
	}
	return f
}

func size(text string) (exhibit.Size, error) {
	if match := piecesPattern.FindStringSubmatch(text); match != nil {
		pieces, _ := strconv.Atoi(match[1]) // too many digits give the largest number
		return inPieces(text, pieces)
	}
	grid, err := puzzle.ParseSize(text)
	if err != nil {
		return exhibit.Size{}, phrase.Errorf(`%w; a jigsaw can also be given as "150 pieces"`, err)
	}
	return exhibit.GridSize(grid), nil
}

func jigsawSize(text string) (exhibit.Size, error) {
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

func inPieces(text string, pieces int) (exhibit.Size, error) {
	if pieces < exhibit.FewestPieces || pieces > exhibit.MostPieces {
		return exhibit.Size{}, phrase.Errorf("%q is not from %d to %d pieces", suggest.Clip(text), exhibit.FewestPieces, exhibit.MostPieces)
	}
	return exhibit.Size{Pieces: pieces}, nil
}
