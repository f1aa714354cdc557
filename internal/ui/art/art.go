// Package art draws shapes, icons and tiles at the exact size that they are shown.
// Shapes are distance functions, so a pixel's distance from the edge gives its opacity.
package art

import (
	"image"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/picture/raster"
)

// Shapes makes masks and remembers the recent ones, so that asking again costs nothing.
type Shapes struct {
	recent *simplelru.LRU[shape, *scene.Image]
}

// shape is an icon, or else a rounded rectangle.
type shape struct {
	icon               Icon
	size               image.Point
	radius, line, blur int
}

// NewShapes returns an empty Shapes.
func NewShapes() *Shapes {
	recent, _ := simplelru.NewLRU[shape, *scene.Image](128, nil) // fails only for a size below 1
	return &Shapes{recent}
}

// Box returns a rounded rectangle.
func (s *Shapes) Box(size image.Point, radius int) *scene.Image {
	return s.get(shape{size: size, radius: radius})
}

// Outline returns the edge of a rounded rectangle, line pixels thick.
func (s *Shapes) Outline(size image.Point, radius, line int) *scene.Image {
	return s.get(shape{size: size, radius: radius, line: line})
}

// Shadow returns a rounded rectangle that fades out over twice blur pixels inside its bounds.
func (s *Shapes) Shadow(size image.Point, radius, blur int) *scene.Image {
	return s.get(shape{size: size, radius: radius, blur: blur})
}

// Icon returns an icon in a square.
func (s *Shapes) Icon(icon Icon, side int) *scene.Image {
	return s.get(shape{icon: icon, size: image.Pt(side, side)})
}

func (s *Shapes) get(key shape) *scene.Image {
	made, ok := s.recent.Get(key)
	if !ok {
		made = scene.NewMask(key.draw())
		s.recent.Add(key, made)
	}
	return made
}

func (s shape) draw() *image.Alpha {
	mask := image.NewAlpha(image.Rectangle{Max: image.Pt(max(1, s.size.X), max(1, s.size.Y))})
	if s.icon != NoIcon {
		s.icon.draw(mask)
		return mask
	}
	box := raster.NewBox(s.size, float64(s.radius+s.blur), 0)
	for y := range s.size.Y {
		for x := range s.size.X {
			depth := box.Depth(x, y)
			opacity := raster.Cover(depth)
			if s.line > 0 {
				opacity -= raster.Cover(depth - float64(s.line))
			} else if s.blur > 0 {
				t := max(0, min(depth/float64(2*s.blur), 1))
				opacity = t * t * (3 - 2*t)
			}
			mask.Pix[y*mask.Stride+x] = uint8(opacity*255 + .5)
		}
	}
	return mask
}
