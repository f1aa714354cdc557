package visit

import (
	"image"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/gesture"
	"puzzlekiosk/puzzle"
)

// repeatHold is how long a button is held to hear things again.
const repeatHold = time.Second

// screenReader stands between the visitor's hands and the screens. It watches for the
// ways to start speech, and while that is on it gives touches and held buttons their meanings.
type screenReader struct {
	app      *App
	gestures gesture.Recogniser

	held heldKey
	// explored is what the exploring finger is on, so that it is said only once.
	explored image.Rectangle
	// touched are the screens that the last two fingers landed on, the later second.
	touched [2]ui.Screen
}

// heldKey is the last one pressed, until it is let go or its holding has had an effect.
type heldKey struct {
	press input.Event
	on    ui.Screen // nil unless there is one
}

// handle reports whether an event is kept from the screens.
func (r *screenReader) handle(e input.Event) bool {
	a := r.app
	if !a.offersSpeech() || a.screens.Len() == 0 {
		return false
	}
	if a.visit.byEar && ui.Begins(e) {
		a.speaker.hush()
		r.explored = image.Rectangle{}
	}
	if e.Kind.IsKey() {
		return r.namedKey(e) || r.key(e)
	}
	wasByEar := a.visit.byEar
	if wasByEar && e.Kind == input.Down {
		r.land()
	}
	r.gestures.Handle(e, a.kit.PerMM)
	return wasByEar
}

// land does what any touch would have done, had it reached the screen.
func (r *screenReader) land() {
	r.touched = [2]ui.Screen{r.touched[1], r.app.screens.Top().Screen}
	for _, p := range r.app.plays() {
		if p.coach.showing {
			p.coach.stop()
		}
	}
}

func (r *screenReader) namedKey(e input.Event) bool {
	a, keys := r.app, r.app.config.SpeechKeys
	switch is := func(names []string) bool { return slices.Contains(names, e.Name) }; {
	case !ui.Pressed(e, input.KeyOther):
		return false
	case is(keys.HeadphonesOut):
		a.speaker.hush()
		a.stopSpeech()
	case is(keys.Volume) && a.visit.byEar:
		a.stepVolume()
	case !is(keys.Speech) && !is(keys.HeadphonesIn):
		return false
	case a.visit.byEar:
		a.narrator.repeat()
	default:
		a.startSpeech()
	}
	return true
}

// key holds select back until it is let go, so that holding it chooses nothing. Arrows do not repeat, as nobody could follow.
func (r *screenReader) key(e input.Event) bool {
	a, held := r.app, r.held
	letGo := e.Kind == input.Release && held.on != nil && e.Key == held.press.Key
	if e.Kind == input.Press {
		r.held = heldKey{e, a.screens.Top().Screen}
	} else if letGo {
		r.held = heldKey{}
	}
	if !a.visit.byEar {
		return false
	}
	if e.Key != input.KeySelect {
		a.narrator.prompted = a.narrator.prompted || e.Kind == input.Press
		return e.Kind == input.Repeat
	}
	if letGo && held.on == a.screens.Top().Screen {
		a.narrator.prompted = true
		a.screens.Route(held.press)
		a.screens.Route(e)
	}
	return true
}

// scrolling reports whether the held key is an arrow that has a use of its own for being held.
func (r *screenReader) scrolling() bool {
	a := r.app
	if _, arrow := r.held.press.Key.Direction(); !arrow || r.held.on != a.base {
		return false
	}
	switch s := a.base.(type) {
	case *gallery:
		return s.pages() > 1
	case *closer:
		return true
	}
	return a.needsSight()
}

func (r *screenReader) update() {
	a := r.app
	a.clock.WakeAt(r.gestures.Update(a.clock.Now))
	switch since := r.held.press.Time; {
	case r.held.on == nil:
	case a.visit.byEar && a.clock.Reached(since+repeatHold):
		r.held = heldKey{}
		a.speaker.hush()
		a.narrator.repeat()
	case !a.visit.byEar && !r.scrolling() && a.clock.Reached(since+gesture.HoldTime):
		r.held = heldKey{}
		a.startSpeech()
	}
	if a.visit.byEar && a.needsSight() && a.screens.Len() == 1 {
		a.askToLeave()
	}
}

func (r *screenReader) gesture(kind gesture.Kind, at image.Point) {
	a := r.app
	if !a.visit.byEar {
		if kind == gesture.TwoFingerHold {
			a.startSpeech()
		}
		return
	}
	a.visit.active = a.clock.Now
	switch kind {
	case gesture.Explore:
		r.explore(at)
	case gesture.Tap:
		r.explore(at)
		a.explainToOnlookers()
	case gesture.SwipeRight:
		r.moveFocus(puzzle.Right)
	case gesture.SwipeLeft:
		r.moveFocus(puzzle.Left)
	case gesture.DoubleTap:
		if r.touched[0] == a.screens.Top().Screen { // or its first half has answered "Still there?"
			r.choose()
		} else {
			a.speaker.hush()
			a.narrator.repeat()
		}
	case gesture.TwoFingerTap:
		a.narrator.repeat()
	case gesture.TwoFingerHold:
		a.stopSpeech()
	}
}

func (r *screenReader) moveFocus(d puzzle.Direction) {
	layer := r.app.screens.Top()
	layer.Focus, _ = layer.Focus.Move(&layer.Page, d)
	r.app.narrator.prompted = true
}

func (r *screenReader) choose() {
	a := r.app
	if c := a.narrator.focused(); c != nil {
		a.screens.Top().Focus = ui.Focus(c.ID)
		c.Do()
	}
	a.narrator.prompted = true
	a.host.Invalidate()
}

// explore names what is under a finger. A control takes the focus too.
func (r *screenReader) explore(at image.Point) {
	a, layer := r.app, r.app.screens.Top()
	if at.In(r.explored) {
		return
	}
	r.explored = image.Rectangle{}
	if c := layer.Page.ControlAt(at); c != nil {
		r.explored = c.Rect
		a.speaker.hush()
		layer.Focus = ui.Focus(c.ID)
		a.narrator.prompted = true
	} else if l := layer.Page.LabelAt(at); l != nil {
		r.explored = l.Rect
		a.speaker.hush()
		a.narrator.say([]speech.Passage{a.kit.Passage(l.Text, l.Voice)})
	}
}

// draw rings the focus for a finger. The host does so for the arrows.
func (r *screenReader) draw(s *scene.Scene) {
	a := r.app
	if !a.visit.byEar || a.host.Hands.UsingKeys() {
		return
	}
	if c := a.narrator.focused(); c != nil {
		a.kit.Ring(s, c.Rect, a.kit.Radius, art.NoIcon)
	}
}
