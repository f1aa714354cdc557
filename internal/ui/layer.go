package ui

import (
	"image"
	"slices"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// Panel describes the screen, after rotation.
type Panel struct {
	Size   image.Point
	Inches float64 // 0 if unknown
	// MaxImage is the longest side that the graphics card can draw.
	MaxImage int
	Touch    bool
}

// Layer is a page, and someone's hold on it.
type Layer struct {
	Page    Page
	Presses Presses
	Focus   Focus
}

// Release forgets the fingers and the focus, for a new screen.
func (l *Layer) Release() { l.Presses, l.Focus = Presses{}, "" }

// Draw adds the page, with whatever is being pressed lit.
func (l *Layer) Draw(s *scene.Scene) {
	l.Page.Draw(s)
	l.Presses.Draw(&l.Page, s)
}

// Hands is what is known of how someone is working the kiosk.
type Hands struct {
	// Source is that of the last touch or press.
	Source input.Source
	// NoSelect lists the sources that are known to have no select.
	NoSelect []input.Source

	// selectSeen says which sources have had select pressed since power-on. Until
	// then there may be no such button, whatever the settings say.
	selectSeen [input.Joystick + 1]bool
	repeats    bool
}

// Begins reports whether an event is the start of a touch or a press.
func Begins(e input.Event) bool { return e.Kind == input.Down || e.Kind == input.Press }

// Pressed reports whether an event is the press of a key.
func Pressed(e input.Event, key input.Key) bool { return e.Kind == input.Press && e.Key == key }

// Note learns from an event, and reports whether what is known has changed.
func (h *Hands) Note(e input.Event) (changed bool) {
	if Begins(e) {
		changed, h.Source, h.repeats = e.Source != h.Source, e.Source, true
		if Pressed(e, input.KeySelect) && !h.selectSeen[e.Source] {
			h.selectSeen[e.Source], changed = true, true
		}
	}
	return changed
}

// StopRepeats keeps an arrow that is being held from running on into a new screen.
func (h *Hands) StopRepeats() { h.repeats = false }

// UsingKeys reports whether the last thing used was anything but a finger or a mouse.
func (h *Hands) UsingKeys() bool { return h.Source != input.Touch && h.Source != input.Mouse }

// ArrowsAlone reports whether what is being used has no select.
func (h *Hands) ArrowsAlone() bool { return slices.Contains(h.NoSelect, h.Source) }

// SelectInDoubt reports whether buttons or a joystick are being used whose select, if there is one, has never been pressed.
func (h *Hands) SelectInDoubt() bool {
	return (h.Source == input.Buttons || h.Source == input.Joystick) && !h.selectSeen[h.Source]
}

// Route gives an event to a layer's controls or to its screen. The screen has
// the fingers that are on no control, and first refusal of every key.
func (h *Hands) Route(l *Layer, e input.Event, screen func(input.Event) (used bool)) {
	switch {
	case !e.Kind.IsKey():
		if !l.Presses.Handle(&l.Page, e) {
			screen(e)
		}
	case e.Kind == input.Repeat && !h.repeats:
	case screen(e) || e.Kind == input.Release:
	case e.Key == input.KeySelect || e.Key == input.KeyUp && h.upChooses(l):
		if c := l.Focus.On(&l.Page); c != nil && e.Kind == input.Press {
			l.Focus = Focus(c.ID)
			c.Do()
		}
	default:
		if d, arrow := e.Key.Direction(); arrow {
			l.Focus, _ = l.Focus.Move(&l.Page, d)
		}
	}
}

// upChooses reports whether the up arrow stands in for select: wherever there
// may be none. A keyboard is probably not four buttons on an encoder, so there
// it does so only for the main control, or with nothing above.
func (h *Hands) upChooses(l *Layer) bool {
	if h.ArrowsAlone() || h.SelectInDoubt() {
		return true
	}
	c := l.Focus.On(&l.Page)
	_, leadsSomewhere := l.Focus.Move(&l.Page, puzzle.Up)
	return c != nil && !h.selectSeen[h.Source] && (!leadsSomewhere || c.Look == Primary)
}

// DrawFocus marks the control that the arrows are on, for someone who is using them.
func (h *Hands) DrawFocus(l *Layer, s *scene.Scene) {
	if c := l.Focus.On(&l.Page); c != nil && h.UsingKeys() {
		key := art.NoIcon
		if h.upChooses(l) {
			key = art.ArrowUp
		}
		l.Page.Ring(s, c.Rect, l.Page.Radius, key)
	}
}
