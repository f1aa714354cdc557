package game

import (
	"image"
	"strconv"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/art"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/text"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// play is one game, from the deal to the win.
type play struct {
	app     *App
	picture exhibit.Picture
	level   puzzle.Level
	slide   slide
	started time.Duration
	whole   *scene.Image

	won        bool
	fill, seal ui.Motion
}

func newPlay(a *App, picture exhibit.Picture, size puzzle.Size, level puzzle.Level) *play {
	return &play{app: a, picture: picture, level: level, slide: slide{app: a, board: puzzle.Deal(size, level, a.rng)}}
}

func (p *play) handle(e input.Event) {
	a := p.app
	if e.Kind == input.Press && (e.Key == input.KeySelect || p.won && e.Time > p.seal.End()) {
		a.dealNext()
		return
	}
	if p.won {
		return
	}
	if p.slide.moves == 0 {
		p.started = e.Time
	}
	p.slide.handle(e)
	if p.won = p.slide.board.IsSolved(); p.won {
		p.fill = a.clock.After(glideTime, 350*time.Millisecond)
		p.seal = a.clock.After(glideTime+350*time.Millisecond, 600*time.Millisecond)
		a.request(Record{exhibit.Slide, p.picture.Name, p.slide.board.Size(), p.level, p.slide.moves, e.Time - p.started})
	}
}

func (p *play) compose(page *ui.Page) {
	a := p.app
	board, side := split(page.Metrics, p.picture.Crop.Shape(p.picture.Size))
	board = ui.Centred(board, exhibit.Fit(board.Size(), ui.Square(min(a.panel.MaxImage, max(board.Dx(), board.Dy())))))
	set := a.cut(p.picture, p.slide.board.Size(), board)
	p.slide.set = set
	well, radius := set.well()
	page.Panel(well, radius, page.Well)

	control := ui.Control{ID: "new", Icon: art.Shuffle, Word: a.say.Say("new_game"), Do: a.dealNext}
	caption := p.picture.Caption(a.say.Tag)
	title := ui.Line{Text: caption.Title, Style: ui.Style{Font: text.Serif, Ems: 1.6, Lines: 2, Ink: page.Ink}}
	if p.won {
		control.Word, control.Look = a.say.Say("play_again"), ui.Primary
		title = ui.Line{Text: a.say.Say("well_done"), Style: ui.Style{Font: text.Bold, Ems: 2.4, Lines: 1, Ink: page.Accent}}
	}
	page.Add(control, ui.CutBottom(&side, page.Control, 2*page.Gap))
	ui.CutTop(&side, page.Column(side, title, ui.Line{Text: caption.Credit, Style: ui.Style{Ems: .85, Lines: 1, Ink: page.Quiet}}), 2*page.Gap)

	small := exhibit.Fit(board.Size(), image.Pt(side.Dx()*3/5, side.Dy()))
	side = ui.CutTop(&side, small.Y, 0)
	page.Picture(a.uncut(p.picture, small, page.Radius), ui.CutLeft(&side, small.X, page.Gap), page.Radius)
	count := []ui.Line{
		{Text: strconv.Itoa(p.slide.moves), Style: ui.Style{Font: text.Bold, Ems: 3, Align: text.Centre, Ink: page.Ink}},
		{Text: a.say.Count("moves", p.slide.moves), Style: ui.Style{Ems: 1, Align: text.Centre, Ink: page.Quiet}},
	}
	page.Column(ui.Centred(side, image.Pt(side.Dx(), page.Height(side.Size(), count...))), count...)
	p.whole = a.uncut(p.picture, set.Bounds().Size(), set.radius)
}

func (p *play) draw(s *scene.Scene) {
	p.slide.draw(s)
	if p.won {
		set, now := &p.slide.set, p.app.clock.Now
		last := p.slide.board.GapCell()
		set.draw(s, last, set.At(last), p.fill.Smooth(now))
		ui.Put(s, p.whole, set.Bounds(), ui.Fade(ui.White, p.seal.Smooth(now)))
	}
}
