package ui

import (
	"slices"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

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

// note learns from an event, and reports whether what is known has changed.
func (h *Hands) note(e input.Event) (changed bool) {
	if !Begins(e) {
		return false
	}
	changed = e.Source != h.Source
	h.Source = e.Source
	h.repeats = true
	if Pressed(e, input.KeySelect) && !h.selectSeen[e.Source] {
		h.selectSeen[e.Source] = true
		return true
	}
	return changed
}

// AssumeSelect says that a source surely has one, as a browser's keyboard does.
func (h *Hands) AssumeSelect(source input.Source) { h.selectSeen[source] = true }

// stopRepeats keeps an arrow that is being held from running on into a new screen.
func (h *Hands) stopRepeats() { h.repeats = false }

func (h *Hands) ignores(e input.Event) bool { return e.Kind == input.Repeat && !h.repeats }

// UsingKeys reports whether the last thing used was anything but a finger or a mouse.
func (h *Hands) UsingKeys() bool { return h.Source != input.Touch && h.Source != input.Mouse }

// ArrowsAlone reports whether what is being used has no select.
func (h *Hands) ArrowsAlone() bool { return slices.Contains(h.NoSelect, h.Source) }

// SelectInDoubt reports whether buttons or a joystick are being used whose select, if there is one, has never been pressed.
func (h *Hands) SelectInDoubt() bool {
	return (h.Source == input.Buttons || h.Source == input.Joystick) && !h.selectSeen[h.Source]
}

// navigate moves a layer's focus for a key, or returns the action of the control that it chooses.
func (h *Hands) navigate(l *Layer, e input.Event) (action func()) {
	if e.Kind == input.Release {
		return nil
	}
	if e.Key == input.KeySelect || e.Key == input.KeyUp && h.upSelects(l) {
		c := l.Focus.On(&l.Page)
		if c == nil || e.Kind != input.Press {
			return nil
		}
		l.Focus = Focus(c.ID)
		return c.Do
	}
	if d, arrow := e.Key.Direction(); arrow {
		l.Focus, _ = l.Focus.Move(&l.Page, d)
	}
	return nil
}

// upSelects reports whether the up arrow stands in for select, as it does where there may be none.
func (h *Hands) upSelects(l *Layer) bool {
	if h.ArrowsAlone() || h.SelectInDoubt() {
		return true
	}
	// A keyboard may be four buttons on an encoder, but probably is not. So up
	// selects only on the main control, or where there is nothing above.
	c := l.Focus.On(&l.Page)
	_, controlAbove := l.Focus.Move(&l.Page, puzzle.Up)
	return c != nil && !h.selectSeen[h.Source] && (!controlAbove || c.Look == Primary)
}

// drawFocus marks the control that the arrows are on, for someone who is using them.
func (h *Hands) drawFocus(l *Layer, s *scene.Scene) {
	c := l.Focus.On(&l.Page)
	if c == nil || l.Page.HideFocus || !h.UsingKeys() {
		return
	}
	key := art.NoIcon
	if h.upSelects(l) {
		key = art.ArrowUp
	}
	l.Page.Ring(s, c.Rect, l.Page.Radius, key)
}
