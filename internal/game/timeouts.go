package game

import (
	"image"
	"strconv"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// warning is how long a visitor is given before a time-out takes effect.
const warning = 20 * time.Second

// timeKeeper is the overlay of the visitor's screens. It ends a visit that has
// been abandoned or has reached its limit, shows notices, and fades each new screen in.
type timeKeeper struct{ app *App }

func (t timeKeeper) Handle(e input.Event) bool {
	if ui.Begins(e) {
		t.app.visit.active = e.Time
	}
	return false
}

func (t timeKeeper) Update() {
	a, v := t.app, &t.app.visit
	a.expireNotice()
	if !v.present {
		return
	}
	if t.limitReached() {
		a.EndVisit()
		return
	}
	_, asking := a.screens.Top().Screen.(*stillThere)
	if idleAt := v.active + a.config.Idle + a.readingTime; !asking && a.clock.Reached(idleAt) {
		a.letGo()
		a.screens.PushDialog(&stillThere{app: a, asked: a.clock.Now, left: ui.Countdown{End: a.clock.Now + warning}})
	}
}

// limitReached counts down the last seconds of a visit that has a limit.
func (t timeKeeper) limitReached() bool {
	a, left := t.app, &t.app.visit.left
	left.End = a.visit.began + a.config.VisitLimit
	if a.config.VisitLimit > 0 && a.clock.Reached(left.End-warning) {
		return a.host.CountDown(left)
	}
	if left.Seconds != 0 { // staff have raised the limit
		left.Seconds = 0
		a.host.Invalidate()
	}
	return false
}

func (t timeKeeper) Compose(page *ui.Page) {
	room := page.Stage
	if seconds := t.app.visit.left.Seconds; seconds != 0 {
		t.announceEnd(page, &room, seconds)
	}
	t.app.notice.compose(page, room)
}

// announceEnd counts down the visit at the top of room, without stopping the game.
func (t timeKeeper) announceEnd(page *ui.Page, room *image.Rectangle, seconds int) {
	style := ui.Style{Font: text.Bold, Ems: 1.1, Ink: page.OnAccent}
	words := t.app.say.Say("turn_ends")
	height := page.Ems(2)
	width := page.Measure(words, image.Pt(page.Stage.Dx()-page.Ems(7), height), style).X + page.Ems(6)
	r := ui.Centred(ui.CutTop(room, height+page.Gap, 0), image.Pt(width, height))
	page.Panel(r, height/2, page.Accent)
	page.Symbol(art.People, ui.CutLeft(&r, page.Ems(2.8), 0).Inset(page.Ems(.3)), page.OnAccent)
	count := ui.CutRight(&r, page.Ems(2.8), 0)
	page.Text(words, r, style)
	style.Align = text.Centre
	page.Text(strconv.Itoa(seconds), count, style)
}

func (t timeKeeper) Draw(s *scene.Scene) { ui.Veil(s, 1-t.app.fadeIn.Out(t.app.clock.Now)) }

// stillThere asks an idle visitor to show that they have not left.
type stillThere struct {
	ui.Static
	app   *App
	left  ui.Countdown
	asked time.Duration
}

// dismiss returns the visitor to where they were.
func (s *stillThere) dismiss() { s.app.screens.Pop() }

// Update takes any touch for an answer, even one that never becomes a tap on the control.
func (s *stillThere) Update() {
	a := s.app
	if a.visit.active >= s.asked {
		s.dismiss()
	} else if a.host.CountDown(&s.left) {
		a.EndVisit()
	}
}

func (s *stillThere) Handle(e input.Event) bool {
	if ui.Begins(e) {
		s.dismiss()
	}
	return true
}

func (s *stillThere) Compose(page *ui.Page) {
	a := s.app
	lines := []ui.Line{
		{Text: a.say.Say("still_there"), Style: ui.Style{Font: text.Heading, Ems: 2, Lines: 1, Align: text.Centre, Ink: page.Ink}},
		{Text: strconv.Itoa(s.left.Seconds), Style: ui.Style{Font: text.Bold, Ems: 4, Align: text.Centre, Ink: page.Accent}},
	}
	r := dialogCard(page, image.Pt(page.Ems(22), page.Ems(8.6)+page.Control))
	page.Add(ui.Control{ID: "stay", Icon: art.Play, Word: a.say.Say("keep_playing"), Look: ui.Primary, Do: s.dismiss}, ui.CutBottom(&r, page.Control, 0))
	page.Column(r, lines...)
}
