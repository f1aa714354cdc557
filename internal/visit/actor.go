package visit

import (
	"image"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// The actor's pace.
const (
	actorTap   = 60 * time.Millisecond
	actorDrag  = 250 * time.Millisecond
	actorPause = 120 * time.Millisecond
	actorLook  = 900 * time.Millisecond // at a new screen
	actorWatch = 4 * time.Second        // the invitation

	// Each visit is so many games, and every other one ends by walking away.
	gamesAVisit = 10
)

// Actor is a scripted visitor, for measuring. With one finger it plays each game,
// level and language in turn. It looks at the App, and acts only through events.
type Actor struct {
	// Pages is how far it leafs through the gallery before each game.
	Pages int
	// Listens has it hear the story of every third picture.
	Listens bool
	// Games counts those that it has finished or left.
	Games int

	app       *App
	send      func(input.Event)
	screen    ui.Screen // as last seen
	pagesSeen int       // pages, since the last game
	looks     int       // at the picture that has just been finished
	away      bool      // from a game, until the kiosk ends the visit
	until     time.Duration

	down     bool
	from, to input.Point
	stroke   ui.Motion
}

// NewActor returns an Actor that gives its events to send, as an input.Stream would.
func NewActor(a *App, send func(input.Event)) *Actor { return &Actor{Pages: 1, app: a, send: send} }

// Act does what is due, and returns when to call it again.
func (t *Actor) Act(now time.Duration) time.Duration {
	a := t.app
	switch {
	case now < t.until:
	case t.down:
		done := t.stroke.Smooth(now)
		t.finger(input.Move, t.from.Add(t.to.Sub(t.from).Mul(done)), now)
		if done == 1 {
			t.finger(input.Up, t.to, now)
			t.down = false
			t.until = now + actorPause
		}
	case t.away:
		t.away = a.visit.present
		t.until = now + actorLook
	case !a.host.Ready() || len(a.pictures) == 0:
		t.until = now + actorPause
	case t.screen != a.screens.Top().Screen:
		t.screen = a.screens.Top().Screen
		t.until = now + actorLook
		if !a.visit.present {
			t.until = now + actorWatch
		}
	default:
		t.until = now + actorPause // unless it finds something to do
		t.decide(now)
	}
	return max(now, t.until)
}

func (t *Actor) decide(now time.Duration) {
	switch s := t.screen.(type) {
	case *gallery:
		t.browse(s, now)
	case *menu:
		game, level := t.wanted()
		t.touch(now, "next_player", t.language(), string(game.name), level.String(), "close")
	case *play:
		t.play(s, now)
	case *story:
		t.leaveReward(now)
	case *zoomScreen:
		t.lookCloser(s, now)
	default:
		t.press(image.Point{}, image.Point{}, actorTap, now) // beside the invitation's puzzle
	}
}

// leaveReward first takes a closer look at every third picture, and may listen to the one after.
func (t *Actor) leaveReward(now time.Duration) {
	if t.Games%3 == 1 && t.looks == 0 && t.touch(now, "look_closer") {
		return
	}
	if t.Listens && t.Games%3 == 2 && t.looks == 0 && t.touch(now, "listen") {
		t.looks++
		t.screen = nil // so that it stays a moment
		return
	}
	t.looks = 0
	t.Games++
	if t.Games%gamesAVisit == 0 || !t.touch(now, "home", "play_again") {
		t.touch(now, "next_player", "menu")
	}
}

func (t *Actor) lookCloser(z *zoomScreen, now time.Duration) {
	t.looks++
	t.screen = nil // so that it looks at each view
	switch middle := ui.Middle(z.window); t.looks {
	case 1:
		t.touch(now, "next_detail", "zoom_in")
	case 2:
		t.press(middle, middle.Add(z.window.Size().Div(4)), actorDrag, now)
	default:
		t.touch(now, "close")
	}
}

func (t *Actor) language() string {
	return t.app.config.Languages[t.Games%len(t.app.config.Languages)]
}

// wanted returns the game and the level whose turn it is.
func (t *Actor) wanted() (*rules, puzzle.Level) {
	games, levels := t.app.games(), t.app.config.Levels
	return games[t.Games%len(games)], levels[t.Games/len(games)%len(levels)]
}

// browse touches an answer, or else the control that opens its question.
func (t *Actor) browse(g *gallery, now time.Duration) {
	a := t.app
	game, level := t.wanted()
	switch {
	case a.visit.language != t.language() && t.touch(now, t.language(), "language"):
	case a.visit.choice.game != game && t.touch(now, string(game.name), "game"):
	case a.visit.choice.level != level && t.touch(now, level.String(), "difficulty"):
	case t.pagesSeen < t.Pages && t.touch(now, "next"):
		t.pagesSeen++
		t.screen = nil // so that it looks at the new page
	default:
		first, end := g.onPage()
		t.pagesSeen = 0
		t.touch(now, cardID(first+t.Games%(end-first)))
	}
}

func (t *Actor) play(p *play, now time.Duration) {
	move, known := p.board.Hint()
	switch {
	case p.win != nil:
		t.until = p.win.end
	case (t.Games+1)%(2*gamesAVisit) == 0 && p.board.Moves() > 0:
		t.Games++
		t.away = true
	case (p.hints == 0 || !known && !p.coach.hinting) && t.touch(now, "hint"):
	case known:
		t.press(ui.Middle(move.From), ui.Middle(move.To), actorDrag, now)
	}
}

// touch taps the first of some controls that is on the screen, and reports whether there was one.
func (t *Actor) touch(now time.Duration, ids ...string) bool {
	for _, id := range ids {
		if c := t.app.screens.Top().Page.Find(id); c != nil {
			t.press(ui.Middle(c.Rect), ui.Middle(c.Rect), actorTap, now)
			return true
		}
	}
	return false
}

func (t *Actor) press(from, to image.Point, length, now time.Duration) {
	clock := ui.Clock{Now: now}
	t.down = true
	t.until = now
	t.from, t.to = ui.Exact(from), ui.Exact(to)
	t.stroke = clock.After(0, length)
	t.finger(input.Down, t.from, now)
}

func (t *Actor) finger(kind input.Kind, at input.Point, now time.Duration) {
	t.send(input.Event{Kind: kind, Source: input.Touch, Time: now, At: at})
}
