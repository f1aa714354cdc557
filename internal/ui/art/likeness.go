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
	blankLimit   = 12 // between any patch of a piece and its average
)

// glance is a piece as a visitor sees it: each colour channel's patches.
type glance [3][patches * patches]float64

func glances(picture image.Image, grid puzzle.Size) []glance {
	coarse := imaging.Resize(picture, grid.Cols*patches, grid.Rows*patches, imaging.Box)
	pieces := make([]glance, grid.Cells())
	for piece := range pieces {
		for i := range patches * patches {
			x := piece%grid.Cols*patches + i%patches
			y := piece/grid.Cols*patches + i/patches
			for channel := range 3 {
				pieces[piece][channel][i] = float64(coarse.Pix[coarse.PixOffset(x, y)+channel])
			}
		}
	}
	return pieces
}

// difference returns how far two pieces are apart, in the channels where that is furthest.
func (g *glance) difference(other *glance) (tone, pattern float64) {
	for channel := range g {
		mean := 0.0
		least, most := math.Inf(1), math.Inf(-1)
		for i, level := range g[channel] {
			d := level - other[channel][i]
			mean += d / (patches * patches)
			least = min(least, d)
			most = max(most, d)
		}
		tone = max(tone, math.Abs(mean))
		pattern = max(pattern, most-mean, mean-least)
	}
	return tone, pattern
}

// Likeness finds the pieces of a picture that a visitor could not tell apart, as on a plain background.
func Likeness(picture image.Image, grid puzzle.Size) (like puzzle.Likeness) {
	pieces := glances(picture, grid)
	for a := range pieces {
		for b := range a {
			if tone, pattern := pieces[a].difference(&pieces[b]); tone <= toneLimit && pattern <= patternLimit {
				like.Join(a, b)
			}
		}
	}
	return like
}

// BlankPieces finds those that a visitor could not tell from a plain colour.
func BlankPieces(picture image.Image, grid puzzle.Size) (blank []int) {
	for i, piece := range glances(picture, grid) {
		if _, pattern := piece.difference(&glance{}); pattern <= blankLimit {
			blank = append(blank, i)
		}
	}
	return blank
}
