package zoom

import (
	"time"

	"puzzlekiosk/input"
)

// doubleTapTime is the longest wait between two taps that count as one.
const doubleTapTime = 320 * time.Millisecond

// gesture is the fingers on the picture.
type gesture struct {
	fingers [input.MaxFingers]finger
	// tap waits to see whether another follows. Its Time is 0 if there is none.
	tap input.Event
	// tapPans is false for the tap that opened the window.
	tapPans bool
}

type finger struct {
	down  bool
	alone bool // no other has been down with it
	drag  input.Drag
	// opened is true if it landed on another screen, and so has done its work as a single tap.
	opened bool
}

func (f *finger) at() input.Point { return f.drag.Start().Add(f.drag.Offset()) }

// spread returns the middle of the fingers, how far they are from it on average, and their number.
func (g *gesture) spread() (middle input.Point, radius float64, count int) {
	for i := range g.fingers {
		if f := &g.fingers[i]; f.down {
			middle = middle.Add(f.at())
			count++
		}
	}
	middle = middle.Mul(1 / float64(max(count, 1)))
	for i := range g.fingers {
		if f := &g.fingers[i]; f.down {
			radius += f.at().Sub(middle).Length() / float64(count)
		}
	}
	return middle, radius, count
}

// Adopt takes a finger that landed on the screen before.
func (v *Viewer) Adopt(e input.Event) {
	v.gesture.fingers[e.Finger] = finger{down: true, alone: true, opened: true, drag: input.NewDrag(e, v.Kit.PerMM)}
}

// LetGo forgets the fingers.
func (v *Viewer) LetGo() { v.gesture = gesture{} }

// Finger takes a finger's event.
func (v *Viewer) Finger(e input.Event) {
	g := &v.gesture
	f := &g.fingers[e.Finger]
	switch {
	case e.Kind == input.Down:
		v.land(f, e)
	case !f.down:
	case e.Kind == input.Move:
		v.follow(f, e)
	default:
		f.drag.Follow(e)
		f.down = false
		if e.Kind == input.Up && f.alone && f.drag.IsTap() {
			v.tapped(e, f.opened)
		}
	}
}

func (v *Viewer) land(f *finger, e input.Event) {
	*f = finger{}
	if !e.At.Pixel().In(v.window.Rectangle) {
		return
	}
	_, _, others := v.gesture.spread()
	for i := range v.gesture.fingers {
		v.gesture.fingers[i].alone = false
	}
	*f = finger{down: true, alone: others == 0, drag: input.NewDrag(e, v.Kit.PerMM)}
}

// follow keeps the same part of the picture under the fingers.
func (v *Viewer) follow(f *finger, e input.Event) {
	before, radiusBefore, _ := v.gesture.spread()
	f.drag.Follow(e)
	if _, moving := f.drag.Direction(); !moving && f.alone {
		return
	}
	after, radiusAfter, _ := v.gesture.spread()
	now := v.camera()
	zoom := now.zoom
	if apart := v.Kit.PerMM; radiusBefore > apart && radiusAfter > apart {
		zoom = max(1, min(zoom*radiusAfter/radiusBefore, v.mostZoom()))
	}
	v.glideTo(v.window.pin(v.window.under(now, before), after, zoom), 0)
	v.stillAt = v.Clock.Now + restTime
}

// tapped goes a step in at a double tap, or from the closest right out.
func (v *Viewer) tapped(e input.Event, opened bool) {
	g := &v.gesture
	double := g.tap.Time != 0 && e.At.Sub(g.tap.At).Length() < float64(v.Kit.MinTarget)
	switch {
	case double && v.Closest():
		v.glideTo(wholeView, stepTime)
	case double:
		v.glideTo(v.window.pin(v.window.under(v.camera(), e.At), e.At, min(v.to.zoom*step, v.mostZoom())), stepTime)
	case opened || !v.OnTap(e.At.Pixel()):
		g.tap = e
		g.tapPans = !opened
		return
	}
	g.tap = input.Event{}
}

// updateGesture brings a tapped point to the middle, once no second tap has come.
func (v *Viewer) updateGesture() {
	g := &v.gesture
	if _, _, down := g.spread(); g.tap.Time == 0 || down > 0 || !v.Clock.Reached(g.tap.Time+doubleTapTime) {
		return
	}
	if g.tapPans && v.stillAt < g.tap.Time+restTime { // and no drag has come since
		v.glideTo(camera{v.window.under(v.camera(), g.tap.At), v.to.zoom}, stepTime)
	}
	g.tap = input.Event{}
}
