package art

import (
	"image"
	"math"

	"github.com/disintegration/imaging"

	"puzzlekiosk/puzzle"
)

// Pieces are compared as a coarse grid of patches, since visitors only glance at them.
// The limits are in levels of 255.
const (
	patches = 8 // along each side

	toneLimit    = 14 // between two pieces' average colours
	patternLimit = 12 // between any two patches, once the tone is taken out
)

// likeness finds the pieces of a picture that a visitor could not tell apart, as on a plain background.
func likeness(picture *image.NRGBA, grid puzzle.Size) (like puzzle.Likeness) {
	coarse := imaging.Resize(picture, grid.Cols*patches, grid.Rows*patches, imaging.Box)
	patch := func(piece, i, channel int) float64 {
		x := piece%grid.Cols*patches + i%patches
		y := piece/grid.Cols*patches + i/patches
		return float64(coarse.Pix[coarse.PixOffset(x, y)+channel])
	}
	alike := func(a, b int) bool {
		for channel := range 3 {
			tone := 0.0
			least, most := math.Inf(1), math.Inf(-1)
			for i := range patches * patches {
				d := patch(a, i, channel) - patch(b, i, channel)
				tone += d / (patches * patches)
				least = min(least, d)
				most = max(most, d)
			}
			if math.Abs(tone) > toneLimit || max(most-tone, tone-least) > patternLimit {
				return false
			}
		}
		return true
	}
	for a := range grid.Cells() {
		for b := range a {
			if alike(a, b) {
				like.Join(a, b)
			}
		}
	}
	return like
}
