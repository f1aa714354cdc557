package sdlinput

import (
	"slices"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/input/internal/evdev"
)

// timing says when events happened. SDL's own timestamps are of no use: they say when
// it was polled, so a tap that ends during a slow frame would pass for a resting hand.
type timing struct {
	previous time.Duration // the time of the last Poll
	now      time.Duration // and of this one
	latest   [input.Joystick + 1]time.Duration

	// edges are the kernel's times for the Downs and Ups that SDL is about to report.
	edges []evdev.Edge
	// assumed is the time of a Move or Up that the edges say nothing about.
	assumed time.Duration
}

// begin starts a Poll.
func (t *timing) begin(now time.Duration) {
	t.previous = t.now
	t.now = now
	t.assumed = now
}

// useEdges takes the kernel's times. It changes the slice.
func (t *timing) useEdges(edges []evdev.Edge) {
	for i := range edges {
		edges[i].Time = max(edges[i].Time, t.previous)
	}
	t.edges = edges
}

// assumeEarliest is for a desktop, which gives no times. A touch is then taken to be
// as short as it can have been: it begins when it is read, and goes on or ends just after
// the last Poll. Time spent asleep is skipped, since an event would have ended the sleep.
func (t *timing) assumeEarliest(slept time.Duration) { t.assumed = t.previous + slept }

// estimate returns the time of SDL's next event from a finger or the mouse.
func (t *timing) estimate(source input.Source, kind input.Kind) time.Duration {
	// An edge that came while SDL was being polled is read here one Poll late.
	// Matching by kind and time passes over it.
	i := slices.IndexFunc(t.edges, func(edge evdev.Edge) bool {
		return edge.Source == source && edge.Time >= t.latest[source] && (edge.Kind == kind || kind == input.Move)
	})
	if i < 0 && kind == input.Down {
		return t.now
	}
	if i < 0 {
		return t.assumed
	}
	at := t.edges[i].Time
	if kind != input.Move { // a Move only borrows the time of the edge that follows it
		t.edges = slices.Delete(t.edges, i, i+1)
	}
	return at
}

// clamp keeps a source's times in order, and between the last Poll and this one.
func (t *timing) clamp(source input.Source, at time.Duration) time.Duration {
	at = max(at, t.previous, t.latest[source])
	t.latest[source] = min(at, t.now)
	return t.latest[source]
}
