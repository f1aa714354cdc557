package screens

import (
	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
)

// screen is a ui.Screen made of functions, which share its state.
type screen struct {
	staff *Staff

	// A screen has a form, or else composes itself.
	form    func() form
	compose func(*ui.Page)
	// These may be nil.
	handle func(input.Event) bool
	update func()
	draw   func(*scene.Scene)
	leave  func()

	firstBlock int // of the form's page
	// waiting are the results that came while another screen covered it.
	waiting    []func()
	submitting bool
	// current is cleared when it is covered or its stick changes, so that it reads again what it shows.
	current bool
	// busy keeps it open: there is no going back, and no closing by itself.
	busy bool
	// neverMirrored keeps its layout in a language that reads from the right.
	neverMirrored bool
	// forStick is for a screen that a stick brings up.
	forStick bool
}

func (sc *screen) Compose(page *ui.Page) {
	if sc.form != nil {
		sc.staff.composeForm(page, sc)
	} else {
		sc.compose(page)
	}
}

func (sc *screen) Handle(e input.Event) bool {
	if sc.handle != nil && sc.handle(e) {
		return true
	}
	back := ui.Pressed(e, input.KeyBack)
	if back && !sc.busy {
		sc.staff.pop()
	}
	return back
}

func (sc *screen) Update() {
	waiting := sc.waiting
	sc.waiting = nil
	for _, do := range waiting {
		sc.staff.whenTop(sc, do)
	}
	if sc.update != nil && sc.staff.isTop(sc) {
		sc.update()
	}
}

func (sc *screen) Draw(s *scene.Scene) {
	if sc.draw != nil {
		sc.draw(s)
	}
}
