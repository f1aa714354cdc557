package game

import (
	"math"
	"slices"
)

// historyLimit is how many actions can be undone one by one. The deal is always kept.
const historyLimit = 1000

// AllActions is the number of actions that starting over undoes.
const AllActions = math.MaxInt

// History is a board's state before each of the player's actions.
type History[State any] []State

// Push records the state before an action.
func (h *History[State]) Push(before State) {
	if len(*h) == historyLimit {
		*h = slices.Delete(*h, 1, 2)
	}
	*h = append(*h, before)
}

// Pop forgets so many actions, and returns the state before them. It reports false if there were none.
func (h *History[State]) Pop(actions int) (before State, ok bool) {
	if len(*h) == 0 {
		return before, false
	}
	i := max(0, len(*h)-actions)
	before = (*h)[i]
	*h = (*h)[:i]
	return before, true
}
