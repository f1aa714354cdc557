package visit

import (
	"image"
	"slices"
	"strconv"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/visitor"
)

// label is empty where it is shown above the game instead.
func (p *play) label(page *ui.Page, ems float64, lines int, align text.Align) []ui.Line {
	if _, above := spaceAbove(page.Metrics); above {
		return nil
	}
	return p.app.label(p.picture, ems, lines, align)
}

// addLabel puts the picture's title and credit at the bottom of r.
func (p *play) addLabel(page *ui.Page, r image.Rectangle) {
	align := text.Left
	if p.layout.Controls.Min.Y >= p.layout.Rect.Max.Y { // all is in one column
		align = text.Centre
	}
	label := fitLabel(page.Kit, r.Size(), p.label(page, 1.6, 1, align))
	page.Column(ui.CutBottom(&r, page.Height(r.Size(), label...), 0), label...)
}

// addSidebar fills r with the label, the small picture and, if there is room, the count of moves.
func (p *play) addSidebar(page *ui.Page, r image.Rectangle) {
	words := image.Pt(r.Dx(), min(r.Dy()/2, r.Dy()-max(page.MinTarget, page.Ems(5))-page.Gap*3/2))
	if words.Y < page.Ems(1.3) {
		p.addLid(page, r)
		return
	}
	labelHeight := page.Column(r, fitLabel(page.Kit, words, p.label(page, 1.6, 2, text.Left))...)
	ui.CutTop(&r, labelHeight, page.Gap*3/2)
	small := exhibit.Fit(game.Shape(page.Metrics, p.picture), image.Pt(max(page.MinTarget, r.Dx()*3/5), r.Dy()))
	row := ui.CutTop(&r, max(small.Y, page.MinTarget), 0)
	p.addPeek(page, ui.CutLeft(&row, max(small.X, page.MinTarget), page.Gap), small)

	moves := p.board.Moves()
	count := []ui.Line{
		{Text: strconv.Itoa(moves), Style: ui.Style{Font: text.Bold, Ems: 2.8 * page.Reading, Align: text.Centre, Ink: page.Ink, Silent: true}},
		{Text: p.app.say.Count("moves", moves), Style: ui.Style{Ems: page.Reading, Align: text.Centre, Ink: page.Quiet, Silent: true}},
	}
	page.Column(ui.Centred(row, image.Pt(row.Dx(), page.Height(row.Size(), count...))), count...)
}

// addLid fills r with the small picture and the label, which is below it or, if r is wide, beside it.
func (p *play) addLid(page *ui.Page, r image.Rectangle) {
	shape := game.Shape(page.Metrics, p.picture)
	label := p.label(page, 1.15, 2, text.Left)
	if l := p.layout; l.Pieces > 0 {
		count := p.app.say.Fill("placed_of", visitor.Values{"N": l.Placed, "Total": l.Pieces})
		label = slices.Insert(label, 0, ui.Line{Text: count, Style: ui.Style{Font: text.Bold, Ems: page.Reading, Lines: 1, Ink: page.Accent, Silent: true}})
	}
	if r.Dx() > 2*r.Dy() || r.Dy() < page.MinTarget+page.Ems(1.6) {
		small := exhibit.Fit(shape, image.Pt(r.Dx()/2, r.Dy()))
		p.addPeek(page, ui.CutLeft(&r, max(small.X, page.MinTarget), page.Gap+page.Ems(page.Reading-1)), small)
		label = fitLabel(page.Kit, r.Size(), label)
		page.Column(ui.Centred(r, image.Pt(r.Dx(), page.Height(r.Size(), label...))), label...)
		return
	}
	label = fitLabel(page.Kit, r.Size().Sub(image.Pt(0, page.MinTarget+page.Gap/2)), label)
	words := page.Height(r.Size(), label...)
	small := exhibit.Fit(shape, image.Pt(r.Dx(), r.Dy()-words-page.Gap/2))
	p.addPeek(page, ui.CutTop(&r, max(small.Y, page.MinTarget), page.Gap/2), small)
	page.Column(r, label...)
}

// addPeek adds the small picture, which is also the control for peeking.
func (p *play) addPeek(page *ui.Page, target image.Rectangle, size image.Point) {
	picture := ui.Centred(target, size)
	p.peek.small = page.Flip(picture)
	page.Picture(page.Uncut(p.picture, size, page.Radius), picture, page.Radius)
	if page.Screen.Dy() > page.Screen.Dx() && target.Max.Y < page.Screen.Dy()/2 {
		return // it is out of reach
	}
	word := p.app.say.Say("peek")
	page.Add(ui.Control{ID: "peek", Word: word, Look: ui.Bare, Do: p.togglePeek}, target)

	style := ui.Style{Ems: .9, Lines: 1, Ink: page.Ink}
	wordSize := page.Measure(word, page.Screen.Size(), style)
	icon := page.Ems(1.2)
	if wordSize.X+icon+4*page.Gap >= size.X || 3*wordSize.Y >= size.Y {
		return // the word would hide the picture
	}
	tag := picture.Inset(page.Gap / 2)
	tag = ui.CutBottom(&tag, wordSize.Y+page.Gap/2, 0)
	tag = ui.CutLeft(&tag, icon+wordSize.X+2*page.Gap+2, 0)
	page.Panel(tag, tag.Dy()/2, page.Ground)
	ui.CutLeft(&tag, page.Gap*2/3, 0)
	page.Symbol(art.Eye, ui.CutLeft(&tag, icon, page.Gap/2), page.Ink)
	page.Text(word, tag, style)
}
