package player

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"

	"puzzlekiosk/e2e/internal/patch"
	"puzzlekiosk/puzzle"
)

// View is what a screenshot shows of a game played with the Card.
type View struct {
	Board puzzle.Board
	// Whole says that the last tile has filled the gap, as it does on a win.
	Whole bool
	// Preview says that the small picture is beside the board. A game has it, and
	// the invitation and the reward do not.
	Preview bool
	// Bounds is where the board is, in pixels.
	Bounds image.Rectangle
}

// Centre returns the middle of a cell.
func (v View) Centre(cell int) image.Point {
	size := v.Board.Size()
	return cellCentre(v.Bounds, size, cell%size.Cols, cell/size.Cols)
}

func cellCentre(board image.Rectangle, size puzzle.Size, col, row int) image.Point {
	return board.Min.Add(image.Pt(board.Dx()*(2*col+1)/(2*size.Cols), board.Dy()*(2*row+1)/(2*size.Rows)))
}

// Read finds the board in an upright screenshot, knowing nothing of the layout
// around it. It fails unless every tile is at rest in a cell.
func Read(shot *image.RGBA, size puzzle.Size) (View, error) {
	tiles, err := findTiles(shot, size.Cells())
	if err != nil {
		return View{}, err
	}
	view := View{Whole: len(tiles) == size.Cells()}
	for _, tile := range tiles {
		view.Bounds = view.Bounds.Union(tile)
	}
	view.Preview = hasPreview(shot, view.Bounds)
	cells := make([]int, size.Cells())
	for i, tile := range tiles {
		cell, ok := restingCell(tile, view.Bounds, size)
		if !ok {
			return View{}, fmt.Errorf("tile %d at %v fills no cell of the board at %v", i+1, tile, view.Bounds)
		}
		cells[cell] = (i + 1) % size.Cells() // the last tile stands where the gap is
	}
	view.Board, err = puzzle.ParseBoard(notation(cells, size.Cols))
	return view, err
}

// hasPreview looks for the first tile's colour anywhere but on the board.
func hasPreview(shot *image.RGBA, board image.Rectangle) bool {
	board = board.Inset(-board.Dx() / 20) // a tile's lit edge can pass for another colour
	firstTile := patch.Label(shot, func(c color.RGBA) int { return tileOf(c, 1) })
	area := 0
	for y := shot.Rect.Min.Y; y < shot.Rect.Max.Y; y++ {
		for x := shot.Rect.Min.X; x < shot.Rect.Max.X; x++ {
			if firstTile.GrayAt(x, y).Y == 1 && !image.Pt(x, y).In(board) {
				area++
			}
		}
	}
	return area >= leastArea
}

// findTiles returns the outline of each tile in order, the last only if it is
// on the board. Smaller patches of the same colours, such as the preview of
// the finished picture, are passed over.
func findTiles(shot *image.RGBA, count int) ([]image.Rectangle, error) {
	patches := largestPatches(shot, count, tileOf)
	largest := 0
	for _, p := range patches {
		largest = max(largest, p.Area)
	}
	if largest < leastArea {
		return nil, errors.New("no tiles on screen")
	}
	var tiles []image.Rectangle
	for i, p := range patches {
		if p.Area >= largest/2 { // a hint's mark covers part of a tile
			tiles = append(tiles, p.Bounds)
		} else if i < count-1 {
			return nil, fmt.Errorf("tile %d is missing", i+1)
		}
	}
	// With the board hidden, the preview must not be taken for a won game.
	screen := shot.Bounds()
	if short := min(screen.Dx(), screen.Dy()); largest*count < short*short/5 {
		return nil, errors.New("the tiles on screen are too small to be the board")
	}
	return tiles, nil
}

// restingCell returns the cell that a tile covers, give or take its margins.
func restingCell(tile, board image.Rectangle, size puzzle.Size) (int, bool) {
	w, h := board.Dx()/size.Cols, board.Dy()/size.Rows
	centre := middle(tile)
	col := (centre.X - board.Min.X) * size.Cols / board.Dx()
	row := (centre.Y - board.Min.Y) * size.Rows / board.Dy()
	centred := centre.Sub(cellCentre(board, size, col, row)).In(image.Rect(-w/16, -h/16, w/16+1, h/16+1))
	return row*size.Cols + col, centred && tile.Dx() > w*3/4 && tile.Dy() > h*3/4
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

func notation(cells []int, cols int) string {
	var text strings.Builder
	for i, tile := range cells {
		if i > 0 && i%cols == 0 {
			text.WriteByte('/')
		} else if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(strconv.Itoa(tile))
	}
	return text.String()
}

// leastArea is the fewest pixels that count as a patch rather than noise.
const leastArea = 100

// largestPatches returns the largest patch of each tile's colour.
func largestPatches(shot *image.RGBA, count int, match func(c color.RGBA, tiles int) int) []patch.Patch {
	tiles := patch.Label(shot, func(c color.RGBA) int { return match(c, count) })
	largest := make([]patch.Patch, count)
	for _, p := range patch.Find(erode(tiles)) {
		if p.Area > largest[p.Label-1].Area {
			largest[p.Label-1] = p
		}
	}
	return largest
}

// erode removes the edge pixels of every region. Where two tiles meet, their blend
// can match a third tile's colour, and that thin line would join the third's patch.
func erode(tiles *image.Gray) *image.Gray {
	inner := image.NewGray(tiles.Rect)
	row := tiles.Stride
	for i := row; i < len(tiles.Pix)-row; i++ {
		t := tiles.Pix[i]
		around := [...]uint8{tiles.Pix[i-1], tiles.Pix[i+1], tiles.Pix[i-row], tiles.Pix[i+row]}
		if around == [...]uint8{t, t, t, t} {
			inner.Pix[i] = t
		}
	}
	return inner
}
