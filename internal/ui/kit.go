// Package ui is the Host that runs screens, and what they are made with: lengths,
// colours, text, controls, focus and motion. It has no SDL, clock or files.
package ui

import (
	"image"
	"image/color"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// Kit is everything that a screen needs to lay itself out and draw. Its drawing
// methods allocate nothing once they have drawn the same size before.
type Kit struct {
	Metrics
	Theme
	Type   *text.Setter
	Shapes *art.Shapes
	Views  *Views
	// MaxImage is the longest side that the graphics card can draw.
	MaxImage int
	// Language is the visitor's, and Mirrored whether it reads from the right.
	Language string
	Mirrored bool
}

// Flip returns where a rectangle of a layout is on the screen.
func (k *Kit) Flip(r image.Rectangle) image.Rectangle {
	if k.Mirrored {
		r.Min.X, r.Max.X = k.Screen.Dx()-r.Max.X, k.Screen.Dx()-r.Min.X
	}
	return r
}

// Drawable shrinks a rectangle, if need be, to what the graphics card can hold in one image.
func (k *Kit) Drawable(r image.Rectangle) image.Rectangle {
	if max(r.Dx(), r.Dy()) > k.MaxImage {
		return Centred(r, exhibit.Fit(r.Size(), Square(k.MaxImage)))
	}
	return r
}

// Uncut asks for the part of a picture that its puzzle shows. It is nil until it has been rendered.
func (k *Kit) Uncut(picture exhibit.Picture, size image.Point, radius int) *scene.Image {
	return k.Views.Get(exhibit.View{Key: picture.Key, Crop: picture.Crop, Size: size, Radius: radius}).Image
}

// Put draws a whole image.
func Put(s *scene.Scene, m *scene.Image, to image.Rectangle, tint color.NRGBA) {
	if m != nil {
		s.Add(scene.Sprite{Image: m, From: m.Bounds(), To: to, Tint: tint})
	}
}

// PutText draws a block of text with its top left corner at a point.
func PutText(s *scene.Scene, b text.Block, at image.Point, ink color.NRGBA) {
	Put(s, b.Image, image.Rectangle{Max: b.Size}.Add(at).Inset(-b.Bleed), ink)
}

// Shapes with more pixels than these are drawn in parts, which saves texture memory and blending.
const largeBox, largeOutline = 128 * 128, 48 * 48

// Box draws a rounded rectangle.
func (k *Kit) Box(s *scene.Scene, r image.Rectangle, radius int, c color.NRGBA) {
	if radius == 0 {
		s.Add(scene.Sprite{To: r, Tint: c})
		return
	}
	if r.Dx()*r.Dy() <= largeBox || 2*radius > min(r.Dx(), r.Dy()) {
		Put(s, k.Shapes.Box(r.Size(), radius), r, c)
		return
	}
	corners(s, k.Shapes.Box(Square(2*radius), radius), r, radius, c)
	top, bottom := CutTop(&r, radius, 0), CutBottom(&r, radius, 0)
	s.Add(scene.Sprite{To: r, Tint: c})
	for _, strip := range [...]image.Rectangle{top, bottom} {
		strip.Min.X, strip.Max.X = strip.Min.X+radius, strip.Max.X-radius
		s.Add(scene.Sprite{To: strip, Tint: c})
	}
}

// Outline draws the edge of a rounded rectangle, inside r.
func (k *Kit) Outline(s *scene.Scene, r image.Rectangle, radius, line int, c color.NRGBA) {
	radius = max(radius, line)
	if r.Dx()*r.Dy() <= largeOutline || 2*radius > min(r.Dx(), r.Dy()) {
		Put(s, k.Shapes.Outline(r.Size(), radius, line), r, c)
		return
	}
	corners(s, k.Shapes.Outline(Square(2*radius), radius, line), r, radius, c)
	across := image.Rect(r.Min.X+radius, r.Min.Y, r.Max.X-radius, r.Min.Y+line)
	down := image.Rect(r.Min.X, r.Min.Y+radius, r.Min.X+line, r.Max.Y-radius)
	for _, side := range [...]image.Rectangle{across, across.Add(image.Pt(0, r.Dy()-line)), down, down.Add(image.Pt(r.Dx()-line, 0))} {
		s.Add(scene.Sprite{To: side, Tint: c})
	}
}

// corners puts the quarters of a round mask in the corners of r.
func corners(s *scene.Scene, round *scene.Image, r image.Rectangle, radius int, c color.NRGBA) {
	quarter := image.Rectangle{Max: Square(radius)}
	for i := range 4 {
		x, y := i%2, i/2
		s.Add(scene.Sprite{
			Image: round, Tint: c,
			From: quarter.Add(image.Pt(x*radius, y*radius)),
			To:   quarter.Add(r.Min.Add(image.Pt(x*(r.Dx()-radius), y*(r.Dy()-radius)))),
		})
	}
}

// Shadow draws the shadow of something lifted off the screen. Being soft, one
// small mask stretched serves every size.
func (k *Kit) Shadow(s *scene.Scene, r image.Rectangle, opacity float64) {
	spread := min(r.Dx(), r.Dy()) / 8
	Put(s, k.Shapes.Shadow(Square(120), 6, 11), r.Inset(-spread).Add(image.Pt(0, spread/3)), Fade(Black, .75*opacity))
}

// Disc draws an icon on a disc of the accent colour, with a rim that sets it off from any picture.
func (k *Kit) Disc(s *scene.Scene, icon art.Icon, r image.Rectangle, opacity float64) {
	k.Box(s, r.Inset(-k.Line), r.Dx(), Fade(k.OnAccent, opacity))
	k.Box(s, r, r.Dx(), Fade(k.Accent, opacity))
	k.Icon(s, icon, r.Inset(r.Dx()/7), Fade(k.OnAccent, opacity))
}

// Icon draws an icon in the middle of r, as large as fits.
func (k *Kit) Icon(s *scene.Scene, icon art.Icon, r image.Rectangle, c color.NRGBA) {
	side := min(r.Dx(), r.Dy())
	Put(s, k.Shapes.Icon(icon, side), Centred(r, Square(side)), c)
}
