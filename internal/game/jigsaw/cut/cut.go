// Package cut makes a jigsaw's interlocking shapes, and cuts a picture into them.
package cut

import (
	"image"
	"math/rand/v2"
	"slices"

	"puzzlekiosk/input"
	"puzzlekiosk/puzzle"
)

// KnobReach is the furthest that a knob sticks out of its cell, as a fraction of the cell's short side.
const KnobReach = .3

// Cut is the shapes of one jigsaw's pieces. A piece goes by the number of its cell. Corners
// stay on the grid, and neighbours share the edge between them, so nothing gaps or overlaps.
type Cut struct {
	size puzzle.Size
	// Each piece's top and left edge. Those on the picture's border are not used.
	tops, lefts []edge
}

// edge is the shape of the line between two pieces.
type edge struct {
	side  float64 // 1 if the knob points right or down, or -1
	shift float64 // of the knob, from the middle
	lean  float64 // of its head, from its neck
	scale float64
	// How the line waves on either side of the knob.
	waves [2]float64
}

// New draws a cut from a source of randomness.
func New(size puzzle.Size, rng *rand.Rand) Cut {
	within := func(most float64) float64 { return most * (2*rng.Float64() - 1) }
	c := Cut{size: size}
	for cell := range size.Cells() {
		// Most pieces have knobs on two opposite sides, as in a die-cut jigsaw.
		usual := float64(1 - (cell%size.Cols+cell/size.Cols)%2*2)
		random := func(side float64) edge {
			if rng.IntN(4) == 0 {
				side = -side
			}
			return edge{side: side, shift: within(.05), lean: within(.02), scale: .97 + within(.07), waves: [2]float64{within(.05), within(.05)}}
		}
		c.tops = append(c.tops, random(usual))
		c.lefts = append(c.lefts, random(-usual))
	}
	return c
}

// Outline returns the polygon round a piece, clockwise, in the pixels of a picture whose cells have a size.
func (c Cut) Outline(piece int, cell image.Point) []input.Point {
	col, row := piece%c.size.Cols, piece/c.size.Cols
	bottom, left := c.top(col, row+1, cell), c.left(col, row, cell)
	slices.Reverse(bottom)
	slices.Reverse(left)
	return slices.Concat(c.top(col, row, cell), c.left(col+1, row, cell), bottom, left)
}

// top returns the line along the top of a cell, from left to right.
func (c Cut) top(col, row int, cell image.Point) []input.Point {
	line := []input.Point{{}, {X: float64(cell.X)}}
	if row > 0 && row < c.size.Rows {
		line = c.tops[row*c.size.Cols+col].line(cell.X, min(cell.X, cell.Y))
	}
	for i, p := range line {
		line[i] = input.Point{X: float64(col*cell.X) + p.X, Y: float64(row*cell.Y) + p.Y}
	}
	return line
}

// left returns the line down the left of a cell.
func (c Cut) left(col, row int, cell image.Point) []input.Point {
	line := []input.Point{{}, {X: float64(cell.Y)}}
	if col > 0 && col < c.size.Cols {
		line = c.lefts[row*c.size.Cols+col].line(cell.Y, min(cell.X, cell.Y))
	}
	for i, p := range line {
		line[i] = input.Point{X: float64(col*cell.X) + p.Y, Y: float64(row*cell.Y) + p.X}
	}
	return line
}

// line returns the edge as points from the origin along the X axis. It is four
// Bézier curves: to the neck, up to the top of the head, down to the neck, and to the end.
func (e edge) line(length, shortSide int) []input.Point {
	end, unit := float64(length), float64(shortSide)
	knob := func(along, out float64) input.Point {
		along += e.lean * out / KnobReach
		return input.Point{X: end/2 + unit*(e.shift+e.scale*along), Y: unit * e.scale * e.side * out}
	}
	points := []input.Point{{}}
	points = appendCurve(points, input.Point{X: .2 * end, Y: unit * e.waves[0]}, knob(.015, -.085), knob(-.095, .075))
	points = appendCurve(points, knob(-.17, .185), knob(-.11, .28), knob(0, .28))
	points = appendCurve(points, knob(.11, .28), knob(.17, .185), knob(.095, .075))
	return appendCurve(points, knob(-.015, -.085), input.Point{X: .8 * end, Y: unit * e.waves[1]}, input.Point{X: end})
}

// appendCurve continues a line with a cubic Bézier curve.
func appendCurve(points []input.Point, b, c, d input.Point) []input.Point {
	const steps = 14
	a := points[len(points)-1]
	for step := 1; step < steps; step++ {
		t := float64(step) / steps
		u := 1 - t
		points = append(points, a.Mul(u*u*u).Add(b.Mul(3*u*u*t)).Add(c.Mul(3*u*t*t)).Add(d.Mul(t*t*t)))
	}
	return append(points, d)
}
