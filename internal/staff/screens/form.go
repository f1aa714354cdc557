package screens

import (
	"fmt"
	"image"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// form is what most screens are: a title, some words, rows and tiles, and a way back. What does not fit is paged.
type form struct {
	title, text string
	rows        []row
	tiles       []ui.Control
	// figure draws in the room that the rest leaves.
	figure func(*ui.Page, image.Rectangle)
	// back replaces the usual control for going back, and next is the way on.
	back, next *ui.Control
}

// row is a label and a value, with perhaps a picture before them and controls after.
type row struct {
	label, value string
	picture      *exhibit.Picture
	controls     []ui.Control
}

func button(word string, icon art.Icon, do func()) ui.Control {
	return ui.Control{ID: word, Word: word, Icon: icon, Do: do}
}

func primary(word string, icon art.Icon, do func()) *ui.Control {
	c := button(word, icon, do)
	c.Look = ui.Primary
	return &c
}

func option(word string, icon art.Icon, on bool, do func()) ui.Control {
	c := button(word, icon, do)
	c.Look = ui.ChosenIf(on)
	return c
}

// stepper returns a row whose controls call step with -1 and 1.
func stepper(label, value string, step func(by int)) row {
	less, more := button("Less", art.Minus, func() { step(-1) }), button("More", art.Plus, func() { step(1) })
	less.ID, more.ID = label+" less", label+" more"
	return row{label: label, value: value, controls: []ui.Control{less, more}}
}

func (s *Staff) link(word string, icon art.Icon, to func() *screen) ui.Control {
	return button(word, icon, func() { s.push(to()) })
}

func formScreen(content func() form) *screen { return &screen{form: content} }

func message(title, words string) *screen {
	return formScreen(func() form { return form{title: title, text: words} })
}

// confirmation asks before doing something that is hard to take back.
func confirmation(title, words, yes string, icon art.Icon, do func()) *screen {
	return formScreen(func() form { return form{title: title, text: words, next: primary(yes, icon, do)} })
}

// block is a part of a form that is never split between pages.
type block struct {
	height int
	add    func(image.Rectangle)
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
	header := ui.CutTop(&room, page.Ems(2.3), min(page.Margin, page.Em))

	pages := paginate(s.blocks(page, f, room.Size()), room.Dy(), page.Gap)
	sc.page = min(sc.page, len(pages)-1)
	for _, b := range pages[sc.page] {
		b.add(ui.CutTop(&room, b.height, page.Gap))
	}
	if f.figure != nil && room.Dy() > page.Em {
		f.figure(page, room)
	}
	if len(pages) > 1 {
		page.Text(fmt.Sprintf("%d / %d", sc.page+1, len(pages)), ui.CutRight(&header, page.Ems(4.5), 0), ui.Style{Ems: 1, Align: text.Right, Ink: page.Quiet})
	}
	page.Text(f.title, header, ui.Style{Font: text.Serif, Ems: 1.7, Lines: 1, Ink: page.Ink})
	s.addFooter(page, footer, sc, f, len(pages))
}

func (s *Staff) addFooter(page *ui.Page, r image.Rectangle, sc *screen, f form, pages int) {
	var middle []ui.Control
	turnPage := func(by int) func() { return func() { sc.page = (sc.page + by + pages) % pages } }
	if pages > 2 && ui.Fitting(r.Dx(), page.MinTarget, page.Gap) > 3 {
		middle = append(middle, button("Page up", art.ArrowUp, turnPage(-1)))
	}
	if pages > 1 {
		middle = append(middle, button("Page down", art.ArrowDown, turnPage(1)))
	}
	width := min(page.Ems(13), (r.Dx()+page.Gap)/(len(middle)+2)-page.Gap)
	back := button("Back", art.ArrowLeft, s.pop)
	if f.back != nil {
		back = *f.back
	}
	first := len(page.Controls) == 0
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
		if first {
			page.First = f.next.ID
		}
	}
}

func paginate(blocks []block, height, gap int) [][]block {
	pages, used := [][]block{nil}, 0
	for _, b := range blocks {
		if used > 0 && used+b.height > height {
			pages = append(pages, nil)
			used = 0
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], b)
		used += b.height + gap
	}
	return pages
}

func (s *Staff) blocks(page *ui.Page, f form, room image.Point) (blocks []block) {
	for paragraph := range strings.Lines(f.text) {
		style := ui.Style{Ems: 1.1, Lines: 30, Ink: page.Ink}
		if len(f.rows)+len(f.tiles) == 0 && room.Y > page.Ems(16) { // the words are all there is
			style.Ems = 1.35
		}
		height := page.Measure(paragraph, room, style).Y
		blocks = append(blocks, block{height + page.Gap, func(r image.Rectangle) { page.Text(paragraph, ui.CutTop(&r, height, 0), style) }})
	}
	for _, r := range f.rows {
		blocks = append(blocks, s.rowBlock(page, r, room))
	}
	cols := max(min(ui.Fitting(room.X, page.Ems(9), page.Gap), 4), min(3, ui.Fitting(room.X, page.MinTarget, page.Gap)))
	cols = min(cols, max(2, len(f.tiles)))
	height := page.Control
	if rows := ui.Rows(len(f.tiles), cols); f.figure == nil && len(blocks) <= 1 && ui.Span(rows, page.Ems(6), page.Gap) < room.Y-page.Ems(3.2)*len(blocks) {
		height = max(height, page.Ems(6))
	}
	for i := 0; i < len(f.tiles); i += cols {
		blocks = append(blocks, block{height, func(r image.Rectangle) {
			for j, c := range f.tiles[i:min(i+cols, len(f.tiles))] {
				page.Add(c, ui.Share(r, j, cols, page.Gap))
			}
		}})
	}
	return blocks
}

func (s *Staff) rowBlock(page *ui.Page, r row, room image.Point) block {
	label, value := ui.Style{Ems: 1, Lines: 1, Ink: page.Quiet}, ui.Style{Ems: 1.1, Lines: 8, Ink: page.Ink}
	if len(r.controls) == 0 { // a line of a table
		labelWidth := min(page.Ems(11), room.X/3)
		height := max(page.Ems(1.5), page.Measure(r.value, image.Pt(room.X-labelWidth-page.Gap, room.Y), value).Y)
		return block{height, func(at image.Rectangle) {
			left := ui.CutLeft(&at, labelWidth, page.Gap)
			page.Text(r.label, ui.CutTop(&left, page.Ems(1.5), 0), label)
			page.Text(r.value, at, value)
		}}
	}
	value.Ems, value.Lines = 1.25, 1
	return block{page.Control, func(at image.Rectangle) {
		width := max(page.MinTarget, min(page.Ems(6.5), at.Dx()/5))
		controls := ui.CutRight(&at, ui.Span(len(r.controls), width, page.Gap), page.Gap)
		page.Panel(at, page.Radius, page.Well)
		if p := r.picture; p != nil {
			thumb := ui.CutLeft(&at, at.Dy(), 0)
			if p.Key == "" {
				page.Symbol(art.Warning, thumb.Inset(thumb.Dx()/4), page.Accent)
			} else {
				view := exhibit.View{Key: p.Key, Crop: p.Crop, Size: thumb.Size(), Radius: page.Radius}
				page.Picture(page.Views.Get(view).Image, thumb, page.Radius)
			}
		}
		at = ui.Centred(at, at.Size().Sub(image.Pt(3*page.Gap, 0)))
		lines := []ui.Line{{Text: r.label, Style: label}, {Text: r.value, Style: value}}
		page.Column(ui.Centred(at, image.Pt(at.Dx(), page.Height(at.Size(), lines...))), lines...)
		for _, c := range r.controls {
			page.Add(c, ui.CutLeft(&controls, width, page.Gap))
		}
	}}
}
