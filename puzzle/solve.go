package puzzle

import (
	"errors"
	"math"
)

// errUnsolvable is the error for a board that no moves can finish.
var errUnsolvable = errors.New("no moves can solve it: two tiles would have to be lifted out and swapped")

// Solve returns a shortest solution, by the search that Plan makes within a budget.
// It needs almost no memory, but its time grows steeply with the solution's length.
func Solve(b Board) (Path, error) {
	if !b.Solvable() {
		return nil, errUnsolvable
	}
	path, _ := newSearch(b, math.MaxInt64).run(math.MaxInt)
	return path, nil
}
