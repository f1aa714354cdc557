package input

import (
	"image"
	"math"

	"puzzlekiosk/puzzle"
)

// Point is a position, or the way from one position to another.
type Point struct{ X, Y float64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the way from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Length returns p's distance from the origin.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

// Along returns how far p goes in a direction.
func (p Point) Along(d puzzle.Direction) float64 {
	dx, dy := d.Delta()
	return p.X*float64(dx) + p.Y*float64(dy)
}

// Pixel returns the nearest whole position.
func (p Point) Pixel() image.Point { return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))) }

// Matrix is an affine map: x' = m[0]x + m[1]y + m[2], y' = m[3]x + m[4]y + m[5].
// One matrix takes a finger from the panel to the picture, through calibration,
// rotation and scale.
type Matrix [6]float64

// Scale returns the map from fractions of a picture to its pixels.
func Scale(size image.Point) Matrix { return Matrix{float64(size.X), 0, 0, 0, float64(size.Y), 0} }

// Unrotate returns the map from fractions of a panel to fractions of a picture
// that is shown on it rotated clockwise by 0, 90, 180 or 270 degrees.
func Unrotate(degrees int) Matrix {
	m := Matrix{1, 0, 0, 0, 1, 0}
	for range degrees / 90 {
		m = m.Then(Matrix{0, 1, 0, -1, 0, 1})
	}
	return m
}

// Apply maps a point.
func (m Matrix) Apply(p Point) Point {
	return Point{m[0]*p.X + m[1]*p.Y + m[2], m[3]*p.X + m[4]*p.Y + m[5]}
}

// Then returns the map that applies m and then n.
func (m Matrix) Then(n Matrix) Matrix {
	return Matrix{
		n[0]*m[0] + n[1]*m[3], n[0]*m[1] + n[1]*m[4], n[0]*m[2] + n[1]*m[5] + n[2],
		n[3]*m[0] + n[4]*m[3], n[3]*m[1] + n[4]*m[4], n[3]*m[2] + n[4]*m[5] + n[5],
	}
}

// Inverse returns the map that undoes m, or false if m flattens the plane.
func (m Matrix) Inverse() (Matrix, bool) {
	det := m[0]*m[4] - m[1]*m[3]
	return Matrix{
		m[4] / det, -m[1] / det, (m[1]*m[5] - m[2]*m[4]) / det,
		-m[3] / det, m[0] / det, (m[2]*m[3] - m[0]*m[5]) / det,
	}, math.Abs(det) > 1e-9
}

// Fit returns the map that best takes each point of from to the same one of to, by least
// squares, and the largest error that is left. That is infinite if the points are in a line.
func Fit(from, to []Point) (m Matrix, worst float64) {
	meanFrom, meanTo := mean(from), mean(to[:len(from)])
	var variance, covariance Matrix
	for i := range from {
		f, t := from[i].Sub(meanFrom), to[i].Sub(meanTo)
		variance.addOuterProduct(f, f)
		covariance.addOuterProduct(t, f)
	}
	inverse, ok := variance.Inverse()
	if !ok {
		return m, math.Inf(1)
	}
	m = inverse.Then(covariance)
	shift := meanTo.Sub(m.Apply(meanFrom))
	m[2], m[5] = shift.X, shift.Y
	for i := range from {
		worst = max(worst, m.Apply(from[i]).Sub(to[i]).Length())
	}
	return m, worst
}

func mean(points []Point) (sum Point) {
	for _, p := range points {
		sum = sum.Add(p.Mul(1 / float64(len(points))))
	}
	return sum
}

// addOuterProduct adds the column p times the row q to the linear part of m.
func (m *Matrix) addOuterProduct(p, q Point) {
	m[0] += p.X * q.X
	m[1] += p.X * q.Y
	m[3] += p.Y * q.X
	m[4] += p.Y * q.Y
}
