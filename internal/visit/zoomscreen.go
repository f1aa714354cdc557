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

// zoomScreen is for looking closely at a finished picture, and at its details.
type zoomScreen struct {
	app    *App
	story  *story
	viewer *zoom.Viewer
	window image.Rectangle
	marks  marks
	pager  pager

	detail     int           // the one that is being read, or noDetail
	arriving   int           // one that was touched before there was a window to show it in
	wasFound   bool          // the visitor has come by finding that one
	steerUntil time.Duration // 0 unless the arrows move the picture
}

func newZoomScreen(s *story) *zoomScreen {
	a := s.app
	z := &zoomScreen{app: a, story: s, viewer: zoom.New(a.boardServices(a.host.Hands.UsingKeys)), detail: noDetail, arriving: noDetail}
	z.viewer.OnTap = func(at image.Point) bool {
		i := z.marks.find(at, z.window, len(z.subject().Details), z.markAt)
		if i == noDetail || s.hunt.hides(i) {
			return false
		}
		z.visit(i)
		return true
	}
	return z
}

// landed takes the finger that opened it, and the detail that this was on.
func (z *zoomScreen) landed(e input.Event, detail int) {
	z.arriving = detail
	if detail == noDetail {
		z.viewer.Adopt(e)
	}
}

func (z *zoomScreen) markAt(i int) image.Point { return z.viewer.Locate(z.subject().Details[i].Spot) }

func (z *zoomScreen) visit(i int) {
	z.detail = i
	z.pager = pager{}
	z.viewer.Visit(z.subject().Details[i].Spot)
	z.app.host.Invalidate()
}

func (z *zoomScreen) leave() { z.app.show(z.story) }

func (z *zoomScreen) steer(until time.Duration) {
	if (until == 0) != (z.steerUntil == 0) {
		z.app.host.Invalidate()
	}
	z.steerUntil = until
}

func (z *zoomScreen) Handle(e input.Event) bool {
	d, arrow := e.Key.Direction()
	switch {
	case !e.Kind.IsKey():
		z.viewer.Finger(e)
	case e.Kind == input.Release:
	case z.steerUntil != 0 && arrow:
		z.viewer.Pan(d)
		z.steer(e.Time + steerTime)
	case z.steerUntil != 0:
		z.steer(0)
	case e.Key == input.KeyBack:
		z.leave()
	default:
		return false
	}
	return true
}

func (z *zoomScreen) Update() {
	if z.steerUntil != 0 && z.app.clock.Reached(z.steerUntil) {
		z.steer(0)
	}
	z.viewer.Update()
}

func (z *zoomScreen) controls() []ui.Control {
	a := z.app
	in, out := a.control("zoom_in", art.ZoomIn, z.viewer.ZoomIn), a.control("zoom_out", art.ZoomOut, z.viewer.ZoomOut)
	if z.viewer.Closest() {
		in.Look = ui.Dormant
	}
	if z.viewer.Whole() {
		out.Look = ui.Dormant
	}
	controls := []ui.Control{in, out}
	leave := a.control("close", art.Cross, z.leave)
	if z.wasFound {
		leave.Look = ui.Primary
	} else if count := len(z.subject().Details); count > 0 {
		next := a.control("next_detail", art.Target, func() { z.visit((z.detail + 1) % count) })
		next.Look = ui.Primary
		controls = append(controls, next)
	}
	return append(controls, leave)
}

// layout gives the picture all but a panel beside or below it. It may go above the stage, as nothing on it has to be touched.
func (z *zoomScreen) layout(m ui.Metrics, controls int) (window, words, bar image.Rectangle, cols int) {
	window = m.Stage
	window.Min.Y = 0
	hasWords := len(z.subject().Details) > 0
	target := max(m.MinTarget, m.Ems(5.4))
	var panel image.Rectangle
	if window.Dy() > window.Dx() {
		cols = min(controls, m.Columns(window.Dx()-2*m.Margin, 3))
		height := ui.Span(ui.Rows(controls, cols), m.Control, m.Gap) + 2*m.Margin
		if hasWords {
			height += max(m.Control+m.Ems(4), min(m.Ems(13*m.Reading), window.Dy()/4))
		}
		panel = ui.CutBottom(&window, height, 0)
	} else {
		cols = 1
		width := target
		if hasWords || ui.Span(controls, m.Control, m.Gap) > m.Stage.Dy()-2*m.Margin {
			cols = 2
			width = max(ui.Span(cols, m.MinTarget, m.Gap), min(m.Ems(18*m.Reading), window.Dx()/3))
		}
		panel = ui.CutRight(&window, width+2*m.Margin, 0)
	}
	words = panel.Intersect(m.Stage).Inset(m.Margin)
	bar = ui.CutBottom(&words, ui.Span(ui.Rows(controls, cols), m.Control, m.Gap), m.Gap)
	return window, words, bar, cols
}

func (z *zoomScreen) Compose(page *ui.Page) {
	a, picture := z.app, z.subject()
	window, words, bar, cols := z.layout(page.Metrics, len(z.controls()))
	z.window = page.Flip(window)
	z.viewer.Compose(z.window, picture.Size, page.Views.Get(z.story.view()).Image, z.story.plays[0].closeup)
	z.marks = newMarks(page.Kit, len(picture.Details))
	if i := z.arriving; i != noDetail {
		z.arriving = noDetail
		z.visit(i)
	}
	page.AddRows(bar, cols, z.controls()...)
	page.First = "next_detail"
	if z.wasFound {
		page.First = "close"
	}
	z.tell(page)
	if len(picture.Details) > 0 {
		z.pager.add(a, page, words, z.words(page))
	}
	if z.steerable() {
		move := ui.Control{ID: "move", Word: a.say.Say("move"), Look: ui.Bare, Do: func() { z.steer(a.clock.Now + steerTime) }}
		page.Add(move, window.Intersect(page.Stage).Inset(page.Gap))
	}
	page.HideFocus = z.steerUntil != 0
}

func (z *zoomScreen) tell(page *ui.Page) {
	a := z.app
	page.Tell(a.passage("look_closer", nil))
	if z.detail != noDetail {
		detail := z.subject().Details[z.detail]
		page.Tell(a.spokenCaption(detail.Captions, detail.Message)...)
	}
}

// steerable reports whether the picture itself can take the focus, to be moved by the arrows.
func (z *zoomScreen) steerable() bool {
	return z.app.host.Hands.UsingKeys() && !z.viewer.Whole() && !z.app.reader.On()
}

func (z *zoomScreen) words(page *ui.Page) []ui.Line {
	a, picture := z.app, z.subject()
	if z.detail == noDetail {
		invitation := "touch_a_number"
		if a.host.Hands.UsingKeys() {
			invitation = "choose_next_detail"
		}
		return []ui.Line{{Text: a.say.Say(invitation), Style: ui.Style{Font: text.Heading, Ems: 1.3 * page.Reading, Ink: page.Ink}}}
	}
	detail := picture.Details[z.detail]
	number := ui.Line{Text: strconv.Itoa(z.detail+1) + " / " + strconv.Itoa(len(picture.Details)), Style: ui.Style{Ems: .9, Ink: page.Quiet}}
	return append([]ui.Line{number}, a.storyLines(a.readings(detail.Captions, detail.Message), page.Reading)...)
}

func (z *zoomScreen) Draw(s *scene.Scene) {
	k := z.app.kit
	z.viewer.Draw(s)
	for i := range z.subject().Details {
		switch at := z.markAt(i); {
		case !at.In(z.window):
		case i == z.detail && !z.viewer.Whole():
			if ring := (image.Rectangle{at, at}).Inset(-min(z.window.Dx(), z.window.Dy()) / 5); ring.In(z.window) {
				drawRing(s, k, ring, 1)
			}
		case !z.story.hunt.hides(i):
			z.marks.draw(s, i, at, z.window)
		}
	}
	if z.steerUntil == 0 {
		return
	}
	side := k.Ems(2.4)
	reach := z.window.Inset(side).Size().Div(2)
	for d := range puzzle.Right + 1 {
		dx, dy := d.Delta()
		k.Disc(s, art.ArrowUp+art.Icon(d), ui.Centred(z.window, ui.Square(side)).Add(image.Pt(dx*reach.X, dy*reach.Y)), 1)
	}
}
