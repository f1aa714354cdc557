// Package reader is the screen reader. It knows no screen: it says what is on the page and what has
// changed there, and gives touches and held buttons the meanings that they have on a phone.
package reader

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/visit/reader/gesture"
	"puzzlekiosk/internal/words/visitor"
)

// Options is what a Reader needs of the visit.
type Options struct {
	Host    *ui.Host
	Screens *ui.Stack
	Speaker *Speaker

	// Language returns the visitor's.
	Language func() visitor.Language
	// UsesHeldArrows reports whether a screen has its own use for an arrow that is held, which then does not start speech.
	UsesHeldArrows func(ui.Screen) bool

	// OnStart and OnStop hear the visitor ask for speech to start or stop.
	OnStart, OnStop func()
	// OnGesture hears each gesture that is made while the reader is on.
	OnGesture func(gesture.Kind)
}

// Reader reads a stack of screens aloud. While it is off, it only watches for the ways to start it.
type Reader struct {
	opts Options
	on   bool

	queue []announcement
	// latest is the last thing that was said, other than the description of a whole screen.
	latest []speech.Passage
	// before is the page as it was last narrated.
	before snapshot

	gestures gesture.Recogniser
	held     heldKey
	// explored is what the exploring finger is on, so that it is said only once.
	explored image.Rectangle
	// touched are the screens that the last two fingers landed on, the later second.
	touched [2]ui.Screen
}

// New returns a Reader that is off.
func New(opts Options) *Reader {
	r := &Reader{opts: opts}
	r.gestures.Emit = r.gesture
	return r
}

// On reports whether the screens are being read.
func (r *Reader) On() bool { return r.on }

// TurnOn starts reading, with a description of the screen.
func (r *Reader) TurnOn() {
	r.on = true
	r.latest = nil
	r.before = snapshot{}
	r.opts.Speaker.Hush()
}

// TurnOff stops reading, and returns the messages that were still to be announced.
func (r *Reader) TurnOff() []speech.Passage {
	r.on = false
	return messagesIn(r.takeQueue())
}

// Draw rings the focus for a finger. The host does so for the arrows.
func (r *Reader) Draw(s *scene.Scene) {
	if !r.on || r.usingKeys() {
		return
	}
	if c := r.focused(); c != nil {
		kit := &r.opts.Screens.Kit
		kit.Ring(s, c.Rect, kit.Radius, art.NoIcon)
	}
}

// focused returns the control that a double tap or select would choose, or nil.
func (r *Reader) focused() *ui.Control {
	layer := r.top()
	if layer.Page.HideFocus && r.usingKeys() {
		return nil
	}
	return layer.Focus.On(&layer.Page)
}

func (r *Reader) top() *ui.Layer { return r.opts.Screens.Top() }

func (r *Reader) usingKeys() bool { return r.opts.Host.Hands.UsingKeys() }
