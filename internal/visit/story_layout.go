package visit

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
)

// storyLayout is where a story's parts go. Those that it does not have are empty.
type storyLayout struct {
	picture, hunt, words, code, score, controls image.Rectangle
	cols, rows                                  int     // of controls
	scale                                       float64 // of the words
}

// allowance is what a layout gives a story's words.
type allowance struct {
	scale float64
	// room is in times what a short label needs.
	room float64
	// sharesColumn has the hunt go below the words on a wide stage, rather than below the picture.
	sharesColumn bool
}

// layout has the largest words, and then the largest picture, with which the story takes one page. Failing that, its words are of the usual size.
func (s *story) layout() storyLayout {
	k, picture := s.app.kit, s.subject()
	readings := s.app.readings(picture.Captions, picture.Message)
	hasLink := readings[0].Link != ""
	largest := k.Reading
	if k.Stage.Dy() > 50*k.Gap { // beside a large picture
		largest = max(largest, 1.25)
	}
	for _, try := range []allowance{{largest, .55, true}, {largest, .75, true}, {largest, 1, true}, {largest, 1, false}, {largest, 1.3, false}, {(largest + 1) / 2, 1.5, false}} {
		l := s.arrange(try, hasLink)
		if len(k.Paginate(k.Wrap(l.words.Dx(), s.app.storyLines(readings, l.scale)...), l.words.Dy())) == 1 {
			return l
		}
	}
	return s.arrange(allowance{scale: 1, room: 1.5 * largest}, hasLink)
}

// arrange gives the words no more than about half of the room.
func (s *story) arrange(give allowance, hasLink bool) storyLayout {
	m, shape := s.app.kit.Metrics, s.subject().Size
	l := storyLayout{scale: give.scale}
	room, between := m.Stage.Inset(m.Margin), gutter(m)
	l.controls = s.cutBar(&room, &l)
	if lines := len(s.scores()); lines > 0 {
		l.score = ui.CutBottom(&room, lines*m.Ems(1.5*m.Reading), m.Gap)
	}

	huntHeight := s.hunt.height(room)
	above, isAbove := spaceAbove(m)
	switch {
	case isAbove:
		l.picture = ui.Centred(above, exhibit.Fit(shape, above.Size()))
		room = ui.Centred(room, image.Pt(min(room.Dx(), m.Ems(42*give.scale)), room.Dy()))
		l.hunt = ui.CutBottom(&room, huntHeight, min(huntHeight, m.Gap))
	case m.Tall(): // the hunt has controls, so it keeps low
		l.hunt = ui.CutBottom(&room, huntHeight, min(huntHeight, m.Gap))
		words := min(m.Ems(17*give.scale*give.room), room.Dy()*3/5)
		size := exhibit.Fit(shape, image.Pt(room.Dx(), room.Dy()-words-between))
		l.picture = ui.Centred(ui.CutTop(&room, max(size.Y, room.Dy()-2*words), between), size)
		room = ui.Centred(room, image.Pt(min(room.Dx(), max(size.X, m.Ems(42*give.scale))), room.Dy()))
	case give.sharesColumn || huntHeight == 0:
		l.picture = cutBeside(m, &room, shape, give, 0)
		l.picture = ui.Centred(l.picture, exhibit.Fit(shape, l.picture.Size()))
		l.hunt = ui.CutBottom(&room, huntHeight, min(huntHeight, m.Gap))
	default:
		size := exhibit.Fit(shape, image.Pt(room.Dx(), room.Dy()-huntHeight-m.Gap))
		column := cutBeside(m, &room, image.Pt(size.X, room.Dy()), give, s.hunt.leastWidth())
		size = exhibit.Fit(shape, column.Size().Sub(image.Pt(0, huntHeight+m.Gap)))
		column = ui.Centred(column, image.Pt(column.Dx(), size.Y+m.Gap+huntHeight))
		l.hunt = ui.CutBottom(&column, huntHeight, m.Gap)
		l.picture = ui.Centred(column, size)
	}
	if side := codeSide(m, room.Size()); hasLink && side > 0 {
		l.code = ui.CutBottom(&room, side, m.Em)
	}
	l.words = room
	return l
}

// cutBar takes the controls' room, which is no wider than they need.
func (s *story) cutBar(room *image.Rectangle, l *storyLayout) image.Rectangle {
	const mostControls = 8
	m := s.app.kit.Metrics
	l.cols, l.rows = max(2, min(m.Columns(room.Dx(), 4), mostControls)), 1
	if m.Tall() && l.cols < mostControls && room.Dy() > 8*m.Control {
		l.cols, l.rows = min(l.cols, mostControls/2), 2
	}
	count := len(s.bar(l.cols * l.rows))
	bar := ui.CutBottom(room, ui.Span(ui.Rows(count, l.cols), m.Control, m.Gap), m.Gap*3/2)
	return ui.Centred(bar, image.Pt(min(bar.Dx(), ui.Span(min(count, l.cols), m.Ems(9), m.Gap)), bar.Dy()))
}

// gutter is between a picture and its words.
func gutter(m ui.Metrics) int { return m.Margin + m.Gap + m.Ems(2*(m.Reading-1)) }

// cutBeside takes a column for something of a shape from a wide room, and leaves the words theirs.
func cutBeside(m ui.Metrics, room *image.Rectangle, shape image.Point, give allowance, leastWidth int) image.Rectangle {
	words := min(m.Ems(21*give.scale*max(give.room, 1)), room.Dx()/2)
	width := max(leastWidth, exhibit.Fit(shape, image.Pt(room.Dx()-gutter(m)-words, room.Dy())).X)
	*room = ui.Centred(*room, image.Pt(min(room.Dx(), width+gutter(m)+max(words, m.Ems(32*give.scale))), room.Dy()))
	return ui.CutLeft(room, width, gutter(m))
}
