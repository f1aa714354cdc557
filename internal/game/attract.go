package game

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/puzzle"
)

const (
	attractStep = 1200 * time.Millisecond // mostly rest, when nothing is drawn
	attractHold = 4 * time.Second
	attractFade = 350 * time.Millisecond
	// A round that is stuck gives way after this.
	attractLimit = 30 * time.Second
)

// attract plays by itself and invites. Each round has another picture and
// language, and swaps the board with the words, so that nothing burns in.
type attract struct {
	app     *App
	round   int
	picture exhibit.Picture
	began   time.Duration
	drift   input.Point // from -1 to 1, of the room that there is to drift in

	slide  *slide // or nil, if the round shows the place game
	order  []int  // in which the pieces are placed
	placed int
	drop   ui.Motion
	set    tileset
	whole  *scene.Image

	next   time.Duration // of the next step; 0 until the picture is there
	finish *finish
	appear ui.Motion
	leave  *ui.Motion
}

func (t *attract) handle(e input.Event) bool { return t.app.wakeOn(e) }

func (t *attract) startRound() {
	a := t.app
	*t = attract{
		app: a, round: t.round + 1, began: a.clock.Now, picture: a.pictures[a.attracted%len(a.pictures)],
		drift: input.Point{X: 2*a.rng.Float64() - 1, Y: 2*a.rng.Float64() - 1},
	}
	a.attracted++
	a.views.Retry()
	// The exhibit's own language has every other round.
	languages := a.config.Languages
	if a.visit.language = languages[0]; t.round%2 == 0 && len(languages) > 1 {
		a.visit.language = languages[1+(t.round/2-1)%(len(languages)-1)]
	}
	if game := a.config.Games[(t.round-1)/2%len(a.config.Games)]; game == exhibit.Slide {
		t.slide = dealSlide(a, square(3), puzzle.Easy)
		t.slide.glideTime = 260 * time.Millisecond
	} else {
		t.order = a.rng.Perm(9)
		t.placed = 3
	}
	a.stale = true
}

func (t *attract) update() {
	a, clock := t.app, &t.app.clock
	switch {
	case len(a.pictures) == 0:
	case t.round == 0 || t.leave != nil && clock.Reached(t.leave.End()) || clock.Reached(t.began+attractLimit):
		t.startRound()
	case t.leave != nil:
	case t.next == 0:
		if t.set.sheet.Image != nil || t.set.unreadable() {
			t.appear, t.next = clock.Start(attractFade), clock.Now+attractFade+attractStep
			clock.Reached(t.next)
		}
	case clock.Reached(t.next):
		t.step()
		clock.Reached(t.next)
	}
}

func (t *attract) step() {
	clock := &t.app.clock
	t.next = clock.Now + attractStep
	done := false
	switch {
	case t.finish != nil:
		leave := clock.Start(attractFade)
		t.leave = &leave
	case t.slide == nil:
		t.placed, t.drop = t.placed+1, clock.Start(300*time.Millisecond)
		done = t.placed == len(t.order)
	default:
		if _, known := t.slide.advise(); known {
			t.slide.follow()
		}
		done = t.slide.solved()
	}
	if done {
		finish := startFinish(clock)
		t.finish, t.next = &finish, finish.seal.End()+attractHold
	}
}

func (t *attract) compose(page *ui.Page) {
	a := t.app
	if t.round == 0 {
		page.Text(a.say.Say("getting_ready"), page.Stage.Inset(page.Margin), ui.Style{Font: text.Serif, Ems: 1.5, Lines: 2, Align: text.Centre, Ink: page.Quiet})
		return
	}
	board, side := t.layout(page)
	t.set = a.cut(page, t.picture, square(3), board, false)
	t.whole = a.uncut(t.picture, t.set.Bounds().Size(), t.set.radius)
	if t.slide != nil {
		t.slide.set = t.set
	}

	invite := ui.Control{Icon: art.Hand, Word: a.say.Say("touch_to_play"), Look: ui.Primary}
	if !a.panel.Touch {
		invite.Icon, invite.Word = art.ArrowUp, a.say.Say("press_to_play")
	}
	credit := a.label(t.picture, 1.1, 1, text.Centre)
	page.Column(ui.CutBottom(&side, page.Height(side.Size(), credit...), page.Gap), credit...)

	headline := ui.Line{Text: a.say.Say("invitation"), Style: ui.Style{Font: text.Serif, Ems: 2.3, Lines: 3, Align: text.Centre, Ink: page.Ink}}
	lines := []ui.Line{headline}
	if a.config.Title != "" {
		lines[0].Text = a.config.Title
		lines = append(lines, ui.Line{Text: headline.Text, Style: ui.Style{Ems: 1.2, Lines: 2, Align: text.Centre, Ink: page.Quiet}, Above: page.Gap})
	}
	logo, button := 0, page.Control+page.Ems(1.4)
	if a.config.Logo {
		logo = min(page.Ems(5), side.Dy()/4)
	}
	height := page.Height(side.Size().Sub(image.Pt(0, logo+button)), lines...)
	side = ui.Centred(side, image.Pt(side.Dx(), logo+height+button))
	a.logo(page, ui.CutTop(&side, logo*4/5, logo/5), text.Centre)
	page.Add(invite, ui.Centred(ui.CutBottom(&side, page.Control, 0), image.Pt(min(side.Dx(), page.Ems(19)), page.Control)))
	page.Controls = page.Controls[:0] // it only looks like one: the whole screen is the control
	page.Column(side, lines...)
}

// layout takes the game's own, moved a little and, in every other round, turned about.
func (t *attract) layout(page *ui.Page) (board, side image.Rectangle) {
	m := page.Metrics
	wander := m.Margin * 3 / 4
	if m.Stage = m.Stage.Inset(wander / 2); t.app.footer {
		ui.CutBottom(&m.Stage, m.Control, 0)
	}
	board, side = split(m, shapeOf(m, t.picture))
	both := board.Union(side)
	shift := ui.Middle(m.Stage).Sub(ui.Middle(both)).Add(t.drift.Mul(float64(wander)).Pixel())
	place := func(r image.Rectangle) image.Rectangle {
		switch turned := t.round%2 == 0; {
		case m.Tall() && turned:
			r.Min.Y, r.Max.Y = both.Min.Y+both.Max.Y-r.Max.Y, both.Min.Y+both.Max.Y-r.Min.Y
		case !m.Tall() && turned != page.Mirrored:
			r.Min.X, r.Max.X = both.Min.X+both.Max.X-r.Max.X, both.Min.X+both.Max.X-r.Min.X
		}
		return r.Add(shift)
	}
	return place(board), place(side)
}

func (t *attract) draw(s *scene.Scene) {
	now := t.app.clock.Now
	if !t.finish.covers(now, t.whole) {
		t.drawPieces(s, now)
	}
	if t.finish != nil {
		t.finish.draw(s, now, &t.set, t.whole)
	}
	switch {
	case t.leave != nil:
		ui.Veil(s, t.leave.Smooth(now))
	case t.next == 0 && t.round > 1:
		ui.Veil(s, 1)
	case t.round > 1:
		ui.Veil(s, 1-t.appear.Smooth(now))
	}
}

func (t *attract) drawPieces(s *scene.Scene, now time.Duration) {
	if t.slide != nil {
		t.slide.draw(s)
	}
	for i, piece := range t.order[:t.placed] {
		at, landed := t.set.At(piece), 1.0
		if i == t.placed-1 {
			landed = t.drop.Out(now)
		}
		t.set.draw(s, piece, at.Sub(image.Pt(0, int((1-landed)*float64(at.Dy())/3))), landed)
	}
}
