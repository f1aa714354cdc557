// Package scene describes a frame as plain data.
package scene

import (
	"image"
	"image/color"
	"sync/atomic"
)

// Image is pixels that never change, with an identity that a painter can keep a texture under.
type Image struct {
	id     uint64
	pixels image.Image
}

var lastID atomic.Uint64

// NewPicture wraps coloured pixels whose bounds start at the origin.
func NewPicture(pixels *image.NRGBA) *Image { return &Image{lastID.Add(1), pixels} }

// NewMask wraps a shape whose bounds start at the origin. It takes its colour from the sprite.
func NewMask(pixels *image.Alpha) *Image { return &Image{lastID.Add(1), pixels} }

// ID is different for every image made.
func (m *Image) ID() uint64 { return m.id }

// Pixels returns an *image.NRGBA or an *image.Alpha, which must not be changed.
func (m *Image) Pixels() image.Image { return m.pixels }

// Bounds returns the whole image.
func (m *Image) Bounds() image.Rectangle { return m.pixels.Bounds() }

// Sprite is part of an image drawn into a rectangle, or a plain rectangle if Image is nil.
type Sprite struct {
	Image    *Image
	From, To image.Rectangle
	// Tint multiplies the image's colour and opacity.
	Tint color.NRGBA
	// UpsideDown turns the image half round within To.
	UpsideDown bool
}

// Scene is one frame: a ground, and sprites from back to front.
type Scene struct {
	Ground  color.NRGBA
	Sprites []Sprite
}

// Reset empties the scene and keeps its memory.
func (s *Scene) Reset(ground color.NRGBA) {
	clear(s.Sprites)
	s.Sprites = s.Sprites[:0]
	s.Ground = ground
}

// Add puts a sprite in front, unless it would not show.
func (s *Scene) Add(sprite Sprite) {
	if sprite.Tint.A != 0 && !sprite.To.Empty() {
		s.Sprites = append(s.Sprites, sprite)
	}
}
