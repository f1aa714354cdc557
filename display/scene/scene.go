// Package scene describes a frame as plain data.
package scene

import (
	"image"
	"image/color"
	"slices"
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

// Damage returns a few parts of the screen outside which s looks just like old. It reuses the memory of parts.
func (s *Scene) Damage(old *Scene, screen image.Rectangle, parts []image.Rectangle) []image.Rectangle {
	parts = parts[:0]
	if s.Ground != old.Ground {
		return append(parts, screen)
	}
	a, b := s.Sprites, old.Sprites
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for i := range max(len(a), len(b)) {
		if i < len(a) && i < len(b) && a[i] == b[i] {
			continue
		}
		if i < len(a) {
			parts = include(parts, a[i].To.Intersect(screen))
		}
		if i < len(b) {
			parts = include(parts, b[i].To.Intersect(screen))
		}
	}
	return parts
}

const maxParts = 4

// include adds r to parts, merging it with any that it overlaps, or with the first if there are too many.
func include(parts []image.Rectangle, r image.Rectangle) []image.Rectangle {
	for !r.Empty() {
		i := slices.IndexFunc(parts, r.Overlaps)
		if i < 0 && len(parts) < maxParts {
			return append(parts, r)
		}
		i = max(i, 0)
		r = r.Union(parts[i])
		parts = slices.Delete(parts, i, i+1)
	}
	return parts
}
