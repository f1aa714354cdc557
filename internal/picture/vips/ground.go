package vips

import (
	"image"
	"image/color"
	"image/draw"
)

// darkGround is not black, so that an object's own shadows and dark lines still show.
var darkGround = color.Gray{Y: 64}

// groundFor returns white, unless most of what is drawn, or most of its outline, would be lost against that.
func groundFor(picture image.Image) color.Color {
	if isOpaque(picture) {
		return color.White
	}
	m := picture.(image.RGBA64Image) // as all that image/png returns is
	// The outline is taken a little way in, past any fringe from cutting out.
	const depth = 2
	isClear := func(x, y int) bool { return image.Pt(x, y).In(m.Bounds()) && m.RGBA64At(x, y).A < halfOpaque }
	var body, outline paleShare
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			c := m.RGBA64At(x, y)
			body.add(c)
			if c.A >= halfOpaque && (isClear(x-depth, y) || isClear(x+depth, y) || isClear(x, y-depth) || isClear(x, y+depth)) {
				outline.add(c)
			}
		}
	}
	if body.mostlyPale() || outline.mostlyPale() {
		return darkGround
	}
	return color.White
}

const halfOpaque = 0x8000

// paleShare counts pixels by their opacity.
type paleShare struct{ pale, all int64 }

func (s *paleShare) add(c color.RGBA64) {
	const paleFrom = .75
	s.all += int64(c.A)
	luma := .299*float64(c.R) + .587*float64(c.G) + .114*float64(c.B) // premultiplied
	if luma > paleFrom*float64(c.A) {
		s.pale += int64(c.A)
	}
}

func (s *paleShare) mostlyPale() bool { return 2*s.pale > s.all }

func isOpaque(picture image.Image) bool {
	m, ok := picture.(interface{ Opaque() bool })
	return ok && m.Opaque()
}

// flatten lays a picture on a ground. It may return the picture itself.
func flatten(picture image.Image, ground color.Color) *image.RGBA {
	if m, ok := picture.(*image.RGBA); ok && m.Opaque() {
		return m
	}
	flat := image.NewRGBA(picture.Bounds())
	draw.Draw(flat, flat.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, picture, image.Point{}, draw.Over)
	return flat
}
