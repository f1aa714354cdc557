package reader

import (
	"image"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/visit/reader/gesture"
	"puzzlekiosk/puzzle"
)

// repeatHold is how long a button is held to hear things again.
const repeatHold = time.Second

// heldKey is the last one pressed, until it is let go or its holding has had an effect.
type heldKey struct {
	press  input.Event
	screen ui.Screen // nil unless there is one
}

// Handle sees an event before the screens do, and reports whether it is kept from them.
func (r *Reader) Handle(e input.Event) bool {
	if r.on && ui.Begins(e) {
		r.opts.Speaker.Hush()
		r.explored = image.Rectangle{}
	}
	if e.Kind.IsKey() {
		return r.key(e)
	}
	wasOn := r.on
	if wasOn && e.Kind == input.Down {
		r.touched = [2]ui.Screen{r.touched[1], r.top().Screen}
	}
	r.gestures.Handle(e, r.opts.Screens.Kit.PerMM)
	return wasOn
}

// key holds select back until it is let go, so that holding it chooses nothing. Arrows do not repeat, as nobody could follow.
func (r *Reader) key(e input.Event) bool {
	held := r.held
	letGo := e.Kind == input.Release && held.screen != nil && e.Key == held.press.Key
	if e.Kind == input.Press {
		r.held = heldKey{e, r.top().Screen}
	} else if letGo {
		r.held = heldKey{}
	}
	if !r.on {
		return false
	}
	if e.Key != input.KeySelect {
		if e.Kind == input.Press {
			r.answerAction()
		}
		return e.Kind == input.Repeat
	}
	if letGo && held.screen == r.top().Screen {
		r.answerAction()
		r.opts.Screens.Route(held.press)
		r.opts.Screens.Route(e)
	}
	return true
}

// Update acts on fingers and buttons that have been held for long enough.
func (r *Reader) Update() {
	clock := &r.opts.Host.Clock
	clock.WakeAt(r.gestures.Update(clock.Now))
	switch since := r.held.press.Time; {
	case r.held.screen == nil:
	case r.on && clock.Reached(since+repeatHold):
		r.held = heldKey{}
		r.Repeat()
	case !r.on && !r.screenUsesHeldKey() && clock.Reached(since+gesture.HoldTime):
		r.held = heldKey{}
		r.opts.OnStart()
	}
}

func (r *Reader) screenUsesHeldKey() bool {
	_, arrow := r.held.press.Key.Direction()
	return arrow && r.opts.UsesHeldArrows(r.held.screen)
}

func (r *Reader) gesture(kind gesture.Kind, at image.Point) {
	if !r.on {
		if kind == gesture.TwoFingerHold {
			r.opts.OnStart()
		}
		return
	}
	r.opts.OnGesture(kind)
	switch kind {
	case gesture.Explore, gesture.Tap:
		r.explore(at)
	case gesture.SwipeRight:
		r.moveFocus(puzzle.Right)
	case gesture.SwipeLeft:
		r.moveFocus(puzzle.Left)
	case gesture.DoubleTap:
		if r.touched[0] == r.top().Screen { // or its first half has answered "Still there?"
			r.choose()
		} else {
			r.Repeat()
		}
	case gesture.TwoFingerTap:
		r.describeScreen(r.latest)
	case gesture.TwoFingerHold:
		r.opts.OnStop()
	}
}

func (r *Reader) moveFocus(d puzzle.Direction) {
	layer := r.top()
	layer.Focus, _ = layer.Focus.Move(&layer.Page, d)
	r.answerAction()
}

func (r *Reader) choose() {
	if c := r.focused(); c != nil {
		r.top().Focus = ui.Focus(c.ID)
		c.Do()
	}
	r.answerAction()
	r.opts.Host.Invalidate()
}

// explore names what is under a finger. A control takes the focus too.
func (r *Reader) explore(at image.Point) {
	if at.In(r.explored) {
		return
	}
	r.explored = image.Rectangle{}
	layer := r.top()
	if c := layer.Page.ControlAt(at); c != nil {
		r.explored = c.Rect
		r.opts.Speaker.Hush()
		layer.Focus = ui.Focus(c.ID)
		r.answerAction()
	} else if l := layer.Page.LabelAt(at); l != nil {
		r.explored = l.Rect
		r.opts.Speaker.Hush()
		r.say([]speech.Passage{layer.Page.Passage(l.Text, l.Voice)})
	}
}
