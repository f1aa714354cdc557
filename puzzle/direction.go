package puzzle

// Direction is the way a tile travels. The gap goes the opposite way.
type Direction uint8

// The directions. Opposites differ in their lowest bit.
const (
	Up Direction = iota
	Down
	Left
	Right

	directions = 4
)

// Opposite returns the direction that undoes d.
func (d Direction) Opposite() Direction { return d ^ 1 }

// Delta returns one step as columns to the right and rows down.
func (d Direction) Delta() (dx, dy int) {
	return deltas[d].x, deltas[d].y
}

var deltas = [directions]struct{ x, y int }{Up: {0, -1}, Down: {0, 1}, Left: {-1, 0}, Right: {1, 0}}

// String returns U, D, L or R.
func (d Direction) String() string { return "UDLR"[d : d+1] }

// Path is a series of single-tile moves.
type Path []Direction

// String returns the moves' letters with nothing between them.
func (p Path) String() string {
	letters := make([]byte, len(p))
	for i, d := range p {
		letters[i] = d.String()[0]
	}
	return string(letters)
}
