package ui

import "image"

// CutTop takes a strip off a rectangle, with a gap after it, and returns the strip.
func CutTop(r *image.Rectangle, height, gap int) image.Rectangle {
	strip := *r
	strip.Max.Y = min(r.Min.Y+height, r.Max.Y)
	r.Min.Y = min(strip.Max.Y+gap, r.Max.Y)
	return strip
}

// CutBottom is CutTop for the bottom.
func CutBottom(r *image.Rectangle, height, gap int) image.Rectangle {
	strip := *r
	strip.Min.Y = max(r.Max.Y-height, r.Min.Y)
	r.Max.Y = max(strip.Min.Y-gap, r.Min.Y)
	return strip
}

// CutLeft is CutTop for the left.
func CutLeft(r *image.Rectangle, width, gap int) image.Rectangle {
	strip := *r
	strip.Max.X = min(r.Min.X+width, r.Max.X)
	r.Min.X = min(strip.Max.X+gap, r.Max.X)
	return strip
}

// CutRight is CutTop for the right.
func CutRight(r *image.Rectangle, width, gap int) image.Rectangle {
	strip := *r
	strip.Min.X = max(r.Max.X-width, r.Min.X)
	r.Max.X = max(strip.Min.X-gap, r.Min.X)
	return strip
}

// Middle returns a rectangle's centre.
func Middle(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }

// Centred returns a rectangle of the given size in the middle of r.
func Centred(r image.Rectangle, size image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(r.Min.Add(r.Size().Sub(size).Div(2)))
}

// Square returns the size with two equal sides.
func Square(side int) image.Point { return image.Pt(side, side) }

// Grid is a rectangle divided into equal cells, numbered along the rows.
type Grid struct {
	Origin, Cell    image.Point
	Cols, Rows, Gap int
}

// NewGrid divides r. Pixels left over go round the outside.
func NewGrid(r image.Rectangle, cols, rows, gap int) Grid {
	cols, rows = max(1, cols), max(1, rows)
	g := Grid{Cols: cols, Rows: rows, Gap: gap}
	g.Cell = image.Pt(max(1, (r.Dx()+gap)/cols-gap), max(1, (r.Dy()+gap)/rows-gap))
	g.Origin = Centred(r, g.Bounds().Size()).Min
	return g
}

// Fitting returns how many cells of a length fit into room, with gaps between them.
func Fitting(room, length, gap int) int { return max(0, (room+gap)/(length+gap)) }

// Rows returns how many rows n things take, at so many to a row.
func Rows(n, cols int) int { return (n + cols - 1) / max(1, cols) }

// Share returns the i-th of n columns that fill r exactly, with gaps between them.
func Share(r image.Rectangle, i, n, gap int) image.Rectangle {
	left, width := r.Min.X, r.Dx()+gap
	r.Min.X, r.Max.X = left+width*i/n, left+width*(i+1)/n-gap
	return r
}

// Span returns the length of n cells with gaps between them.
func Span(n, length, gap int) int { return max(0, n*(length+gap)-gap) }

// Bounds returns the rectangle round all the cells.
func (g Grid) Bounds() image.Rectangle {
	return image.Rect(0, 0, Span(g.Cols, g.Cell.X, g.Gap), Span(g.Rows, g.Cell.Y, g.Gap)).Add(g.Origin)
}

// At returns a cell's rectangle.
func (g Grid) At(cell int) image.Rectangle {
	at := image.Pt(cell%g.Cols*(g.Cell.X+g.Gap), cell/g.Cols*(g.Cell.Y+g.Gap))
	return image.Rectangle{Max: g.Cell}.Add(g.Origin.Add(at))
}

// Cells returns each cell's rectangle.
func (g Grid) Cells() []image.Rectangle {
	cells := make([]image.Rectangle, g.Cols*g.Rows)
	for i := range cells {
		cells[i] = g.At(i)
	}
	return cells
}

// Find returns the cell at a point, or -1. A gap belongs to the cell before it.
func (g Grid) Find(p image.Point) int {
	if !p.In(g.Bounds()) {
		return -1
	}
	p = p.Sub(g.Origin)
	return p.Y/(g.Cell.Y+g.Gap)*g.Cols + p.X/(g.Cell.X+g.Gap)
}
