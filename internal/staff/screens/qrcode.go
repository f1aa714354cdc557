package screens

import (
	"image"

	"github.com/skip2/go-qrcode"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/ui"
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
	if code, err := qrcode.New(content, qrcode.Low); err == nil { // it fails only for thousands of characters
		pixels := drawCode(code.Bitmap(), side)
		page.Picture(scene.NewPicture(pixels), ui.Centred(square, pixels.Rect.Size()), 0)
	}
	page.Column(ui.Centred(r, image.Pt(r.Dx(), page.Height(r.Size(), lines...))), lines...)
}

// drawCode gives each module the same whole number of pixels, which a camera reads best.
func drawCode(modules [][]bool, longestSide int) *image.NRGBA {
	scale := max(1, longestSide/len(modules))
	pixels := image.NewNRGBA(image.Rectangle{Max: ui.Square(scale * len(modules))})
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			pixels.SetNRGBA(x, y, ui.White)
			if modules[y/scale][x/scale] {
				pixels.SetNRGBA(x, y, ui.Black)
			}
		}
	}
	return pixels
}

// instructionLine is the first beside a code.
func instructionLine(page *ui.Page, words string) ui.Line {
	return ui.Line{Text: words, Style: ui.Style{Font: text.Bold, Ems: 1.1, Lines: 4, Ink: page.Ink}}
}
