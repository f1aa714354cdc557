package puzzle

import (
	"math"
)

// Budgets, in positions looked at. Counting work rather than time gives every machine the same answer.
const (
	exactBudget    = 50_000 // the hardest 3×3 takes 45,310
	weightedBudget = 40_000
)

// Plan returns a solution quickly, however large the board, and whether it is
// proved to be a shortest one. On 3×3 it always is. Two plans need not agree,
// so a player who follows hints must be kept to one.
func Plan(b Board) (path Path, shortest bool, err error) {
	if !b.Solvable() {
		return nil, false, errUnsolvable
	}
	if path, ok := newSearch(b, exactBudget).run(math.MaxInt); ok {
		return path, true, nil
	}
	weighted := newSearch(b, weightedBudget)
	weighted.weight = 2
	if path, ok := weighted.run(math.MaxInt); ok {
		return path, false, nil
	}
	return solveByLines(b), false, nil
}
