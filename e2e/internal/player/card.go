package player

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"puzzlekiosk/e2e/internal/patch"
	"puzzlekiosk/puzzle"
)

// Card returns a square picture in which every tile is one flat colour of its
// own, so that a screenshot tells where each tile is.
func Card(size puzzle.Size) image.Image {
	const side = 960 // divisible by every number of columns or rows
	card := image.NewRGBA(image.Rect(0, 0, side, side))
	w, h := side/size.Cols, side/size.Rows
	for cell := range size.Cells() {
		at := image.Pt(cell%size.Cols*w, cell/size.Cols*h)
		draw.Draw(card, image.Rect(0, 0, w, h).Add(at), image.NewUniform(palette[cell]), image.Point{}, draw.Src)
	}
	return card
}

// tolerance is how far shading may move a channel. The palette's levels are
// more than twice that apart, so no pixel matches two colours.
const tolerance = 28

var palette = makePalette()

// makePalette returns saturated colours, brightest first. It leaves out the
// oranges that the kiosk's amber accent could pass for.
func makePalette() []color.RGBA {
	levels := []uint8{250, 175, 100, 25}
	var colours []color.RGBA
	for _, r := range levels {
		for _, g := range levels {
			for _, b := range levels {
				saturated := max(r, g, b)-min(r, g, b) >= 150
				warm := r > g && g > b
				if saturated && !warm {
					colours = append(colours, color.RGBA{r, g, b, 255})
				}
			}
		}
	}
	slices.SortStableFunc(colours, func(p, q color.RGBA) int {
		return int(max(q.R, q.G, q.B)) - int(max(p.R, p.G, p.B))
	})
	return colours
}

// tileOf returns the tile, from 1 to tiles, that a pixel belongs to, or 0.
func tileOf(c color.RGBA, tiles int) int {
	return 1 + slices.IndexFunc(palette[:tiles], func(p color.RGBA) bool { return near(c, p) })
}

func near(c, d color.RGBA) bool {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(apart(c.R, d.R), apart(c.G, d.G), apart(c.B, d.B)) <= tolerance
}

// faintTileOf is tileOf for the card as it shows through an empty board,
// at about a quarter of its strength on near black.
func faintTileOf(c color.RGBA, tiles int) int {
	full := func(v uint8) uint8 { return uint8(max(0, min((int(v)-8)*100/26, 255))) }
	if max(c.R, c.G, c.B) > 85 {
		return 0
	}
	return tileOf(color.RGBA{full(c.R), full(c.G), full(c.B), 255}, tiles)
}

// accent returns the largest patch of the kiosk's amber.
func accent(shot *image.RGBA) patch.Patch {
	return largestPatches(shot, 1, func(c color.RGBA, _ int) int {
		if near(c, color.RGBA{0xf2, 0xb6, 0x4c, 0xff}) {
			return 1
		}
		return 0
	})[0]
}
