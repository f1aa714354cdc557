package ui

import (
	"math"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
)

// Presses follows the fingers that are on a page's controls.
type Presses [input.MaxFingers]press

type press struct {
	control string
	swipes  bool
	drag    input.Drag
	inside  bool
}

// Handle takes a finger's event, and reports whether that finger is the page's.
// A control acts when the finger lifts from it, unless it was resting there.
func (ps *Presses) Handle(p *Page, e input.Event) bool {
	f, at := &ps[e.Finger], e.At.Pixel()
	if e.Kind == input.Down {
		*f = press{drag: input.NewDrag(e, p.PerMM), swipes: p.Swipe != nil && at.In(p.SwipeArea)}
		for _, c := range p.Controls {
			if at.In(c.Rect) {
				f.control = c.ID
			}
		}
	}
	if f.control == "" && !f.swipes {
		return false
	}
	f.drag.Follow(e)
	if way := f.drag.Offset().X; f.swipes && p.Swipe != nil && math.Abs(way) > float64(p.Control) {
		*f = press{}
		if way < 0 != p.Mirrored {
			p.Swipe(1)
		} else {
			p.Swipe(-1)
		}
		return true
	}
	c := p.Find(f.control)
	f.inside = c != nil && at.In(c.Rect.Inset(-p.Gap))
	if e.Kind == input.Up || e.Kind == input.Cancel {
		acts := e.Kind == input.Up && f.inside && f.drag.Brief()
		*f = press{}
		if acts {
			c.Do()
		}
	}
	return true
}

// Draw lights the controls that are being pressed.
func (ps *Presses) Draw(p *Page, s *scene.Scene) {
	for i := range ps {
		if !ps[i].inside {
			continue
		}
		if c := p.Find(ps[i].control); c != nil {
			p.Box(s, c.Rect, p.Radius, Fade(p.Ink, .2))
		}
	}
}
