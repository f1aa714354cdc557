package visit

import (
	"image"
	"reflect"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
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

// attract is the invitation, in which a game plays itself. Each round has another
// picture and language, and swaps the board with the words, so that nothing burns in.
type attract struct {
	app     *App
	round   int // 0 until there are pictures
	picture exhibit.Picture
	began   time.Duration
	drift   input.Point // from -1 to 1, of the room that there is to drift in

	demo  game.Demo
	frame game.Frame
	whole *scene.Image

	next   time.Duration // of the next step; 0 until the picture is there
	finish *finish
	appear ui.Motion
	leave  *ui.Motion
}

func (t *attract) Handle(e input.Event) bool { return t.app.wakeOn(e) }

func (t *attract) startRound() {
	a := t.app
	*t = attract{
		app: a, round: t.round + 1, began: a.clock.Now, picture: a.pictures[a.rounds%len(a.pictures)],
		drift: input.Point{X: 2*a.rng.Float64() - 1, Y: 2*a.rng.Float64() - 1},
	}
	a.rounds++
	a.host.Views.Retry()
	// The exhibit's own language has every other round.
	languages := a.config.Languages
	a.visit.language = languages[0]
	if t.round%2 == 0 && len(languages) > 1 {
		a.visit.language = languages[1+(t.round/2-1)%(len(languages)-1)]
	}
	shown := table[a.config.Games[(t.round-1)/2%len(a.config.Games)]]
	t.demo = shown.newDemo(a.boardServices(a.host.Hands.UsingKeys), game.Deal{Picture: t.picture, Size: square(3), Level: puzzle.Easy, Rand: a.rng})
	a.host.Invalidate()
}

// dropWithdrawnPicture starts another round if this one's picture has been taken down or corrected.
func (t *attract) dropWithdrawnPicture() {
	same := func(p exhibit.Picture) bool { return reflect.DeepEqual(p, t.picture) }
	if t.round > 0 && !slices.ContainsFunc(t.app.pictures, same) {
		t.startRound()
	}
}

func (t *attract) Update() {
	a, clock := t.app, t.app.clock
	switch {
	case len(a.pictures) == 0:
	case t.round == 0 || t.leave != nil && clock.Reached(t.leave.End()) || clock.Reached(t.began+attractLimit):
		t.startRound()
	case t.leave != nil:
	case t.next == 0:
		if t.demo.Ready() {
			t.appear = clock.Start(attractFade)
			t.next = clock.Now + attractFade + attractStep
			clock.WakeAt(t.next)
		}
	case clock.Reached(t.next):
		t.step()
		clock.WakeAt(t.next)
	}
}

func (t *attract) step() {
	clock := t.app.clock
	t.next = clock.Now + attractStep
	if t.finish != nil {
		t.leave = new(clock.Start(attractFade))
		return
	}
	t.demo.Step()
	if t.demo.Solved() {
		t.finish = new(startFinish(clock))
		t.next = t.finish.seal.End() + attractHold
	}
}

func (t *attract) Compose(page *ui.Page) {
	a := t.app
	if t.round == 0 {
		page.Text(a.say.Say("getting_ready"), page.Stage.Inset(page.Margin), ui.Style{Font: text.Heading, Ems: 1.5, Lines: 2, Align: text.Centre, Ink: page.Quiet})
		return
	}
	a.NotePicture(t.picture.Key)
	area, side := t.layout(page)
	t.frame = t.demo.Compose(page, area)
	t.whole = page.Uncut(t.picture, t.frame.Rect.Size(), t.frame.Radius)

	invite := ui.Control{Icon: art.Hand, Word: a.say.Say("touch_to_play"), Look: ui.Primary}
	if !a.host.Panel().Touch {
		invite.Icon, invite.Word = art.ArrowUp, a.say.Say("press_to_play")
	}
	credit := fitLabel(page.Kit, image.Pt(side.Dx(), side.Dy()/3), a.label(t.picture, 1.1, 1, text.Centre))
	page.Column(ui.CutBottom(&side, page.Height(side.Size(), credit...), page.Gap), credit...)

	lines := a.headlines(page, 2.3)
	logo, button := 0, page.Control+page.Ems(1.4)
	if a.config.Logo != "" {
		logo = min(page.Ems(5), side.Dy()/4)
	}
	height := page.Height(side.Size().Sub(image.Pt(0, logo+button)), lines...)
	side = ui.Centred(side, image.Pt(side.Dx(), logo+height+button))
	a.logo(page, ui.CutTop(&side, logo*4/5, logo/5), text.Centre)
	page.Add(invite, ui.Centred(ui.CutBottom(&side, page.Control, 0), image.Pt(min(side.Dx(), page.Ems(19)), page.Control)))
	page.Controls = page.Controls[:0] // it only looks like one: the whole screen is the control
	page.Column(side, lines...)
}

// layout takes the game's own, moved a little and, in every other round, with its two parts swapped.
func (t *attract) layout(page *ui.Page) (area, side image.Rectangle) {
	m := page.Metrics
	wander := m.Margin * 3 / 4
	m.Stage = m.Stage.Inset(wander / 2)
	if t.app.footer {
		ui.CutBottom(&m.Stage, m.Control, 0)
	}
	area, side = game.Split(m, game.Shape(m, t.picture))
	both := area.Union(side)
	shift := ui.Middle(m.Stage).Sub(ui.Middle(both)).Add(t.drift.Mul(float64(wander)).Pixel())
	arrange := func(r image.Rectangle) image.Rectangle {
		switch swapped := t.round%2 == 0; {
		case m.Tall() && swapped:
			r.Min.Y, r.Max.Y = both.Min.Y+both.Max.Y-r.Max.Y, both.Min.Y+both.Max.Y-r.Min.Y
		case !m.Tall() && swapped != page.Mirrored:
			r.Min.X, r.Max.X = both.Min.X+both.Max.X-r.Max.X, both.Min.X+both.Max.X-r.Min.X
		}
		return r.Add(shift)
	}
	return arrange(area), arrange(side)
}

func (t *attract) Draw(s *scene.Scene) {
	if t.round == 0 {
		return
	}
	now := t.app.clock.Now
	if !t.finish.covers(now, t.whole) {
		t.demo.Draw(s)
	}
	if t.finish != nil {
		t.finish.draw(s, now, t.whole, t.frame.Rect)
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
