package game

import (
	"image"
	"strconv"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

func slideRoom(m ui.Metrics, shape image.Point) image.Point {
	board, _ := split(m, shape)
	return board.Size()
}

func (g *slide) compose(page *ui.Page, p *play) {
	a := g.app
	board, side := split(page.Metrics, shapeOf(page.Metrics, p.picture))
	// Tiles that look alike need numbers. The player may take them off, but not
	// from a board that would then look finished when it is not.
	like := a.pieces(p.picture, p.size, page.Flip(a.drawable(board))).sheet.Likeness
	puzzling := like.LooksSolved(g.board) && !g.solved()
	g.set = a.cut(page, p.picture, p.size, board, puzzling || p.wantsNumbers(like.Any()))

	cols, rows := min(page.Columns(side.Dx(), 2), 4), 2
	if side.Dy() < ui.Span(3, page.Control, page.Gap)+page.Gap {
		cols, rows = page.Columns(side.Dx(), 4), 1
	}
	controls := ui.CutBottom(&side, ui.Span(rows, page.Control, page.Gap), min(page.Margin, 2*page.Gap))
	if label := a.label(p.picture, 1.6, 1, text.Left); side.Dy() >= page.MinTarget+page.Ems(4.5) {
		ui.CutTop(&side, page.Column(side, label...), page.Gap*3/2)
	}
	g.model(page, p, side, board.Size())
	p.addControls(page, controls, cols, rows, "peek")
}

// model adds the small picture, which is also the control for peeking, and the count of moves.
func (g *slide) model(page *ui.Page, p *play, r image.Rectangle, shape image.Point) {
	a := g.app
	small := exhibit.Fit(shape, image.Pt(max(page.MinTarget, r.Dx()*3/5), r.Dy()))
	height := max(small.Y, page.MinTarget)
	r = ui.CutTop(&r, height, 0)
	target := ui.CutLeft(&r, max(small.X, page.MinTarget), page.Gap)
	picture := ui.Centred(target, small)
	page.Picture(a.uncut(p.picture, small, page.Radius), picture, page.Radius)
	page.Add(ui.Control{ID: "peek", Look: ui.Bare, Do: p.togglePeek}, target)

	style := ui.Style{Ems: .9, Lines: 1, Ink: page.Ink}
	word, icon := a.say.Say("peek"), page.Ems(1.2)
	if size := page.Measure(word, page.Screen.Size(), style); size.X+icon+4*page.Gap < small.X && 3*size.Y < small.Y {
		tag := picture.Inset(page.Gap / 2)
		tag = ui.CutBottom(&tag, size.Y+page.Gap/2, 0)
		tag = ui.CutLeft(&tag, icon+size.X+2*page.Gap+2, 0)
		page.Panel(tag, tag.Dy()/2, page.Ground)
		ui.CutLeft(&tag, page.Gap*2/3, 0)
		page.Symbol(art.Eye, ui.CutLeft(&tag, icon, page.Gap/2), page.Ink)
		page.Text(word, tag, style)
	}

	count := []ui.Line{
		{Text: strconv.Itoa(g.count), Style: ui.Style{Font: text.Bold, Ems: 2.8, Align: text.Centre, Ink: page.Ink}},
		{Text: a.say.Count("moves", g.count), Style: ui.Style{Ems: 1, Align: text.Centre, Ink: page.Quiet}},
	}
	page.Column(ui.Centred(r, image.Pt(r.Dx(), page.Height(r.Size(), count...))), count...)
}
