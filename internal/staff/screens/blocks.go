package screens

import (
	"image"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// block is a part of a form that is never split between pages.
type block struct {
	height int
	add    func(image.Rectangle)
}

// blocks returns all of a form but its list.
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
	used := 0
	for _, b := range blocks {
		used += b.height + page.Gap
	}
	cols := tileColumns(page, f, room.X)
	height := page.Control
	if f.figure == nil && len(blocks) <= 1 && used+ui.Span(ui.Rows(len(f.tiles), cols), page.Ems(6), page.Gap) < room.Y {
		height = max(height, page.Ems(6))
	}
	for tiles := range slices.Chunk(f.tiles, cols) {
		blocks = append(blocks, block{height, func(r image.Rectangle) {
			for i, c := range tiles {
				page.Add(c, ui.Share(r, i, cols, page.Gap))
			}
		}})
	}
	return blocks
}

// tileColumns returns how many tiles go across: fewer, in a language whose words need it.
func tileColumns(page *ui.Page, f form, width int) int {
	cols := max(min(ui.Fitting(width, page.Ems(9), page.Gap), 4), min(3, ui.Fitting(width, page.MinTarget, page.Gap)))
	cols = min(cols, max(2, len(f.tiles)))
	if f.columns > 0 {
		cols = min(f.columns, ui.Fitting(width, page.MinTarget, page.Gap))
	}
	for ; cols > 1; cols-- {
		smallest := text.Style{Size: page.Ems(.85), Width: (width+page.Gap)/cols - page.Gap - page.Ems(.7), Lines: 2, Language: page.Language}
		if !slices.ContainsFunc(f.tiles, func(c ui.Control) bool { return page.Type.Measure(c.Word, smallest).Cut }) {
			break
		}
	}
	return cols
}

// rowBlock is as tall as a control, unless its words need more.
func (s *Staff) rowBlock(page *ui.Page, r row, room image.Point) block {
	if len(r.controls) == 0 {
		return tableLine(page, r, room)
	}
	width := max(page.MinTarget, min(page.Ems(6.5), room.X/5))
	span := ui.Span(len(r.controls), width, page.Gap)
	inner := image.Pt(room.X-span-4*page.Gap, page.Control)
	if r.picture != nil {
		inner.X -= page.Control
	}
	lines := []ui.Line{
		{Text: r.label, Style: ui.Style{Ems: 1, Lines: 1, Ink: page.Quiet}},
		{Text: r.value, Style: ui.Style{Ems: 1.25, Lines: 1, Ink: page.Ink}},
	}
	for i := range lines {
		if !page.Fits(inner, lines[i]) {
			lines[i].Style.Ems = .9
			lines[i].Style.Lines = 2
		}
	}
	if r.picture == nil && lines[1].Style.Lines > 1 {
		lines[1].Style.Lines = 30
		inner.Y = max(inner.Y, min(room.Y, page.Height(image.Pt(inner.X, room.Y), lines...)+page.Gap))
	}
	return block{inner.Y, func(at image.Rectangle) {
		controls := ui.Centred(ui.CutRight(&at, span, page.Gap), image.Pt(span, page.Control))
		page.Panel(at, page.Radius, page.Well)
		if r.picture != nil {
			addThumbnail(page, ui.CutLeft(&at, at.Dy(), 0), *r.picture)
		}
		page.Column(ui.Centred(at, image.Pt(inner.X, page.Height(inner, lines...))), lines...)
		for _, c := range r.controls {
			page.Add(c, ui.CutLeft(&controls, width, page.Gap))
		}
	}}
}

// tableLine is a row with no controls.
func tableLine(page *ui.Page, r row, room image.Point) block {
	label, value := ui.Style{Ems: 1, Lines: 2, Ink: page.Quiet}, ui.Style{Ems: 1.1, Lines: 30, Ink: page.Ink}
	labelWidth := min(page.Ems(11), room.X/3)
	labelHeight := max(page.Ems(1.5), page.Measure(r.label, image.Pt(labelWidth, room.Y), label).Y)
	valueHeight := max(page.Ems(1.5), page.Measure(r.value, image.Pt(room.X-labelWidth-page.Gap, room.Y), value).Y)
	return block{max(labelHeight, valueHeight), func(at image.Rectangle) {
		left := ui.CutLeft(&at, labelWidth, page.Gap)
		page.Text(r.label, ui.CutTop(&left, labelHeight, 0), label)
		page.Text(r.value, ui.CutTop(&at, valueHeight, 0), value)
	}}
}

func addThumbnail(page *ui.Page, r image.Rectangle, p exhibit.Picture) {
	if p.Key == "" {
		page.Symbol(art.Warning, r.Inset(r.Dx()/4), page.Accent)
		return
	}
	page.Picture(page.Uncut(p, r.Size(), page.Radius), r, page.Radius)
}
