package visit

import (
	"image"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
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
	untold  bool // the hint has yet to be spoken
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

func (c *coach) hint() {
	c.hinting = true
	c.untold = true
	c.pop = c.play.app.clock.Animate(300 * time.Millisecond)
}

func (c *coach) show() {
	c.showing = true
	c.pace = 0
	c.next = c.play.app.clock.Now + slowestStep/2
	c.play.app.host.Invalidate()
}

func (c *coach) stop() {
	if c.showing {
		c.play.app.host.Invalidate()
	}
	c.hinting = false
	c.showing = false
	c.demo = ui.Motion{}
}

func (c *coach) moved() {
	c.hinting = false
	c.demo = ui.Motion{}
	c.demosLeft = 0
	visit, name := &c.play.app.visit, c.play.choice.game.name
	if !slices.Contains(visit.knows, name) {
		visit.knows = append(visit.knows, name)
	}
}

func (c *coach) update() {
	p, clock := c.play, c.play.app.clock
	if !c.showing && !c.hinting && c.demosLeft == 0 {
		return
	}
	p.board.Plan()
	move, known := p.board.Hint()
	switch {
	case !known:
	case c.hinting:
		c.tellHint()
	case p.app.speaker.Busy(): // each move that is shown waits until the last has been told
	case c.showing:
		if c.pace == 0 {
			c.pace = max(fastestStep, min(showTime/time.Duration(move.MovesLeft), slowestStep))
		}
		if clock.Reached(c.next) {
			c.next = clock.Now + c.pace
			p.act(p.board.PlayHint)
		}
	case p.app.reader.On(): // a demonstration is only for the eye
	case clock.Reached(max(p.app.visit.active+hesitation, p.started+hesitation, c.demo.End()+demoRest)):
		c.demosLeft--
		if c.demosLeft == 0 || p.app.clock.ReduceMotion {
			c.demosLeft = 0
			c.hint()
		} else {
			c.demo = clock.Start(demoTime)
		}
	}
}

func (c *coach) tellHint() {
	if b, audible := c.play.board.(game.Audible); audible && c.untold && c.play.app.reader.On() {
		b.TellHint()
	}
	c.untold = false
}

func (c *coach) draw(s *scene.Scene) {
	a := c.play.app
	t := c.demo.Linear(a.clock.Now)
	if !c.hinting && (t == 1 || a.visit.active > c.demo.End()-demoTime) {
		return
	}
	move, known := c.play.board.Hint()
	switch {
	case !known:
	case c.hinting:
		c.drawHint(s, move, c.pop.Out(a.clock.Now), 0)
	case c.play.usingKeys():
		c.drawHint(s, move, fadeInAndOut(t), max(0, 1-8*max(t-.5, .5-t)))
	default:
		c.drawHand(s, move, t)
	}
}

// drawHint outlines a piece and where it goes, and shows the arrow that takes it there, pushed in by 0 to 1.
func (c *coach) drawHint(s *scene.Scene, move game.Hint, opacity, pushed float64) {
	k, b := c.play.app.kit, c.play.board
	for _, r := range [...]image.Rectangle{move.To, move.From} {
		b.DrawMark(s, move.Piece, r, opacity)
	}
	disc := ui.Centred(move.From, ui.Square(min(move.From.Dx(), move.From.Dy(), 2*k.Control)*2/5))
	lean := ui.Exact(ui.Middle(move.To).Sub(ui.Middle(move.From)))
	lean = lean.Mul(pushed * float64(disc.Dx()) / 3 / max(1, lean.Length()))
	k.Disc(s, move.Arrow, disc.Add(lean.Pixel()), opacity)
}

// drawHand shows a hand that lands on a piece, drags a faint copy to where it goes, and lifts.
func (c *coach) drawHand(s *scene.Scene, move game.Hint, t float64) {
	k := c.play.app.kit
	opacity := fadeInAndOut(t)
	along := max(0, min((t-.25)/.45, 1))
	ghost := ui.Between(move.From, move.To, along*along*(3-2*along))
	c.play.board.DrawPiece(s, move.Piece, ghost, .8*opacity)

	side := min(k.Control*5/4, move.To.Dy()*5/4)
	tip := ui.Middle(ghost)
	k.Box(s, image.Rectangle{tip, tip}.Inset(-side/5), side, ui.Fade(k.Accent, .85*opacity))
	hand := image.Rectangle{Max: ui.Square(side)}.Add(tip.Sub(input.Point{X: .4, Y: .13}.Mul(float64(side)).Pixel()))
	for _, by := range [...]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {2, 2}} {
		k.Icon(s, art.Hand, hand.Add(by.Mul(k.Line)), ui.Fade(ui.Black, .7*opacity))
	}
	k.Icon(s, art.Hand, hand, ui.Fade(ui.White, opacity))
}

func fadeInAndOut(t float64) float64 { return min(1, t/.12, (1-t)/.12) }
