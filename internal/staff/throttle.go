package staff

import "time"

const (
	freeGuesses = 3
	firstWait   = 5 * time.Second
	// Children will guess, and staff must not be locked out for it.
	longestWait = time.Minute
	forgiveness = 30 * time.Minute
)

// Throttle slows wrong guesses. Times are durations on any steady clock. It is for one goroutine.
type Throttle struct {
	wrong int
	last  time.Duration
}

// Wait returns how long the next guess must wait.
func (t *Throttle) Wait(now time.Duration) time.Duration {
	if t.wrong < freeGuesses {
		return 0
	}
	return max(0, t.last+min(firstWait<<min(t.wrong-freeGuesses, 8), longestWait)-now)
}

// Fail counts a wrong guess.
func (t *Throttle) Fail(now time.Duration) {
	if now-t.last > forgiveness {
		t.wrong = 0
	}
	t.wrong, t.last = t.wrong+1, now
}

// Reset follows a right guess.
func (t *Throttle) Reset() { *t = Throttle{} }
