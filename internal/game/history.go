package game

import (
	"math"
	"slices"
)

const (
	// historyLimit is how many actions can be undone one by one. The deal is always kept.
	historyLimit = 1000
	// everything is the number of actions that starting over undoes.
	everything = math.MaxInt
)

func remember[T any](history []T, past T) []T {
	if len(history) == historyLimit {
		history = slices.Delete(history, 1, 2)
	}
	return append(history, past)
}

// recall returns the state so many actions ago, and the history before it.
func recall[T any](history []T, actions int) (past T, rest []T, ok bool) {
	if len(history) == 0 {
		return past, history, false
	}
	i := max(0, len(history)-actions)
	return history[i], history[:i], true
}
