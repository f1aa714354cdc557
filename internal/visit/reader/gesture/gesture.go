// Package gesture recognises the touches of someone who cannot see the screen. They are those of a phone's screen reader.
package gesture

import (
	"image"
	"math"
	"time"

	"puzzlekiosk/input"
)

// Kind is what a touch meant.
type Kind uint8

// The kinds.
const (
	Explore Kind = iota // a finger is on a point
	Tap                 // once, and no second has followed
	SwipeRight
	SwipeLeft
	DoubleTap // anywhere
	TwoFingerTap
	TwoFingerHold
)

// HoldTime is how long two fingers, or a button, must be held.
const HoldTime = 3 * time.Second

const (
	// quickTime is the longest tap or swipe. A finger that stays longer is exploring.
	quickTime = 300 * time.Millisecond
	// tapGap is how long a second tap is waited for.
	tapGap = 350 * time.Millisecond
	// togetherTime is the most by which two fingers of one hand miss landing together.
	togetherTime = 500 * time.Millisecond

	// These are in millimetres.
	swipeLength = 10
	stillness   = 6
)

// Recogniser takes fingers from an input.Stream. The zero value is ready once it has Emit.
type Recogniser struct {
	Emit func(kind Kind, at image.Point)

	fingers [input.MaxFingers]finger
	touch   touch
	// lastTap waits to be either half of a DoubleTap or, at tapEnds, a Tap.
	lastTap image.Point
	tapEnds time.Duration // 0 unless there is one
}

type finger struct {
	down      bool
	start, at input.Point
}

// touch lasts from one finger's landing until no finger of it is left.
type touch struct {
	began        time.Duration
	down, landed int
	first        int64
	moved        bool
	exploring    bool
	// spent is for one that has had its effect, or can have none.
	spent bool
}

// Handle takes a finger's event. perMM is the panel's pixels to a millimetre.
func (r *Recogniser) Handle(e input.Event, perMM float64) {
	f, t := &r.fingers[e.Finger], &r.touch
	if e.Kind == input.Down {
		r.land(e)
		return
	}
	if !f.down {
		return
	}
	t.spent = t.spent || e.Kind == input.Cancel
	f.at = e.At
	t.moved = t.moved || f.at.Sub(f.start).Length() > stillness*perMM
	if e.Kind == input.Move {
		if t.exploring && !t.spent {
			r.Emit(Explore, f.at.Pixel())
		}
		return
	}
	f.down = false
	t.down--
	if !t.spent && !t.exploring {
		r.lift(e, f.at.Sub(f.start).Mul(1/perMM))
	}
	t.spent = true
}

// land starts a new touch if the fingers that are down are too old to belong with this one, so a resting palm blocks nothing.
func (r *Recogniser) land(e input.Event) {
	t := &r.touch
	if t.down == 0 || e.Time-t.began > togetherTime {
		clear(r.fingers[:])
		*t = touch{began: e.Time, first: e.Finger}
	}
	r.fingers[e.Finger] = finger{down: true, start: e.At, at: e.At}
	t.down++
	t.landed++
	t.exploring = false
}

// lift ends a touch at its first finger's lifting, which had gone so many millimetres.
func (r *Recogniser) lift(e input.Event, way input.Point) {
	t, second := &r.touch, r.tapEnds != 0
	r.tapEnds = 0
	switch across := math.Abs(way.X) > max(swipeLength, math.Abs(way.Y)); {
	case t.landed == 2 && !t.moved:
		r.Emit(TwoFingerTap, e.At.Pixel())
	case t.landed > 1:
	case across && way.X > 0:
		r.Emit(SwipeRight, e.At.Pixel())
	case across:
		r.Emit(SwipeLeft, e.At.Pixel())
	case second:
		r.Emit(DoubleTap, e.At.Pixel())
	default:
		r.lastTap = e.At.Pixel()
		r.tapEnds = e.Time + tapGap
	}
}

// Update emits what is due, and returns when it must next be called.
func (r *Recogniser) Update(now time.Duration) time.Duration {
	t, due := &r.touch, input.Never
	active := t.down > 0 && !t.spent
	switch {
	case active && t.landed == 1 && !t.exploring:
		if due = t.began + quickTime; now >= due {
			t.exploring = true
			r.tapEnds = 0
			r.Emit(Explore, r.fingers[t.first].at.Pixel())
		}
	case active && t.landed == 2 && !t.moved:
		if due = t.began + HoldTime; now >= due {
			t.spent = true
			r.Emit(TwoFingerHold, r.fingers[t.first].at.Pixel())
		}
	case !active && r.tapEnds != 0:
		if due = r.tapEnds; now >= due {
			r.tapEnds = 0
			r.Emit(Tap, r.lastTap)
		}
	}
	if due <= now {
		return input.Never
	}
	return due
}
