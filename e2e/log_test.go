package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"puzzlekiosk/internal/kiosktest/rig"
)

// awaitMatch waits for a pattern in the log, and returns its last group.
func awaitMatch(t testing.TB, log func() string, pattern string) (group string) {
	t.Helper()
	rig.Await(t, "the log to match "+pattern, func() error {
		match := regexp.MustCompile(pattern).FindStringSubmatch(log())
		if match == nil {
			return fmt.Errorf("it says:\n%s", log())
		}
		group = match[len(match)-1]
		return nil
	})
	return group
}

// awaitWins waits until the log records exactly these games, by their moves.
// A move that counted twice, or was made and undone, shows up here.
func awaitWins(t *testing.T, log func() string, game string, moves ...int) {
	t.Helper()
	wonLine := regexp.MustCompile(`msg=won game=` + game + ` picture=card\S* moves=(\d+) seconds=\d`)
	var logged []int
	rig.Await(t, "the win to be logged", func() error {
		logged = nil
		for _, match := range wonLine.FindAllStringSubmatch(log(), -1) {
			n, err := strconv.Atoi(match[1])
			rig.Must(t, err)
			logged = append(logged, n)
		}
		if len(logged) < len(moves) {
			return fmt.Errorf("%d of %d wins in the log", len(logged), len(moves))
		}
		return nil
	})
	if !slices.Equal(logged, moves) {
		t.Fatalf("the log has wins in %v moves, want %v", logged, moves)
	}
}
