package visit

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// story shows the whole picture with its label. After a game it is the reward, and during one it is "About this picture".
type story struct {
	app      *App
	plays    []*play // one, or those of a race
	isReward bool
	opened   time.Duration
	pager    pager
	hunt     hunt

	picture image.Rectangle // on the screen
	marks   marks
}

func newReward(a *App, plays []*play) *story {
	s := &story{app: a, plays: plays, isReward: true, opened: a.clock.Now}
	s.hunt = hunt{story: s}
	return s
}

func newAbout(p *play) *story {
	s := &story{app: p.app, plays: []*play{p}, opened: p.app.clock.Now}
	s.hunt = hunt{story: s, isOver: true}
	return s
}

// resume goes back to the game, whose time has stood still.
func (s *story) resume() {
	s.plays[0].started += s.app.clock.Now - s.opened
	s.app.show(s.plays[0])
}

func (s *story) Update() {}

func (s *story) Handle(e input.Event) bool {
	at := e.At.Pixel()
	switch {
	case ui.Pressed(e, input.KeyBack) && s.isReward:
		s.app.goHome()
	case ui.Pressed(e, input.KeyBack):
		s.resume()
	case e.Kind != input.Down || !at.In(s.picture):
		return false
	case s.hunt.isOn():
		s.hunt.guess(at)
	default:
		// The finger carries on there, as it may be the first of a pinch or a double tap.
		s.lookCloser().landed(e, s.marks.find(at, s.picture, len(s.subject().Details), s.markAt))
	}
	return true
}

// lookCloser ends the hunt, since it numbers every detail.
func (s *story) lookCloser() *zoomScreen {
	s.hunt.isOver = true
	z := newZoomScreen(s)
	s.app.show(z)
	return z
}

func (s *story) view() exhibit.View {
	return exhibit.View{Key: s.subject().Key, Crop: exhibit.Whole, Size: s.app.kit.Drawable(s.layout().picture).Size()}
}

func (s *story) Compose(page *ui.Page) {
	a, l, picture := s.app, s.layout(), s.subject()
	a.NotePicture(picture.Key)
	page.Picture(page.Views.Get(s.view()).Image, page.Drawable(l.picture), 0)
	s.picture = page.Flip(page.Drawable(l.picture))
	s.marks = newMarks(page.Kit, max(len(picture.Details), candidates))
	page.AddRows(l.controls, l.cols, s.bar(l.cols*l.rows)...)

	readings := a.readings(picture.Captions, picture.Message)
	var takeAway []ui.Control
	if link := readings[0].Link; !l.code.Empty() {
		a.addCode(page, l.code, link)
	} else if link != "" {
		takeAway = append(takeAway, a.control("take_home", art.Code, func() { a.openDialog(&codeDialog{app: a, link: link}) }))
	}
	s.pager.add(a, page, l.words, a.storyLines(readings, l.scale), takeAway...)
	page.Tell(a.spokenStory(picture)...)
	s.addScore(page, l.score)
	s.hunt.compose(page, l.hunt)
}

func (s *story) markAt(i int) image.Point { return s.subject().Details[i].In(s.picture) }

func (s *story) Draw(into *scene.Scene) {
	if s.hunt.isOn() {
		s.hunt.draw(into)
		return
	}
	for i := range s.subject().Details {
		s.marks.draw(into, i, s.markAt(i), s.picture)
	}
}
