package ui

import (
	"math"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
)

// presses follows the fingers that are on a page's controls.
type presses [input.MaxFingers]press

type press struct {
	control string
	swipes  bool
	drag    input.Drag
	inside  bool
}

// handle takes a finger's event, and reports whether that finger is the page's. It returns
// a control's action when the finger lifts from it, unless it was only resting there.
func (ps *presses) handle(p *Page, e input.Event) (action func(), captured bool) {
	f, at := &ps[e.Finger], e.At.Pixel()
	if e.Kind == input.Down {
		*f = press{drag: input.NewDrag(e, p.PerMM), swipes: p.Swipe != nil && at.In(p.SwipeArea)}
		if c := p.ControlAt(at); c != nil {
			f.control = c.ID
		}
	}
	if f.control == "" && !f.swipes {
		return nil, false
	}
	f.drag.Follow(e)
	if across := f.drag.Offset().X; f.swipes && p.Swipe != nil && math.Abs(across) > float64(p.Control) {
		*f = press{}
		return p.swipeAction(across < 0), true
	}
	c := p.Find(f.control)
	f.inside = c != nil && at.In(c.Rect.Inset(-p.Gap))
	if e.Kind == input.Up && f.inside && f.drag.Brief() {
		action = c.Do
	}
	if e.Kind == input.Up || e.Kind == input.Cancel {
		*f = press{}
	}
	return action, true
}

func (p *Page) swipeAction(leftwards bool) func() {
	step := -1
	if leftwards != p.Mirrored {
		step = 1
	}
	return func() { p.Swipe(step) }
}

// draw lights the controls that are being pressed.
func (ps *presses) draw(p *Page, s *scene.Scene) {
	for i := range ps {
		if !ps[i].inside {
			continue
		}
		if c := p.Find(ps[i].control); c != nil && c.Look != Dormant {
			p.Box(s, c.Rect, p.Radius, Fade(p.Ink, .2))
		}
	}
}
