package game

import (
	"image"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

const (
	hesitation = 4 * time.Second
	demoTime   = 2 * time.Second
	demoRest   = 1500 * time.Millisecond
	demoRounds = 3 // after which the move stays marked

	// "Show me" aims to take about showTime, at between these paces.
	showTime    = 20 * time.Second
	slowestStep = 650 * time.Millisecond
	fastestStep = 140 * time.Millisecond
)

// coach helps a player in three ways: it demonstrates a first move, marks a hint, and plays out the solution.
type coach struct {
	play *play

	demosLeft int
	demo      ui.Motion

	hinting bool
	pop     ui.Motion

	showing bool
	pace    time.Duration
	next    time.Duration // of the next move shown
}

func newCoach(p *play) coach {
	c := coach{play: p}
	if !slices.Contains(p.app.visit.knows, p.choice.game.name) {
		c.demosLeft = demoRounds
	}
	return c
}

func (c *coach) hint() { c.hinting, c.pop = true, c.play.app.flourish(300*time.Millisecond) }

func (c *coach) show() {
	c.showing, c.pace, c.next = true, 0, c.play.app.clock.Now+slowestStep/2
	c.play.app.stale = true
}

func (c *coach) stop() {
	c.play.app.stale = c.play.app.stale || c.showing
	c.hinting, c.showing, c.demo = false, false, ui.Motion{}
}

func (c *coach) moved() {
	c.hinting, c.demo, c.demosLeft = false, ui.Motion{}, 0
	if v, game := &c.play.app.visit, c.play.choice.game.name; !slices.Contains(v.knows, game) {
		v.knows = append(v.knows, game)
	}
}

func (c *coach) update() {
	p, clock := c.play, &c.play.app.clock
	if !c.showing && !c.hinting && c.demosLeft == 0 {
		return
	}
	p.board.think()
	move, known := p.board.advise()
	switch {
	case !known || c.hinting:
	case c.showing:
		if c.pace == 0 {
			c.pace = max(fastestStep, min(showTime/time.Duration(move.left), slowestStep))
		}
		if clock.Reached(c.next) {
			c.next = clock.Now + c.pace
			p.act(p.board.follow)
		}
	case clock.Reached(max(p.app.visit.active+hesitation, p.started+hesitation, c.demo.End()+demoRest)):
		if c.demosLeft--; c.demosLeft == 0 || p.app.visit.lessMotion {
			c.demosLeft = 0
			c.hint()
		} else {
			c.demo = clock.Start(demoTime)
		}
	}
}

func (c *coach) draw(s *scene.Scene) {
	a := c.play.app
	t := c.demo.Linear(a.clock.Now)
	if !c.hinting && (t == 1 || a.visit.active > c.demo.End()-demoTime) {
		return
	}
	move, known := c.play.board.advise()
	switch {
	case !known:
	case c.hinting:
		c.mark(s, move, c.pop.Out(a.clock.Now), 0)
	case a.hands.UsingKeys():
		c.mark(s, move, fadeInAndOut(t), max(0, 1-8*max(t-.5, .5-t)))
	default:
		c.hand(s, move, t)
	}
}

// mark outlines a piece and where it goes, and shows the arrow that takes it there, pushed in by 0 to 1.
func (c *coach) mark(s *scene.Scene, move advice, opacity, pushed float64) {
	k, set := &c.play.app.kit, c.play.board.pieces()
	for _, r := range [...]image.Rectangle{move.to, move.from} {
		k.Outline(s, r, set.radius, 4*k.Line+1, ui.Fade(k.OnAccent, opacity))
		k.Outline(s, r, set.radius, 3*k.Line+1, ui.Fade(k.Accent, opacity))
	}
	disc := ui.Centred(move.from, ui.Square(min(move.from.Dx(), move.from.Dy(), 2*k.Control)*2/5))
	lean := ui.Exact(ui.Middle(move.to).Sub(ui.Middle(move.from)))
	lean = lean.Mul(pushed * float64(disc.Dx()) / 3 / max(1, lean.Length()))
	k.Disc(s, move.arrow, disc.Add(lean.Pixel()), opacity)
}

// hand lands on a piece, carries a ghost of it to where it goes, and lifts.
func (c *coach) hand(s *scene.Scene, move advice, t float64) {
	k, set, opacity := &c.play.app.kit, c.play.board.pieces(), fadeInAndOut(t)
	along := max(0, min((t-.25)/.45, 1))
	ghost := ui.Between(move.from, move.to, along*along*(3-2*along))
	set.draw(s, move.piece, ghost, .8*opacity)

	side := min(k.Control*5/4, move.to.Dy()*5/4)
	tip := ui.Middle(ghost)
	k.Box(s, image.Rectangle{tip, tip}.Inset(-side/5), side, ui.Fade(k.Accent, .85*opacity))
	hand := image.Rectangle{Max: ui.Square(side)}.Add(tip.Sub(input.Point{X: .4, Y: .13}.Mul(float64(side)).Pixel()))
	for _, by := range [...]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {2, 2}} {
		k.Icon(s, art.Hand, hand.Add(by.Mul(k.Line)), ui.Fade(ui.Black, .7*opacity))
	}
	k.Icon(s, art.Hand, hand, ui.Fade(ui.White, opacity))
}

func fadeInAndOut(t float64) float64 { return min(1, t/.12, (1-t)/.12) }
