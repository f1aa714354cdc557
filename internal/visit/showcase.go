package visit

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

// spaceAbove returns what reach leaves of the screen, and false if that is too little to show anything in.
func spaceAbove(m ui.Metrics) (image.Rectangle, bool) {
	above := image.Rect(0, 0, m.Screen.Dx(), m.Stage.Min.Y).Inset(m.Margin)
	return above, above.Dy() >= m.Ems(10*m.Far)
}

// showPictureAbove fills that space with a picture and its label, for those who are watching.
func (a *App) showPictureAbove(page *ui.Page, picture exhibit.Picture) {
	room, ok := spaceAbove(page.Metrics)
	if !ok {
		return
	}
	label := a.label(picture, 1.8, 2, text.Centre)
	words := min(page.Height(room.Size(), label...), room.Dy()/3)
	size := page.Drawable(image.Rectangle{Max: exhibit.Fit(picture.Size, room.Size().Sub(image.Pt(0, words+page.Em)))}).Size()
	room = ui.Centred(room, image.Pt(room.Dx(), size.Y+page.Em+words))
	view := exhibit.View{Key: picture.Key, Crop: exhibit.Whole, Size: size}
	page.Picture(page.Views.Get(view).Image, ui.Centred(ui.CutTop(&room, size.Y, page.Em), size), 0)
	page.Column(room, fitLabel(page.Kit, room.Size(), label)...)
}

// showTitleAbove fills that space with the exhibit's logo and name, and reports whether it did.
func (a *App) showTitleAbove(page *ui.Page) bool {
	room, ok := spaceAbove(page.Metrics)
	if !ok {
		return false
	}
	lines := a.headlines(page, 3, "invitation", "")
	logo := 0
	if a.config.Logo != "" {
		logo = min(page.Ems(9*page.Far), room.Dy()/3)
	}
	room = ui.Centred(room, image.Pt(room.Dx(), logo+page.Height(room.Size().Sub(image.Pt(0, logo)), lines...)))
	a.logo(page, ui.CutTop(&room, logo*4/5, logo/5), text.Centre)
	page.Column(room, lines...)
	return true
}

// headlines are the exhibit's name and a message, in each language that is shown. Where it has no name, the message is the large one.
// guest, if it is given, is the second language.
func (a *App) headlines(page *ui.Page, ems float64, message, guest string) (lines []ui.Line) {
	ems *= page.Far
	readings := []reading{{say: a.say, voiceOf: func(string) string { return "" }}}
	second, paired := a.secondLanguage()
	if guest != "" {
		second, paired = a.catalog.In(guest), true
	}
	if paired {
		readings = append(readings, reading{say: second, second: true})
		ems *= .8
	}
	style := ui.Style{Font: text.Heading, Ems: ems, Lines: 4, Align: text.Centre, Ink: page.Ink}
	for _, r := range readings {
		if title := a.config.Title(r.say.Tag); title != "" && (len(lines) == 0 || lines[0].Text != title) {
			lines = append(lines, r.line(title, style, page.Gap/2))
		}
	}
	if len(lines) > 0 {
		style = ui.Style{Ems: max(1.2, ems/2), Lines: 2, Align: text.Centre, Ink: page.Quiet}
	}
	for _, r := range readings {
		lines = append(lines, r.line(r.say.Say(message), style, page.Gap))
	}
	return lines
}
