package staff

import (
	"context"
	"image"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/raster"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

// glanceSide is the long side at which tiles are compared. It gives each patch of the largest board a few pixels.
const glanceSide = 288

// Tiles is how a picture's crop will be cut up. Cells are numbered from 0, row by row.
type Tiles struct {
	// Board is the one that visitors get first.
	Board puzzle.Size
	// Part is what the board shows, in the units of the picture's Size.
	Part image.Rectangle
	// Shortened is whether the crop is too long for a board, so that Part is only its middle.
	Shortened bool
	// Blank are the cells with too little in them to place by eye.
	Blank []int
	// Alike are the groups of cells that cannot be told apart.
	Alike [][]int
}

// Warnings names the tiles by number from 1, as the game does.
func (t Tiles) Warnings() (warnings []phrase.Phrase) {
	if t.Shortened {
		warnings = append(warnings, phrase.New("This is too long and narrow for a puzzle, so only its middle is used."))
	}
	switch len(t.Blank) {
	case 0:
	case 1:
		warnings = append(warnings, phrase.New("Tile %d is nearly blank.", t.Blank[0]+1))
	default:
		others, last := tileNumbers(t.Blank)
		warnings = append(warnings, phrase.New("Tiles %v and %d are nearly blank.", others, last))
	}
	for _, group := range t.Alike {
		others, last := tileNumbers(group)
		warnings = append(warnings, phrase.New("Tiles %v and %d look alike.", others, last))
	}
	return warnings
}

func tileNumbers(cells []int) (others phrase.Phrase, last int) {
	var numbers []int
	for _, cell := range cells {
		numbers = append(numbers, cell+1)
	}
	end := len(numbers) - 1
	return phrase.Join(numbers[:end], ", "), numbers[end]
}

// Tiles judges the crop of a prepared picture. The crop need not have been saved.
func (e *Exhibit) Tiles(ctx context.Context, picture exhibit.Picture) (Tiles, error) {
	board := e.firstBoard(picture)
	size := exhibit.Fit(board.Shape, image.Pt(glanceSide, glanceSide))
	pixels, err := e.library.Preview(ctx, exhibit.View{Key: picture.Key, Crop: picture.Crop, Size: size})
	if err != nil {
		return Tiles{}, err
	}
	return Tiles{
		Board:     board.Size,
		Part:      picture.Crop.Part(image.Rectangle{Max: picture.Size}, board.Shape),
		Shortened: isMuchLonger(picture.Crop.Shape(picture.Size), board.Shape),
		Blank:     raster.BlankPieces(pixels, board.Size),
		Alike:     alikeGroups(raster.Likeness(pixels, board.Size), board.Size.Cells()),
	}, nil
}

// isMuchLonger passes over the sliver that a crop dragged to about the limit loses.
func isMuchLonger(crop, board image.Point) bool {
	return 100*max(crop.X, crop.Y) > 103*max(board.X, board.Y)
}

func alikeGroups(like puzzle.Likeness, cells int) (groups [][]int) {
	for first := range cells {
		var group []int
		for cell := range cells {
			if like.Alike(first, cell) {
				group = append(group, cell)
			}
		}
		if len(group) > 1 && group[0] == first {
			groups = append(groups, group)
		}
	}
	return groups
}

// FirstBoard returns the columns and rows that visitors get for a picture until they choose otherwise. It never waits.
func (e *Exhibit) FirstBoard(picture exhibit.Picture) puzzle.Size { return e.firstBoard(picture).Size }

func (e *Exhibit) firstBoard(picture exhibit.Picture) exhibit.Board {
	current := e.service.Settings()
	// A jigsaw's shapes tell its pieces apart, so a crop is judged by a game that has tiles.
	game := puzzle.Slide
	if i := slices.IndexFunc(current.Games, func(g puzzle.Game) bool { return g != puzzle.Jigsaw }); i >= 0 {
		game = current.Games[i]
	}
	size := game.UsualSize(current.Levels[0])
	if sizes := game.Cuts(current.Sizes); len(sizes) > 0 {
		size = sizes[0].Grid
	}
	if picture.Size == (image.Point{}) { // it is not prepared yet
		return exhibit.Board{Size: size, Shape: image.Pt(1, 1)}
	}
	if e.service.Machine.hardware.FitBoard != nil {
		if board, ok := e.service.Machine.hardware.FitBoard(game, puzzle.GridCut(size), picture); ok {
			return board
		}
	}
	return exhibit.Board{Size: size, Shape: exhibit.Shorten(picture.Crop.Shape(picture.Size), exhibit.MaxBoardAspect)}
}
