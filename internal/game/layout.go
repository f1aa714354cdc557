package game

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

// heroSide is the most of the stage's short side that a picture takes.
func heroSide(m ui.Metrics) int { return min(m.Stage.Dx(), m.Stage.Dy()) * 85 / 100 }

// split divides the stage between a picture of the given proportions, as large
// as can be, and a panel beside or below it.
func split(m ui.Metrics, shape image.Point) (hero, side image.Rectangle) {
	room, most, between := m.Stage.Inset(m.Margin), heroSide(m), m.Margin+m.Gap
	least := ui.Span(2, max(m.MinTarget, m.Ems(4.8)), m.Gap)
	if m.Tall() {
		size := exhibit.Fit(shape, image.Pt(most, min(room.Dy()-between-least, max(most, room.Dy()-between-m.Ems(19)))))
		height := min(room.Dy()-size.Y-between, m.Ems(23))
		// Spare height goes mostly above, which keeps the game low and the controls within reach.
		ui.CutBottom(&room, (room.Dy()-size.Y-between-height)/3, 0)
		side = ui.Centred(ui.CutBottom(&room, height, between), image.Pt(max(most, min(room.Dx(), ui.Span(4, m.Control, m.Gap))), height))
		return ui.Centred(ui.CutBottom(&room, size.Y, 0), size), side
	}
	size := exhibit.Fit(shape, image.Pt(min(room.Dx()-between-least, max(most, room.Dx()-between-m.Ems(18))), most))
	spare := room.Dx() - size.X - between
	width := min(max(least, spare-2*max(0, (room.Dy()-most)/2)), m.Ems(24))
	between += min((spare-width)/3, m.Margin)
	room = ui.Centred(room, image.Pt(size.X+between+width, max(most, min(room.Dy(), ui.Span(4, m.Control, m.Gap)))))
	return ui.Centred(ui.CutLeft(&room, size.X, between), size), room
}

// drawable shrinks a rectangle, if need be, to what the graphics card can hold in one image.
func (a *App) drawable(r image.Rectangle) image.Rectangle {
	if most := a.panel.MaxImage; max(r.Dx(), r.Dy()) > most {
		return ui.Centred(r, exhibit.Fit(r.Size(), ui.Square(most)))
	}
	return r
}

// caption returns a picture's label in the visitor's language.
func (a *App) caption(p exhibit.Picture) exhibit.Caption {
	a.InHand(p.Key)
	caption := p.Caption(a.say.Tag)
	if p.Message != "" {
		caption.Title, caption.Description = a.say.Say(p.Message+"_title"), a.say.Say(p.Message+"_description")
	}
	return caption
}

// label returns the lines that name a picture and say whose it is.
func (a *App) label(p exhibit.Picture, ems float64, lines int, align text.Align) []ui.Line {
	caption, k := a.caption(p), &a.kit
	return []ui.Line{
		{Text: caption.Title, Style: ui.Style{Font: text.Serif, Ems: ems, Lines: lines, Align: align, Ink: k.Ink}},
		{Text: caption.Credit, Style: ui.Style{Ems: .85, Lines: lines, Align: align, Ink: k.Quiet}},
	}
}

// logo adds the exhibit's logo, if it has one, within r, and returns the room that it took.
func (a *App) logo(page *ui.Page, r image.Rectangle, align text.Align) image.Point {
	if !a.config.Logo {
		return image.Point{}
	}
	m := a.views.Get(exhibit.View{Key: exhibit.LogoKey, Crop: exhibit.Whole, Size: r.Size(), Within: true}).Image
	if m == nil {
		return image.Point{}
	}
	at := ui.Centred(r, m.Bounds().Size())
	page.Picture(m, at.Add(image.Pt(r.Min.X+(r.Dx()-at.Dx())*int(align)/2-at.Min.X, 0)), 0)
	return at.Size()
}
