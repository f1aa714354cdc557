package ui

import "time"

// Countdown is the whole seconds that are left until End, for a screen to show.
type Countdown struct {
	End     time.Duration
	Seconds int
}

// CountDown brings a Countdown up to date, and reports whether it is over. A screen
// calls it at each Update, and is composed again whenever the number changes.
func (h *Host) CountDown(c *Countdown) (over bool) {
	left := max(0, int((c.End-h.Clock.Now+time.Second-1)/time.Second))
	if left != c.Seconds {
		c.Seconds = left
		h.Invalidate()
	}
	if left > 0 {
		h.Clock.WakeAt(c.End - time.Duration(left-1)*time.Second)
	}
	return left == 0
}
