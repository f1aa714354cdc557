package input

import "time"

// debounceTime is how long a level must last to count. Arcade switches
// bounce for less, and noise on a long wire is shorter still.
const debounceTime = 15 * time.Millisecond

// Contact debounces one mechanical switch. Its zero value is ready for the
// first sample; a switch that is closed then counts as stuck.
type Contact struct {
	state   Change
	closed  bool // at the last sample
	changed time.Duration
}

// Change is what a sample showed about a switch.
type Change uint8

// The changes.
const (
	Unchanged Change = iota
	Pressed
	Released
	Stuck // closed for too long: no press counts until it has opened
	Freed // open again after Stuck
)

// Sample takes the switch's present state. Call it every few milliseconds, except while the switch is AtRest.
func (c *Contact) Sample(closed bool, now time.Duration) Change {
	if c.state == Unchanged {
		*c = Contact{state: Released, closed: closed, changed: now}
		if closed {
			return c.enter(Stuck)
		}
	}
	if closed != c.closed {
		c.closed = closed
		c.changed = now
	}
	steady := now - c.changed
	switch {
	case steady < debounceTime:
		return Unchanged
	case !closed && c.state == Pressed:
		return c.enter(Released)
	case !closed && c.state == Stuck:
		return c.enter(Freed)
	case closed && (c.state == Released || c.state == Freed):
		return c.enter(Pressed)
	case closed && c.state == Pressed && steady >= stuckAfter:
		return c.enter(Stuck)
	}
	return Unchanged
}

// AtRest reports whether samples can show nothing more until the switch next moves.
func (c *Contact) AtRest() bool {
	if c.closed {
		return c.state == Stuck
	}
	return c.state == Released || c.state == Freed
}

func (c *Contact) enter(state Change) Change {
	c.state = state
	return state
}
