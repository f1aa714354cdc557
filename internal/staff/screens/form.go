package screens

import (
	"image"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/phrase"
)

// form is what most screens are: a title, some words, rows and tiles, and a way back. What does not fit is paged.
type form struct {
	title phrase.Phrase
	text  string
	rows  []row
	tiles []ui.Control
	// columns is the most tiles across, if not the usual.
	columns int
	// list comes after the rest.
	list list
	// figure draws in the room that the rest leaves.
	figure func(*ui.Page, image.Rectangle)

	// back replaces the usual control for going back, next is the way on, and tools go between them.
	back, next *ui.Control
	tools      []ui.Control
	// cautious starts the focus on the way back.
	cautious bool
}

// row is a label and a value, with perhaps a picture before them and controls after.
type row struct {
	label, value string
	picture      *exhibit.Picture
	controls     []ui.Control
}

// list is rows that may run to thousands. Only those on the page are made.
type list struct {
	length int
	row    func(i int) row
}

func formScreen(content func() form) *screen { return &screen{form: content} }

// blank holds the panel while something is being read.
func blank() *screen { return formScreen(func() form { return form{} }) }

func (s *Staff) message(title, words phrase.Phrase) *screen {
	return formScreen(func() form { return form{title: title, text: s.language.Text(words)} })
}

func (s *Staff) failure(err error) *screen {
	return formScreen(func() form { return form{title: phrase.New("That did not work"), text: s.language.Sentence(err)} })
}

// confirmation asks before doing something that is hard to take back.
func (s *Staff) confirmation(title, words, yes phrase.Phrase, icon art.Icon, do func()) *screen {
	return formScreen(func() form {
		return form{title: title, text: s.language.Text(words), next: s.primary(yes, icon, do), cautious: true}
	})
}

// paragraphs puts whole sentences one under another, passing over any that is empty.
func paragraphs(sentences ...phrase.Phrase) phrase.Phrase {
	return phrase.Join(slices.DeleteFunc(sentences, phrase.Phrase.IsZero), "\n")
}

func (s *Staff) composeForm(page *ui.Page, sc *screen) {
	f := sc.form()
	s.title = f.title
	room := page.Stage.Inset(page.Margin)
	if page.Tall() && s.kit.Screen.Dy() > 14*page.Control { // low, within reach
		room = ui.CutBottom(&room, room.Dy()*2/3, 0)
	}
	room = ui.Centred(room, image.Pt(min(room.Dx(), page.Ems(52)), room.Dy()))
	footer := ui.CutBottom(&room, page.Control, page.Gap*3/2)

	title := ui.Line{Text: s.language.Text(f.title), Style: ui.Style{Font: text.Serif, Ems: 1.7, Lines: 2, Ink: page.Ink}}
	headerHeight := page.Ems(2.3)
	if !page.Fits(image.Pt(room.Dx()-page.Ems(4), headerHeight), title) {
		headerHeight = page.Ems(3.4) // for two lines
	}
	header := ui.CutTop(&room, headerHeight, min(page.Margin, page.Em))

	shown := s.currentPage(page, sc, f, room.Size())
	for _, b := range shown.blocks {
		b.add(ui.CutTop(&room, b.height, page.Gap))
	}
	if f.figure != nil && room.Dy() > page.Em {
		f.figure(page, room)
	}
	if shown.counter != "" {
		style := ui.Style{Ems: 1, Align: text.Right, Ink: page.Quiet}
		width := page.Measure(shown.counter, header.Size(), style).X + 1
		page.Text(shown.counter, ui.CutRight(&header, width, page.Gap/2), style)
	}
	page.Text(title.Text, header, title.Style)
	s.addFooter(page, footer, sc, f, shown)
}

func (s *Staff) addFooter(page *ui.Page, r image.Rectangle, sc *screen, f form, shown formPage) {
	middle := f.tools
	if shown.previous != nil && ui.Fitting(r.Dx(), page.MinTarget, page.Gap) > 3 {
		middle = append(middle, s.button(phrase.New("Page up"), art.ArrowUp, shown.previous))
	}
	if shown.next != nil {
		middle = append(middle, s.button(phrase.New("Page down"), art.ArrowDown, shown.next))
	}
	width := min(page.Ems(13), (r.Dx()+page.Gap)/(len(middle)+2)-page.Gap)
	backArrow, _ := s.arrows()
	back := s.button(phrase.New("Back"), backArrow, s.pop)
	if f.back != nil {
		back = *f.back
	}
	switch {
	case f.cautious:
		page.First = back.ID
	case len(page.Controls) == 0 && len(f.tools) == 0 && f.next != nil:
		page.First = f.next.ID
	}
	if at := ui.CutLeft(&r, width, page.Gap); !sc.busy || f.back != nil {
		page.Add(back, at)
	}
	end := ui.CutRight(&r, width, page.Gap)
	r = ui.Centred(r, image.Pt(ui.Span(len(middle), width, page.Gap), r.Dy()))
	for _, c := range middle {
		page.Add(c, ui.CutLeft(&r, width, page.Gap))
	}
	if f.next != nil {
		page.Add(*f.next, end)
	}
}
