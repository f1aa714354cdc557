package staff

import (
	"slices"
	"testing"
	"time"
)

func TestWrongGuessesSlowDownToACap(t *testing.T) {
	var throttle Throttle
	var now time.Duration
	var waits []int
	for range 80 {
		throttle.Fail(now)
		waits = append(waits, int(throttle.Wait(now).Seconds()))
		now += throttle.Wait(now)
	}
	if got := slices.Compact(waits); !slices.Equal(got, []int{0, 5, 10, 20, 40, 60}) {
		t.Errorf("waits %v", got)
	}
}
