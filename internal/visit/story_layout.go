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

// layout has the largest words, and then the largest picture, with which the story takes one page. Failing that, its words are of the usual size.
func (s *story) layout() (l storyLayout) {
	k, picture := s.app.kit, s.subject()
	readings := s.app.readings(picture.Captions, picture.Message)
	fits := func() bool {
		return len(k.Paginate(k.Wrap(l.words.Dx(), s.app.storyLines(readings, l.scale)...), l.words.Dy())) == 1
	}
	largest := k.Reading
	if k.Stage.Dy() > 50*k.Gap { // beside a large picture
		largest = max(largest, 1.25)
	}
	for _, try := range []struct{ scale, room float64 }{{largest, 1}, {largest, 1.3}, {(largest + 1) / 2, 1.5}} {
		if l = s.arrange(try.scale, try.room, readings[0].Link != ""); fits() {
			return l
		}
	}
	return s.arrange(1, 1.5*largest, readings[0].Link != "")
}

// arrange gives the words so many times the room that a short label needs, or up to about half of it all.
func (s *story) arrange(scale, times float64, hasLink bool) storyLayout {
	m, shape := s.app.kit.Metrics, s.subject().Size
	l := storyLayout{scale: scale}
	room, between := m.Stage.Inset(m.Margin), m.Margin+m.Gap+m.Ems(2*(m.Reading-1))
	l.controls = s.cutBar(&room, &l)
	if lines := len(s.scores()); lines > 0 {
		l.score = ui.CutBottom(&room, lines*m.Ems(1.5*m.Reading), m.Gap)
	}

	huntHeight := s.hunt.height(room)
	above, isAbove := spaceAbove(m)
	switch {
	case isAbove:
		l.picture = ui.Centred(above, exhibit.Fit(shape, above.Size()))
		room = ui.Centred(room, image.Pt(min(room.Dx(), m.Ems(42*scale)), room.Dy()))
		l.hunt = ui.CutBottom(&room, huntHeight, min(huntHeight, m.Gap))
	case m.Tall(): // the hunt has controls, so it keeps low
		l.hunt = ui.CutBottom(&room, huntHeight, min(huntHeight, m.Gap))
		words := min(m.Ems(17*scale*times), room.Dy()*3/5)
		size := exhibit.Fit(shape, image.Pt(room.Dx(), room.Dy()-words-between))
		l.picture = ui.Centred(ui.CutTop(&room, max(size.Y, room.Dy()-2*words), between), size)
		room = ui.Centred(room, image.Pt(min(room.Dx(), max(size.X, m.Ems(42*scale))), room.Dy()))
	default:
		words := min(m.Ems(21*scale*times), room.Dx()/2)
		width := exhibit.Fit(shape, image.Pt(room.Dx()-between-words, room.Dy()-huntHeight)).X
		if huntHeight > 0 {
			width = max(width, s.hunt.leastWidth())
		}
		room = ui.Centred(room, image.Pt(min(room.Dx(), width+between+max(words, m.Ems(32*scale))), room.Dy()))
		gallery := ui.CutLeft(&room, width, between)
		gap := min(huntHeight, m.Gap)
		size := exhibit.Fit(shape, gallery.Size().Sub(image.Pt(0, huntHeight+gap)))
		gallery = ui.Centred(gallery, image.Pt(gallery.Dx(), size.Y+gap+huntHeight))
		l.hunt = ui.CutBottom(&gallery, huntHeight, gap)
		l.picture = ui.Centred(gallery, size)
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
