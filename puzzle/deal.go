package puzzle

import (
	"math"
	"math/rand/v2"
)

// Level is how hard a deal is.
type Level uint8

// The levels, easiest first.
const (
	Easy Level = iota
	Normal
	Hard
)

func (l Level) String() string { return [...]string{"easy", "normal", "hard"}[l] }

// Deal returns a board that is solvable and not solved, with the gap at the
// bottom right. On 3×3 the fewest moves are 6 to 10 for Easy, 12 to 16 for
// Normal and 20 or more for Hard. Other shapes are walks of graded length.
func Deal(size Size, level Level, rng *rand.Rand) Board {
	cells := size.Cells()
	steps := [...]int{4 + cells/3, 2 * cells, 12 * cells}[level]
	for {
		b := walk(size, steps+rng.IntN(4), rng)
		if !b.IsSolved() && (size != Size{3, 3} || suitsLevel(b, level)) {
			return b
		}
	}
}

// suitsLevel reports whether a 3×3 board is at its level's exact distance.
func suitsLevel(b Board, level Level) bool {
	within := func(moves int) bool {
		_, found := newSearch(b, math.MaxInt64).run(moves)
		return found
	}
	switch level {
	case Easy:
		return within(10) && !within(5)
	case Normal:
		return within(16) && !within(11)
	default:
		return !within(19)
	}
}

// walk makes random moves, none undoing the last, and then leads the gap home.
func walk(size Size, steps int, rng *rand.Rand) Board {
	b := Solved(size)
	last := Down
	for steps > 0 {
		d := Direction(rng.IntN(directions))
		if next, ok := b.Move(d); ok && d != last.Opposite() {
			b = next
			last = d
			steps--
		}
	}
	homeward := [...]Direction{Up, Left}
	for b.gap != size.Cells()-1 {
		b, _ = b.Move(homeward[rng.IntN(len(homeward))])
	}
	return b
}
