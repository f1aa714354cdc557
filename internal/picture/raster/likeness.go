package raster

import (
	"image"
	"image/color"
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
func Likeness(picture image.Image, grid puzzle.Size) puzzle.Likeness {
	return likeness(glances(picture, grid))
}

func likeness(pieces []glance) (like puzzle.Likeness) {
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

// extremes returns the colours of the darkest patch and the lightest.
func extremes(pieces []glance) (darkest, lightest color.NRGBA) {
	darkest, lightest = color.NRGBA{0xff, 0xff, 0xff, 0xff}, color.NRGBA{A: 0xff}
	least, most := Luminance(darkest), Luminance(lightest)
	for _, piece := range pieces {
		for i := range patches * patches {
			c := color.NRGBA{uint8(piece[0][i]), uint8(piece[1][i]), uint8(piece[2][i]), 0xff}
			if l := Luminance(c); l < least {
				darkest, least = c, l
			}
			if l := Luminance(c); l > most {
				lightest, most = c, l
			}
		}
	}
	return darkest, lightest
}

// Luminance is as WCAG defines it.
func Luminance(c color.NRGBA) float64 {
	linear := func(v uint8) float64 {
		f := float64(v) / 255
		if f <= .04045 {
			return f / 12.92
		}
		return math.Pow((f+.055)/1.055, 2.4)
	}
	return .2126*linear(c.R) + .7152*linear(c.G) + .0722*linear(c.B)
}
