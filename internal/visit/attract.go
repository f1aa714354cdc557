package visit

import (
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/jigsaw"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/puzzle"
)

const (
	attractStep = 1200 * time.Millisecond // mostly rest, when nothing is drawn
	attractHold = 4 * time.Second
	attractFade = 350 * time.Millisecond
	// keptHold is how long a kept jigsaw is shown.
	keptHold = 12 * time.Second
	// A round that is stuck gives way after this.
	attractLimit = 30 * time.Second
)

// attract is the invitation, in which a game plays itself. Each round has another
// picture and a second language, and swaps the board with the words, so that nothing burns in.
type attract struct {
	app     *App
	round   int // 0 until there are pictures
	picture exhibit.Picture
	game    *rules
	// guest is the language that is shown beside the exhibit's own, or "".
	guest string
	// kept is the jigsaw that it shows instead, if any.
	kept  *keptJigsaw
	began time.Duration
	drift input.Point // from -1 to 1, of the room that there is to drift in

	demo  game.Demo
	frame game.Frame
	whole *scene.Image
	// button is where the words that invite a touch are, on the screen.
	button image.Rectangle

	next   time.Duration // of the next step; 0 until the picture is there
	finish *finish
	appear ui.Motion
	leave  *ui.Motion
}

// Handle plays what is on show at a touch on it. Any other touch or press leads to the choices.
func (t *attract) Handle(e input.Event) bool {
	a, at := t.app, e.At.Pixel()
	isOnPuzzle := e.Kind == input.Down && (at.In(t.frame.Rect) || at.In(t.button))
	if !ui.Begins(e) || t.round == 0 || !isOnPuzzle && (t.kept == nil || !e.Kind.IsKey()) {
		return a.wakeOn(e)
	}
	a.wake()
	if !slices.Contains(a.games(), t.game) {
		a.begin()
		return true
	}
	a.chooseGame(t.game)
	if t.kept != nil && t.kept == a.kept {
		a.carryOn()
	} else {
		a.deal(t.picture)
	}
	return true
}

func (t *attract) startRound() {
	a := t.app
	*t = attract{
		app: a, round: t.round + 1, began: a.clock.Now, picture: a.pictures[a.rounds%len(a.pictures)],
		drift: input.Point{X: 2*a.rng.Float64() - 1, Y: 2*a.rng.Float64() - 1},
	}
	a.host.Views.Retry()
	a.host.Invalidate()

	// Every other round has a guest, unless a second language is always there.
	if languages := a.config.Languages; t.round%2 == 0 && len(languages) > 1 {
		t.guest = languages[1+(t.round/2-1)%(len(languages)-1)]
	}
	services := a.boardServices(a.host.Hands.UsingKeys)
	if picture, isKept := a.keptPicture(); isKept && t.round%3 != 0 { // an odd number, so that it swaps sides too
		t.picture, t.game, t.kept = picture, table[puzzle.Jigsaw], a.kept
		deal := game.Deal{Picture: picture, Size: t.kept.size(), Rand: rand.New(rand.NewPCG(t.kept.Seed, 0))}
		t.demo = jigsaw.NewStill(services, deal, t.kept.Arrangement)
		return
	}
	a.rounds++
	t.game = table[a.config.Games[(t.round-1)/2%len(a.config.Games)]]
	t.demo = t.game.newDemo(services, game.Deal{Picture: t.framed(), Size: square(3), Level: puzzle.Easy, Rand: a.rng})
}

func (t *attract) framed() exhibit.Picture { return t.game.framed(t.picture) }

// dropWithdrawnPicture starts another round if this one's picture has been taken down or corrected.
func (t *attract) dropWithdrawnPicture() {
	same := func(p exhibit.Picture) bool { return reflect.DeepEqual(t.game.framed(p), t.framed()) }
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
			if t.kept != nil {
				t.next += keptHold
			}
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
	if t.finish != nil || t.kept != nil {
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
	if t.kept == nil {
		t.whole = page.Uncut(t.framed(), t.frame.Rect.Size(), t.frame.Radius)
	}

	t.addWords(page, side)
}

// layout takes the game's own, moved a little and, in every other round, with its two parts swapped.
func (t *attract) layout(page *ui.Page) (area, side image.Rectangle) {
	m := page.Metrics
	wander := m.Margin * 3 / 4
	m.Stage = m.Stage.Inset(wander / 2)
	if t.app.footer {
		ui.CutBottom(&m.Stage, m.Control, 0)
	}
	area, side = game.Split(m, game.Shape(m, t.framed()))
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
