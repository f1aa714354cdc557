package screens

import (
	"image"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// addCode shares r between a QR code and the lines that explain it.
func addCode(page *ui.Page, r image.Rectangle, content string, lines ...ui.Line) {
	side := min(r.Dx(), r.Dy(), max(r.Dx(), r.Dy())*3/5, page.Ems(22))
	cut := ui.CutLeft
	if r.Dy() > r.Dx()*3/4 { // the lines go just under the code
		cut = ui.CutTop
		together := side + page.Em + page.Height(r.Size(), lines...)
		r = ui.Centred(r, image.Pt(r.Dx(), min(r.Dy(), together)))
	}
	square := cut(&r, side, page.Em)
	if code := art.QRCode(content, side); code != nil {
		page.Picture(code, ui.Centred(square, code.Bounds().Size()), 0)
	}
	page.Column(ui.Centred(r, image.Pt(r.Dx(), page.Height(r.Size(), lines...))), lines...)
}

// instructionLine is the first beside a code.
func instructionLine(page *ui.Page, words string) ui.Line {
	return ui.Line{Text: words, Style: ui.Style{Font: text.Bold, Ems: 1.1, Lines: 4, Ink: page.Ink}}
}
