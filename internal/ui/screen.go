package ui

import (
	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
)

// Screen is something that fills the panel, or lies over a screen that does.
type Screen interface {
	// Compose lays out what stays still. It runs after a control has acted, and after Host.Invalidate.
	Compose(*Page)
	// Handle takes every key, and the fingers that are on no control. It reports
	// whether it used the event. A key that is not used moves the focus.
	Handle(input.Event) bool
	// Update does what is due by the clock.
	Update()
	// Draw adds what moves, and changes nothing.
	Draw(*scene.Scene)
}

// Static is embedded in a Screen that has no timer and no motion.
type Static struct{}

// Update does nothing.
func (Static) Update() {}

// Draw adds nothing.
func (Static) Draw(*scene.Scene) {}

// Layer is a screen on show, with its page and its focus.
type Layer struct {
	Screen Screen
	Page   Page
	Focus  Focus
	// UpsideDown has it face someone across a table. Its Screen does not know.
	UpsideDown bool

	presses presses
	dialog  bool // the layer below shows through, dimmed
}

func (l *Layer) compose(k *Kit) {
	l.Page.Reset(k)
	l.seat().Compose(&l.Page, func() { l.Screen.Compose(&l.Page) })
	if swipe := l.Page.Swipe; swipe != nil && l.UpsideDown {
		l.Page.SwipeArea = l.seat().Turn(l.Page.SwipeArea)
		l.Page.Swipe = func(step int) { swipe(-step) }
	}
}

func (l *Layer) seat() Seat {
	if !l.UpsideDown {
		return Seat{}
	}
	return Seat{OnScreen: l.Page.Screen, UpsideDown: true}
}

func (l *Layer) draw(s *scene.Scene) {
	l.Page.Draw(s)
	l.presses.draw(&l.Page, s)
	l.seat().Draw(s, func() { l.Screen.Draw(s) })
}
