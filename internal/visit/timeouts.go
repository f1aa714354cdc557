package visit

import (
	"image"
	"strconv"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/visitor"
)

// warning is how long a visitor is given before a time-out takes effect.
const warning = 20 * time.Second

// keepTime ends a visit that has reached its limit, and asks after one that seems abandoned.
func (a *App) keepTime() {
	if a.limitReached() {
		a.announce("time_is_up")
		a.EndVisit()
		return
	}
	_, asking := a.screens.Top().Screen.(*stillThere)
	idleAt := max(a.visit.active, a.visit.heard) + a.stretched(a.config.Idle) + a.readingTime
	if a.config.Idle > 0 && !asking && !a.speaker.Busy() && a.clock.Reached(idleAt) {
		a.letGo()
		a.pushDialog(&stillThere{app: a, asked: a.clock.Now, left: ui.Countdown{End: a.clock.Now + a.stretched(warning)}})
	}
}

// limitReached counts down the last seconds of a visit that has a limit.
func (a *App) limitReached() bool {
	left := &a.visit.left
	left.End = a.visit.began + a.stretched(a.config.VisitLimit)
	if a.config.VisitLimit > 0 && a.clock.Reached(left.End-a.stretched(warning)) {
		begins := left.Seconds == 0
		over := a.host.CountDown(left)
		if begins && a.reader.On() {
			a.speaker.Hush()
			a.reader.Announce(a.say.Fill("turn_ends_in", visitor.Values{"N": left.Seconds}))
		}
		return over
	}
	if left.Seconds != 0 { // the limit has been raised
		left.Seconds = 0
		a.host.Invalidate()
	}
	return false
}

// announceEnd counts down the visit at the top of room, without stopping the game.
func (a *App) announceEnd(page *ui.Page, room *image.Rectangle, seconds int) {
	style := ui.Style{Font: text.Bold, Ems: 1.1, Ink: page.OnAccent}
	words := a.say.Say("turn_ends")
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
		{Text: strconv.Itoa(s.left.Seconds), Style: ui.Style{Font: text.Bold, Ems: 4, Align: text.Centre, Ink: page.Accent, Silent: true}},
	}
	r := dialogCard(page, image.Pt(page.Ems(22), page.Ems(8.6)+page.Control))
	page.Add(ui.Control{ID: "stay", Icon: art.Play, Word: a.say.Say("keep_playing"), Look: ui.Primary, Do: s.dismiss}, ui.CutBottom(&r, page.Control, 0))
	page.Column(r, lines...)
	page.Tell(a.passage("answer_within", visitor.Values{"N": int((s.left.End - s.asked) / time.Second)}))
}
