package player

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"puzzlekiosk/e2e/internal/patch"
	"puzzlekiosk/puzzle"
)

// A pieceView is what a screenshot shows of the tile game or the jigsaw, made from the Card. Pieces
// are named by the cells that they belong in.
type pieceView struct {
	shot   *image.RGBA
	size   puzzle.Size
	board  image.Rectangle
	pieces []patch.Patch
}

// findBoard finds an empty board by the faint picture that the easy level puts on it.
func findBoard(shot *image.RGBA, size puzzle.Size) (board image.Rectangle, err error) {
	cells := largestPatches(shot, size.Cells(), faintTileOf)
	for _, cell := range cells {
		board = board.Union(cell.Bounds)
	}
	for i, cell := range cells {
		if cell.Area < leastArea {
			return board, fmt.Errorf("cell %d of an empty board is missing", i)
		}
		if at, ok := restingCell(cell.Bounds, board, size); !ok || at != i {
			return board, fmt.Errorf("cell %d at %v is out of place on the board at %v", i, cell.Bounds, board)
		}
	}
	return board, nil
}

func readPieces(shot *image.RGBA, size puzzle.Size, board image.Rectangle) pieceView {
	return pieceView{shot, size, board, largestPatches(shot, size.Cells(), tileOf)}
}

func (v pieceView) centre(cell int) image.Point {
	return cellCentre(v.board, v.size, cell%v.size.Cols, cell/v.size.Cols)
}

func (v pieceView) cellSize() image.Point {
	return image.Pt(v.board.Dx()/v.size.Cols, v.board.Dy()/v.size.Rows)
}

// centredOn reports whether a piece is centred on a point.
func (v pieceView) centredOn(piece int, at image.Point) bool {
	p := v.pieces[piece]
	slack := v.cellSize().Div(16)
	return p.Area >= leastArea && middle(p.Bounds).Sub(at).In(image.Rectangle{Min: slack.Mul(-1), Max: slack})
}

// fullSize tells a piece on the board, or under a finger, from the smaller one that the arrows carry.
func (v pieceView) fullSize(piece int) bool {
	return v.pieces[piece].Bounds.Dx() > v.cellSize().X*9/10
}

func (v pieceView) placed(piece int) bool {
	return v.centredOn(piece, v.centre(piece)) && v.fullSize(piece)
}

func (v pieceView) hovers(piece, cell int) bool {
	return v.centredOn(piece, v.centre(cell)) && !v.fullSize(piece)
}

// tray returns the pieces beside the board, in reading order.
func (v pieceView) tray() (pieces []int) {
	for piece, p := range v.pieces {
		if p.Area >= leastArea && !p.Bounds.Overlaps(v.board) {
			pieces = append(pieces, piece)
		}
	}
	slices.SortFunc(pieces, func(a, b int) int { return patch.ReadingOrder(v.pieces[a].Bounds, v.pieces[b].Bounds) })
	return pieces
}

// ringed reports whether the arrows' white ring is round a piece. A neighbour's ring is on one side only.
func (v pieceView) ringed(piece int) bool {
	r := v.pieces[piece].Bounds
	white := func(c color.RGBA) bool { return min(c.R, c.G, c.B) > 200 }
	for _, way := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		edge := middle(r).Add(image.Pt(way.X*r.Dx()/2, way.Y*r.Dy()/2))
		found := false
		for step := range r.Dx() / 3 {
			at := edge.Add(way.Mul(step))
			found = found || white(v.shot.RGBAAt(at.X, at.Y))
		}
		if !found {
			return false
		}
	}
	return true
}
