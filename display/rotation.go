package display

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/scene"
)

// rotation counts quarter turns clockwise. An image is rotated once, on its way into
// a texture, so that a rotated frame costs the same as an upright one.
type rotation int

// of returns the rotation of a sprite's image on a screen that has this one.
func (q rotation) of(s *scene.Sprite) rotation {
	if s.UpsideDown {
		return (q + 2) % 4
	}
	return q
}

func (q rotation) size(s image.Point) image.Point {
	if q%2 == 1 {
		return image.Pt(s.Y, s.X)
	}
	return s
}

// rect returns where r ends up when the area of the given size around it is rotated.
func (q rotation) rect(r image.Rectangle, area image.Point) sdl.Rect {
	for range q {
		r = image.Rectangle{image.Pt(area.Y-r.Max.Y, r.Min.X), image.Pt(area.Y-r.Min.Y, r.Max.X)}
		area = image.Pt(area.Y, area.X)
	}
	return sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}

// row writes one row of an image as it is when rotated, as ARGB words.
func (q rotation) row(m image.Image, y int, words []uint32) {
	size := m.Bounds().Size()
	// Where the row starts, and the step along it.
	start := [4]image.Point{{0, y}, {y, size.Y - 1}, {size.X - 1, size.Y - 1 - y}, {size.X - 1 - y, 0}}[q]
	step := [4]image.Point{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}[q]
	switch m := m.(type) {
	case *image.Alpha:
		from, by := m.PixOffset(start.X, start.Y), m.PixOffset(step.X, step.Y)
		for i := range words {
			words[i] = uint32(m.Pix[from])<<24 | 0xffffff
			from += by
		}
	case *image.NRGBA:
		from, by := m.PixOffset(start.X, start.Y), m.PixOffset(step.X, step.Y)
		for i := range words {
			abgr := binary.LittleEndian.Uint32(m.Pix[from:])
			rgba := bits.ReverseBytes32(abgr)
			words[i] = bits.RotateLeft32(rgba, -8)
			from += by
		}
	}
}
