package input

import "time"

// settle is how long a contact must stay put to be believed. Arcade switches
// bounce for less, and noise on a long wire is shorter still.
const settle = 15 * time.Millisecond

// Contact debounces one mechanical switch. Its zero value is ready for the
// first sample; a switch that is closed then counts as stuck.
type Contact struct {
	state   Change
	closed  bool // at the last sample
	changed time.Duration
}

// Change is news about a switch.
type Change uint8

// What a sample can reveal.
const (
	Unchanged Change = iota
	Pressed
	Released
	Stuck // closed for too long: no press counts until it has opened
	Freed // open again after Stuck
)

// Sample takes the switch's present state. Call it every few milliseconds.
func (c *Contact) Sample(closed bool, now time.Duration) Change {
	if c.state == Unchanged {
		*c = Contact{state: Released, closed: closed, changed: now}
		if closed {
			return c.become(Stuck)
		}
	}
	if closed != c.closed {
		c.closed, c.changed = closed, now
	}
	switch steady := now - c.changed; {
	case steady < settle:
		return Unchanged
	case !closed && c.state == Pressed:
		return c.become(Released)
	case !closed && c.state == Stuck:
		return c.become(Freed)
	case closed && (c.state == Released || c.state == Freed):
		return c.become(Pressed)
	case closed && c.state == Pressed && steady >= stuckAfter:
		return c.become(Stuck)
	}
	return Unchanged
}

func (c *Contact) become(state Change) Change {
	c.state = state
	return state
}
