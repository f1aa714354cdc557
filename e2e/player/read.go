package player

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"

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
	area := 0
	for y := shot.Rect.Min.Y; y < shot.Rect.Max.Y; y++ {
		for x := shot.Rect.Min.X; x < shot.Rect.Max.X; x++ {
			if !image.Pt(x, y).In(board) && tileOf(shot.RGBAAt(x, y), 1) == 1 {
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
		largest = max(largest, p.area)
	}
	if largest < leastArea {
		return nil, errors.New("no tiles on screen")
	}
	var tiles []image.Rectangle
	for i, p := range patches {
		if p.area >= largest/2 { // a hint's mark covers part of a tile
			tiles = append(tiles, p.bounds)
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

// leastArea is the fewest pixels that are more than a speck.
const leastArea = 100

// A patch is a connected region of one tile's colour.
type patch struct {
	bounds image.Rectangle
	area   int
}

// largestPatches returns the largest patch of each tile's colour.
func largestPatches(shot *image.RGBA, count int, match func(c color.RGBA, tiles int) int) []patch {
	screen := shot.Bounds()
	unclaimed := image.NewGray(screen) // each pixel's tile, until a patch takes it
	for y := screen.Min.Y; y < screen.Max.Y; y++ {
		for x := screen.Min.X; x < screen.Max.X; x++ {
			unclaimed.Pix[unclaimed.PixOffset(x, y)] = uint8(match(shot.RGBAAt(x, y), count))
		}
	}
	unclaimed = withoutThreads(unclaimed)
	largest := make([]patch, count)
	for i, tile := range unclaimed.Pix {
		if tile == 0 {
			continue
		}
		start := screen.Min.Add(image.Pt(i%unclaimed.Stride, i/unclaimed.Stride))
		if p := claim(unclaimed, start, tile); p.area > largest[tile-1].area {
			largest[tile-1] = p
		}
	}
	return largest
}

// withoutThreads drops the edge of every region. Where two colours meet their
// blend can be a third's, in a line that would join that tile's patch.
func withoutThreads(tiles *image.Gray) *image.Gray {
	inner, row := image.NewGray(tiles.Rect), tiles.Stride
	for i := row; i < len(tiles.Pix)-row; i++ {
		t, around := tiles.Pix[i], [...]uint8{tiles.Pix[i-1], tiles.Pix[i+1], tiles.Pix[i-row], tiles.Pix[i+row]}
		if around == [...]uint8{t, t, t, t} {
			inner.Pix[i] = t
		}
	}
	return inner
}

// claim erases and measures the patch that holds start.
func claim(unclaimed *image.Gray, start image.Point, tile uint8) patch {
	var p patch
	for queue := []image.Point{start}; len(queue) > 0; {
		at := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if unclaimed.GrayAt(at.X, at.Y).Y != tile {
			continue
		}
		unclaimed.Pix[unclaimed.PixOffset(at.X, at.Y)] = 0
		p.area++
		p.bounds = p.bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
		queue = append(queue, image.Pt(at.X-1, at.Y), image.Pt(at.X+1, at.Y), image.Pt(at.X, at.Y-1), image.Pt(at.X, at.Y+1))
	}
	return p
}
