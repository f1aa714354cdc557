package player

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"puzzlekiosk/puzzle"
)

// A table is what a screenshot shows of a jigsaw made from the Card. Pieces
// are named by the cells that they belong in.
type table struct {
	shot   *image.RGBA
	size   puzzle.Size
	board  image.Rectangle
	pieces []patch
}

// findBoard finds an empty board by the faint picture that the easy level puts on it.
func findBoard(shot *image.RGBA, size puzzle.Size) (board image.Rectangle, err error) {
	cells := largestPatches(shot, size.Cells(), faintTileOf)
	for _, cell := range cells {
		board = board.Union(cell.bounds)
	}
	for i, cell := range cells {
		if cell.area < leastArea {
			return board, fmt.Errorf("cell %d of an empty board is missing", i)
		}
		if at, ok := restingCell(cell.bounds, board, size); !ok || at != i {
			return board, fmt.Errorf("cell %d at %v is out of place on the board at %v", i, cell.bounds, board)
		}
	}
	return board, nil
}

func readTable(shot *image.RGBA, size puzzle.Size, board image.Rectangle) table {
	return table{shot, size, board, largestPatches(shot, size.Cells(), tileOf)}
}

func (t table) centre(cell int) image.Point {
	return cellCentre(t.board, t.size, cell%t.size.Cols, cell/t.size.Cols)
}

func (t table) cellSize() image.Point {
	return image.Pt(t.board.Dx()/t.size.Cols, t.board.Dy()/t.size.Rows)
}

// lies reports whether a piece is centred on a point.
func (t table) lies(piece int, at image.Point) bool {
	p, slack := t.pieces[piece], t.cellSize().Div(16)
	return p.area >= leastArea && middle(p.bounds).Sub(at).In(image.Rectangle{Min: slack.Mul(-1), Max: slack})
}

// fullSize tells a piece on the board, or under a finger, from the smaller one that the arrows carry.
func (t table) fullSize(piece int) bool { return t.pieces[piece].bounds.Dx() > t.cellSize().X*9/10 }

func (t table) placed(piece int) bool { return t.lies(piece, t.centre(piece)) && t.fullSize(piece) }

func (t table) hovers(piece, cell int) bool {
	return t.lies(piece, t.centre(cell)) && !t.fullSize(piece)
}

// tray returns the pieces beside the board, in reading order.
func (t table) tray() (pieces []int) {
	for piece, p := range t.pieces {
		if p.area >= leastArea && !p.bounds.Overlaps(t.board) {
			pieces = append(pieces, piece)
		}
	}
	slices.SortFunc(pieces, func(a, b int) int {
		p, q := t.pieces[a].bounds, t.pieces[b].bounds
		if p.Min.Y < q.Max.Y && q.Min.Y < p.Max.Y {
			return p.Min.X - q.Min.X
		}
		return p.Min.Y - q.Min.Y
	})
	return pieces
}

// ringed reports whether the arrows' white ring is round a piece. A neighbour's ring is on one side only.
func (t table) ringed(piece int) bool {
	r := t.pieces[piece].bounds
	white := func(c color.RGBA) bool { return min(c.R, c.G, c.B) > 200 }
	for _, way := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		edge, found := middle(r).Add(image.Pt(way.X*r.Dx()/2, way.Y*r.Dy()/2)), false
		for step := range r.Dx() / 3 {
			at := edge.Add(way.Mul(step))
			found = found || white(t.shot.RGBAAt(at.X, at.Y))
		}
		if !found {
			return false
		}
	}
	return true
}
