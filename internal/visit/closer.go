package visit

import (
	"image"
	"strconv"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit/zoom"
	"puzzlekiosk/puzzle"
)

// steerTime is how long the arrows go on moving the picture after the last press. There may be no select to end it.
const steerTime = 3 * time.Second

// closer is the screen for looking closely at a finished picture, and at its details.
type closer struct {
	app    *App
	reward *reward
	viewer *zoom.Viewer
	window image.Rectangle
	marks  marks
	pager  pager

	detail     int           // the one that is being read, or noDetail
	arriving   int           // one that was touched before there was a window to show it in
	steerUntil time.Duration // 0 unless the arrows move the picture
}

func newCloser(r *reward) *closer {
	a := r.app
	c := &closer{app: a, reward: r, viewer: zoom.New(a.boardServices(a.host.Hands.UsingKeys)), detail: noDetail, arriving: noDetail}
	c.viewer.OnTap = func(at image.Point) bool {
		i := c.marks.find(at, c.window, c.markAt)
		if i != noDetail {
			c.visit(i)
		}
		return i != noDetail
	}
	return c
}

// landed takes the finger that opened it, and the detail that this was on.
func (c *closer) landed(e input.Event, detail int) {
	c.arriving = detail
	if detail == noDetail {
		c.viewer.Adopt(e)
	}
}

func (c *closer) markAt(i int) image.Point { return c.viewer.Locate(c.subject().Details[i].Spot) }

func (c *closer) visit(i int) {
	c.detail = i
	c.pager = pager{}
	c.viewer.Visit(c.subject().Details[i].Spot)
	c.app.host.Invalidate()
}

func (c *closer) leave() { c.app.show(c.reward) }

func (c *closer) steer(until time.Duration) {
	if (until == 0) != (c.steerUntil == 0) {
		c.app.host.Invalidate()
	}
	c.steerUntil = until
}

func (c *closer) Handle(e input.Event) bool {
	d, arrow := e.Key.Direction()
	switch {
	case !e.Kind.IsKey():
		c.viewer.Finger(e)
	case e.Kind == input.Release:
	case c.steerUntil != 0 && arrow:
		c.viewer.Pan(d)
		c.steer(e.Time + steerTime)
	case c.steerUntil != 0:
		c.steer(0)
	case e.Key == input.KeyBack:
		c.leave()
	default:
		return false
	}
	return true
}

func (c *closer) Update() {
	if c.steerUntil != 0 && c.app.clock.Reached(c.steerUntil) {
		c.steer(0)
	}
	c.viewer.Update()
}

func (c *closer) controls() []ui.Control {
	a := c.app
	in, out := a.control("zoom_in", art.ZoomIn, c.viewer.Closer), a.control("zoom_out", art.ZoomOut, c.viewer.Further)
	if c.viewer.Closest() {
		in.Look = ui.Dormant
	}
	if c.viewer.Whole() {
		out.Look = ui.Dormant
	}
	controls := []ui.Control{in, out}
	if count := len(c.subject().Details); count > 0 {
		next := a.control("next_detail", art.Target, func() { c.visit((c.detail + 1) % count) })
		next.Look = ui.Primary
		controls = append(controls, next)
	}
	return append(controls, a.control("close", art.Cross, c.leave))
}

// layout gives the picture all but a panel beside or below it. It may go above the stage, as nothing on it has to be touched.
func (c *closer) layout(m ui.Metrics, controls int) (window, words, bar image.Rectangle, cols int) {
	window = m.Stage
	window.Min.Y = 0
	hasWords := len(c.subject().Details) > 0
	target := max(m.MinTarget, m.Ems(5.4))
	var panel image.Rectangle
	if window.Dy() > window.Dx() {
		cols = min(controls, m.Columns(window.Dx()-2*m.Margin, 3))
		height := ui.Span(ui.Rows(controls, cols), m.Control, m.Gap) + 2*m.Margin
		if hasWords {
			height += max(m.Control+m.Ems(4), min(m.Ems(13), window.Dy()/4))
		}
		panel = ui.CutBottom(&window, height, 0)
	} else {
		cols = 1
		width := target
		if hasWords || ui.Span(controls, m.Control, m.Gap) > m.Stage.Dy()-2*m.Margin {
			cols = 2
			width = max(ui.Span(cols, m.MinTarget, m.Gap), min(m.Ems(18), window.Dx()/3))
		}
		panel = ui.CutRight(&window, width+2*m.Margin, 0)
	}
	words = panel.Intersect(m.Stage).Inset(m.Margin)
	bar = ui.CutBottom(&words, ui.Span(ui.Rows(controls, cols), m.Control, m.Gap), m.Gap)
	return window, words, bar, cols
}

func (c *closer) Compose(page *ui.Page) {
	a, picture := c.app, c.subject()
	window, words, bar, cols := c.layout(page.Metrics, len(c.controls()))
	c.window = page.Flip(window)
	c.viewer.Compose(c.window, picture.Size, page.Views.Get(c.reward.view()).Image, c.reward.plays[0].closeup)
	c.marks = newMarks(page.Kit, len(picture.Details))
	if i := c.arriving; i != noDetail {
		c.arriving = noDetail
		c.visit(i)
	}
	page.AddRows(bar, cols, c.controls()...)
	page.First = "next_detail"
	c.tell(page)
	if len(picture.Details) > 0 {
		c.pager.add(a, page, words, c.words(page))
	}
	if c.steerable() {
		move := ui.Control{ID: "move", Word: a.say.Say("move"), Look: ui.Bare, Do: func() { c.steer(a.clock.Now + steerTime) }}
		page.Add(move, window.Intersect(page.Stage).Inset(page.Gap))
	}
	page.HideFocus = c.steerUntil != 0
}

func (c *closer) tell(page *ui.Page) {
	a := c.app
	page.Tell(a.passage("look_closer", nil))
	if c.detail != noDetail {
		detail := c.subject().Details[c.detail]
		page.Tell(a.spokenCaption(detail.Captions, detail.Message)...)
	}
}

// steerable reports whether the picture itself can take the focus, to be moved by the arrows.
func (c *closer) steerable() bool {
	return c.app.host.Hands.UsingKeys() && !c.viewer.Whole() && !c.app.reader.On()
}

func (c *closer) words(page *ui.Page) []ui.Line {
	a, picture := c.app, c.subject()
	if c.detail == noDetail {
		invitation := "touch_a_number"
		if a.host.Hands.UsingKeys() {
			invitation = "choose_next_detail"
		}
		return []ui.Line{{Text: a.say.Say(invitation), Style: ui.Style{Font: text.Heading, Ems: 1.3, Ink: page.Ink}}}
	}
	detail := picture.Details[c.detail]
	number := ui.Line{Text: strconv.Itoa(c.detail+1) + " / " + strconv.Itoa(len(picture.Details)), Style: ui.Style{Ems: .9, Ink: page.Quiet}}
	return append([]ui.Line{number}, a.story(a.readings(detail.Captions, detail.Message), 1)...)
}

func (c *closer) Draw(s *scene.Scene) {
	k := c.app.kit
	c.viewer.Draw(s)
	for i := range c.subject().Details {
		switch at := c.markAt(i); {
		case !at.In(c.window):
		case i == c.detail && !c.viewer.Whole():
			c.drawRing(s, at)
		default:
			c.marks.draw(s, i, at, c.window)
		}
	}
	if c.steerUntil == 0 {
		return
	}
	side := k.Ems(2.4)
	reach := c.window.Inset(side).Size().Div(2)
	for d := range puzzle.Right + 1 {
		dx, dy := d.Delta()
		k.Disc(s, art.ArrowUp+art.Icon(d), ui.Centred(c.window, ui.Square(side)).Add(image.Pt(dx*reach.X, dy*reach.Y)), 1)
	}
}

func (c *closer) drawRing(s *scene.Scene, at image.Point) {
	k := c.app.kit
	ring := image.Rectangle{at, at}.Inset(-min(c.window.Dx(), c.window.Dy()) / 5)
	if ring.In(c.window) {
		k.Outline(s, ring, ring.Dx()/2, 4*k.Line, ui.Fade(k.Ground, .6))
		k.Outline(s, ring.Inset(k.Line), ring.Dx()/2-k.Line, 2*k.Line, k.Ink)
	}
}
