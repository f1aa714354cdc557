package game

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

// caption returns a picture's label in the visitor's language.
func (a *App) caption(p exhibit.Picture) exhibit.Caption {
	a.NotePicture(p.Key)
	caption := p.Caption(a.say.Tag)
	if p.Message != "" {
		caption.Title, caption.Description = a.say.Say(p.Message+"_title"), a.say.Say(p.Message+"_description")
	}
	return caption
}

// label returns the lines that name a picture and say whose it is.
func (a *App) label(p exhibit.Picture, ems float64, lines int, align text.Align) []ui.Line {
	caption, k := a.caption(p), a.kit
	return []ui.Line{
		{Text: caption.Title, Style: ui.Style{Font: text.Heading, Ems: ems, Lines: lines, Align: align, Ink: k.Ink}},
		{Text: caption.Credit, Style: ui.Style{Ems: .85, Lines: lines, Align: align, Ink: k.Quiet}},
	}
}

// The places of a fullLabel's lines.
const (
	titleLine = iota
	creditLine
	descriptionLine
)

const (
	labelLines     = 2   // the usual limit for a title or a credit
	manyLines      = 100 // more than any screen holds
	longTitleScale = .75 // for a title that is more of a paragraph than a heading
)

// fullLabel returns the title, the credit and the description.
func (a *App) fullLabel(p exhibit.Picture) []ui.Line {
	description := ui.Line{Text: a.caption(p).Description, Style: ui.Style{Ems: 1.05, Lines: manyLines, Ink: a.kit.Ink}, Above: a.kit.Gap}
	return append(a.label(p, 1.6, labelLines, text.Left), description)
}

// logo adds the exhibit's logo, if it has one, within r, and returns the room that it took.
func (a *App) logo(page *ui.Page, r image.Rectangle, align text.Align) image.Point {
	if a.config.Logo == "" {
		return image.Point{}
	}
	m := page.Views.Get(exhibit.View{Key: a.config.Logo, Crop: exhibit.Whole, Size: r.Size(), Within: true}).Image
	if m == nil {
		return image.Point{}
	}
	at := ui.Centred(r, m.Bounds().Size())
	page.Picture(m, at.Add(image.Pt(r.Min.X+(r.Dx()-at.Dx())*int(align)/2-at.Min.X, 0)), 0)
	return at.Size()
}
