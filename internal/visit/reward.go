package visit

import (
	"image"
	"slices"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// reward shows the whole picture with its label, and how the game went.
type reward struct {
	app   *App
	plays []*play // one, or those of a race
	pager pager

	picture image.Rectangle // on the screen
	marks   marks
}

func (r *reward) Update() {}

func (r *reward) Handle(e input.Event) bool {
	switch {
	case ui.Pressed(e, input.KeyBack):
		r.app.goHome()
	case e.Kind == input.Down && e.At.Pixel().In(r.picture):
		// The finger carries on there, as it may be the first of a pinch or a double tap.
		r.lookCloser().landed(e, r.marks.find(e.At.Pixel(), r.picture, r.markAt))
	default:
		return false
	}
	return true
}

func (r *reward) lookCloser() *zoomScreen {
	z := newZoomScreen(r)
	r.app.show(z)
	return z
}

// again plays the picture once more, or the exhibit's first if it was a bundled one that has now given way.
func (r *reward) again() { r.app.deal(r.app.pictures[max(r.index(), 0)]) }

func (r *reward) index() int {
	return slices.IndexFunc(r.app.pictures, func(p exhibit.Picture) bool { return p.Name == r.subject().Name })
}

// next returns the picture after this one that is still to be finished in this visit.
func (r *reward) next() (exhibit.Picture, bool) {
	a, from := r.app, r.index()
	for _, p := range slices.Concat(a.pictures[from+1:], a.pictures[:max(from, 0)]) {
		if !a.visit.finished[p.Name] {
			return p, true
		}
	}
	return exhibit.Picture{}, false
}

// controls returns what a visitor can do next, most wanted first.
func (r *reward) controls() []ui.Control {
	a := r.app
	first, later := a.control("play_again", art.Again, r.again), []ui.Control{}
	if next, ok := r.next(); ok && !r.plays[0].shown { // someone who was shown the way has yet to try it
		later = append(later, first)
		first = a.control("another_picture", art.Gallery, func() { a.deal(next) })
	}
	first.Look = ui.Primary
	controls := []ui.Control{first, a.control("look_closer", art.ZoomIn, func() { r.lookCloser() })}
	controls = append(controls, r.listenControl()...)
	if a.hasChoices() {
		controls = append(controls, quiet(a.control("home", art.Home, a.goHome)))
	}
	controls = append(controls, quiet(a.aidsControl()))
	if c, ok := a.harder(r.plays[0]); ok && !c.race {
		controls = append(controls, a.control("harder", art.Rise, func() {
			a.visit.choice = c
			r.again()
		}))
	}
	later = append(later, quiet(a.control("next_player", art.People, a.EndVisit)))
	for _, c := range a.languageControl() {
		later = append(later, quiet(c))
	}
	return append(controls, later...)
}

// bar returns as many controls as fit, with a menu of them all if that is not all, and the quiet ones last.
func (r *reward) bar(room int) []ui.Control {
	controls := r.controls()
	if len(controls) > room {
		controls = append(controls[:room-1], quiet(r.app.control("menu", art.More, func() { r.app.openMenu("menu", r.controls) })))
	}
	loud := slices.DeleteFunc(slices.Clone(controls), func(c ui.Control) bool { return c.Look == ui.Quiet })
	return append(loud, slices.DeleteFunc(controls, func(c ui.Control) bool { return c.Look != ui.Quiet })...)
}

// rewardLayout is where the reward's parts go.
type rewardLayout struct {
	picture, words, controls image.Rectangle
	cols, rows               int
}

func (r *reward) layout() (l rewardLayout) {
	const mostControls = 6
	m, shape := r.app.kit.Metrics, r.subject().Size
	room, between := m.Stage.Inset(m.Margin), m.Margin+m.Gap
	l.cols, l.rows = max(2, min(m.Columns(room.Dx(), 4), mostControls)), 1
	if m.Tall() && l.cols < mostControls && room.Dy() > 8*m.Control {
		l.cols, l.rows = min(l.cols, mostControls/2), 2
	}
	l.controls = ui.CutBottom(&room, ui.Span(l.rows, m.Control, m.Gap), m.Margin)
	if above, ok := spaceAbove(m); ok {
		l.picture = ui.Centred(above, exhibit.Fit(shape, above.Size()))
		l.words = ui.Centred(room, image.Pt(min(room.Dx(), m.Ems(42)), room.Dy()))
		return l
	}
	if m.Tall() {
		size := exhibit.Fit(shape, image.Pt(room.Dx(), room.Dy()-min(m.Ems(17), room.Dy()*3/5)-between))
		l.words = ui.CutBottom(&room, min(room.Dy()-size.Y-between, m.Ems(26)), between)
		l.picture = ui.Centred(room, size)
		return l
	}
	size := exhibit.Fit(shape, image.Pt(room.Dx()-between-min(m.Ems(21), room.Dx()/2), room.Dy()))
	room = ui.Centred(room, image.Pt(min(room.Dx(), size.X+between+m.Ems(32)), room.Dy()))
	l.picture = ui.Centred(ui.CutLeft(&room, size.X, between), size)
	l.words = room
	return l
}

func (r *reward) view() exhibit.View {
	k := r.app.kit
	return exhibit.View{Key: r.subject().Key, Crop: exhibit.Whole, Size: k.Drawable(r.layout().picture).Size()}
}

func (r *reward) Compose(page *ui.Page) {
	a, l, picture := r.app, r.layout(), r.subject()
	page.Picture(page.Views.Get(r.view()).Image, page.Drawable(l.picture), 0)
	r.picture = page.Flip(page.Drawable(l.picture))
	r.marks = newMarks(page.Kit, len(picture.Details))
	page.AddRows(l.controls, l.cols, r.bar(l.cols*l.rows)...)

	scale := 1.0
	if l.words.Dy() > 50*page.Gap { // beside a large picture, however large the text is
		scale = 1.25
	}
	a.NotePicture(picture.Key)
	readings := a.readings(picture.Captions, picture.Message)
	story := a.story(readings, scale)
	story[0].Above = page.Em
	var takeAway []ui.Control
	if link := readings[0].Link; link != "" && !a.addCodeBelow(page, &l.words, link) {
		takeAway = append(takeAway, a.control("take_home", art.Code, func() { a.openDialog(&codeDialog{app: a, link: link}) }))
	}
	result := r.result(page, scale)
	r.pager.add(a, page, l.words, append(result, story...), takeAway...)
	for _, line := range result {
		page.Tell(page.Passage(line.Text, ""))
	}
	page.Tell(a.spokenStory(picture)...)
}

func (r *reward) markAt(i int) image.Point { return r.subject().Details[i].In(r.picture) }

func (r *reward) Draw(s *scene.Scene) {
	for i := range r.subject().Details {
		r.marks.draw(s, i, r.markAt(i), r.picture)
	}
}
