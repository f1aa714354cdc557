package ui

import (
	"image"
	"math"
	"time"

	"puzzlekiosk/input"
)

// frame is one refresh at 60 Hz.
const frame = time.Second / 60

// Clock is the time as screens know it, and gathers when they next need a frame.
type Clock struct {
	Now time.Duration
	// ReduceMotion makes Animate skip to the end.
	ReduceMotion bool

	busy  time.Duration // something moves until then
	alarm time.Duration
}

// Begin starts an update, in which screens ask afresh for the alarms that they need.
func (c *Clock) Begin(now time.Duration) {
	c.Now = now
	c.alarm = input.Never
}

// WakeAt asks for an update at a time, unless that has passed.
func (c *Clock) WakeAt(t time.Duration) {
	if t > c.Now {
		c.alarm = min(c.alarm, t)
	}
}

// Reached reports whether a time has come, and otherwise asks to be woken for it.
func (c *Clock) Reached(t time.Duration) bool {
	c.WakeAt(t)
	return t <= c.Now
}

// Next returns when the next frame is due, which is now while anything moves.
func (c *Clock) Next() time.Duration {
	if c.Now < c.busy {
		return c.Now
	}
	return c.alarm
}

// Start begins a motion. It is already a frame old, so that the very first frame shows it.
func (c *Clock) Start(length time.Duration) Motion { return c.After(-frame, length) }

// Animate is Start for a motion that is only decoration.
func (c *Clock) Animate(length time.Duration) Motion {
	if c.ReduceMotion {
		return Motion{}
	}
	return c.Start(length)
}

// After begins a motion after a delay.
func (c *Clock) After(delay, length time.Duration) Motion {
	m := Motion{c.Now + delay, length}
	c.busy = max(c.busy, m.End())
	return m
}

// Motion is a stretch of time. What moves is a formula of it, so any play can
// be replayed. The zero Motion is over.
type Motion struct{ start, length time.Duration }

// End returns when it is over.
func (m Motion) End() time.Duration { return m.start + m.length }

// Linear returns the fraction that has passed, from 0 to 1.
func (m Motion) Linear(now time.Duration) float64 {
	if now >= m.End() {
		return 1
	}
	return max(0, float64(now-m.start)/float64(max(m.length, 1)))
}

// Out starts fast and comes gently to rest.
func (m Motion) Out(now time.Duration) float64 {
	rest := 1 - m.Linear(now)
	return 1 - rest*rest*rest
}

// Smooth starts and ends gently.
func (m Motion) Smooth(now time.Duration) float64 {
	t := m.Linear(now)
	return t * t * (3 - 2*t)
}

// Shake goes one way and then the other, dying away to 0.
func (m Motion) Shake(now time.Duration) float64 {
	t := m.Linear(now)
	return math.Sin(2*math.Pi*t) * (1 - t)
}

// Between returns the rectangle that is a fraction t of the way from a to b.
func Between(a, b image.Rectangle, t float64) image.Rectangle {
	mix := func(a, b image.Point) image.Point { return a.Add(Exact(b.Sub(a)).Mul(t).Pixel()) }
	return image.Rectangle{Max: mix(a.Size(), b.Size())}.Add(mix(a.Min, b.Min))
}

// Exact returns a pixel's position in the type that fingers have.
func Exact(p image.Point) input.Point { return input.Point{X: float64(p.X), Y: float64(p.Y)} }
