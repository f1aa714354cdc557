package visit

import (
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
)

// glance is the longest that someone looks at a story without reading it.
const glance = 5 * time.Second

// overlay lies over all the visitor's screens. It has the time-outs, the screen reader and notices, and fades each new screen in.
type overlay struct{ app *App }

func (o overlay) Handle(e input.Event) bool {
	if ui.Begins(e) {
		o.app.visit.active = e.Time
		if s, isStory := o.app.base.(*story); isStory && e.Time-s.opened >= glance {
			o.app.visit.uses.Label = true
		}
	}
	return o.app.offerToReader(e)
}

func (o overlay) Update() {
	a := o.app
	a.expireNotice()
	a.expireKept()
	a.reader.Update()
	if a.reader.On() && a.needsSight() && a.screens.Len() == 1 {
		a.askToLeave()
	}
	if a.visit.present {
		a.noteUses()
		a.keepTime()
	}
}

func (o overlay) Compose(page *ui.Page) {
	room := page.Stage
	if seconds := o.app.visit.left.Seconds; seconds != 0 {
		o.app.announceEnd(page, &room, seconds)
	}
	o.app.notice.compose(page, room)
}

func (o overlay) Draw(s *scene.Scene) {
	o.app.reader.Draw(s)
	ui.Veil(s, 1-o.app.fadeIn.Out(o.app.clock.Now))
}
