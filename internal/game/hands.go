package game

import (
	"slices"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/art"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// hands is what is known of how the visitor plays.
type hands struct {
	source input.Source // of the last touch or press
	// selectSeen is whether anyone has pressed select since power-on. Until then
	// there may be no such button, whatever the settings say.
	selectSeen bool
	// repeats is false from a change of screen until the next press, so that a held arrow does not run on.
	repeats bool
}

func (a *App) usingKeys() bool { return a.hands.source != input.Touch && a.hands.source != input.Mouse }

func (a *App) arrowsAlone() bool { return slices.Contains(a.config.ArrowsAlone, a.hands.source) }

// Handle takes an event from an input.Stream. A move happens at once; the picture catches up.
func (a *App) Handle(e input.Event) {
	a.clock.Now = e.Time
	if !a.ready() {
		return
	}
	if begins(e) {
		a.stale = a.stale || e.Source != a.hands.source
		a.hands.source, a.hands.repeats = e.Source, true
		a.hands.selectSeen = a.hands.selectSeen || e.Kind == input.Press && e.Key == input.KeySelect
		a.visit.active = e.Time
	}
	a.refresh()
	switch l := a.top(); {
	case !e.Kind.IsKey():
		if !l.presses.Handle(&l.page, e) {
			l.screen.handle(e)
		}
	case e.Kind == input.Repeat && !a.hands.repeats:
	case !l.screen.handle(e) && e.Kind != input.Release:
		a.navigate(l, e)
	}
	a.refresh()
}

// navigate works a page's controls with the arrows and select.
func (a *App) navigate(l *layer, e input.Event) {
	d, arrow := e.Key.Direction()
	switch chooses := e.Key == input.KeySelect || e.Key == input.KeyUp && a.upChooses(l); {
	case chooses:
		if c := l.focus.On(&l.page); c != nil && e.Kind == input.Press {
			l.focus = ui.Focus(c.ID)
			c.Do()
		}
	case arrow:
		l.focus, _ = l.focus.Move(&l.page, d)
	}
}

// upChooses reports whether the up arrow stands in for select: always where there
// is none, and while there may be none, wherever up has nothing else to do.
func (a *App) upChooses(l *layer) bool {
	_, leadsSomewhere := l.focus.Move(&l.page, puzzle.Up)
	return a.arrowsAlone() || !a.hands.selectSeen && !leadsSomewhere
}

func (a *App) drawFocus(s *scene.Scene) {
	l := a.top()
	if _, playing := l.screen.(*play); playing || !a.usingKeys() {
		return // in play, the arrows are the game's
	}
	if c := l.focus.On(&l.page); c != nil {
		key := art.NoIcon
		if a.upChooses(l) {
			key = art.ArrowUp
		}
		a.kit.Ring(s, c.Rect, a.kit.Radius, key)
	}
}

func pressed(e input.Event, key input.Key) bool { return e.Kind == input.Press && e.Key == key }

// begins reports whether an event is the start of a touch or a press.
func begins(e input.Event) bool { return e.Kind == input.Down || e.Kind == input.Press }
