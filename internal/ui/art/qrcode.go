package art

import (
	"image"
	"image/color"

	"github.com/skip2/go-qrcode"

	"puzzlekiosk/display/scene"
)

// QRCode returns one that fits a side if it can, black on white, or nil for a text of thousands of characters.
// Each module has the same whole number of pixels, which a camera reads best.
func QRCode(content string, longestSide int) *scene.Image {
	code, err := qrcode.New(content, qrcode.Low)
	if err != nil {
		return nil
	}
	modules := code.Bitmap()
	scale := max(1, longestSide/len(modules))
	pixels := image.NewNRGBA(image.Rect(0, 0, scale*len(modules), scale*len(modules)))
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			pixels.SetNRGBA(x, y, color.NRGBA{0xff, 0xff, 0xff, 0xff})
			if modules[y/scale][x/scale] {
				pixels.SetNRGBA(x, y, color.NRGBA{A: 0xff})
			}
		}
	}
	return scene.NewPicture(pixels)
}
