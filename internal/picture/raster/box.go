package raster

import (
	"image"
	"math"
)

// Box is a rounded rectangle at the origin.
type Box struct{ cx, cy, straightX, straightY, radius float64 }

// NewBox returns one that fills a size, less an inset on each side.
func NewBox(size image.Point, radius, inset float64) Box {
	cx, cy := float64(size.X)/2, float64(size.Y)/2
	radius = min(radius, cx-inset, cy-inset)
	return Box{cx, cy, cx - inset - radius, cy - inset - radius, radius}
}

// Depth returns how far inside the box a pixel's centre is.
func (b Box) Depth(x, y int) float64 {
	dx := math.Abs(float64(x)+.5-b.cx) - b.straightX
	dy := math.Abs(float64(y)+.5-b.cy) - b.straightY
	if dx > 0 && dy > 0 {
		return b.radius - math.Sqrt(dx*dx+dy*dy)
	}
	return b.radius - max(dx, dy)
}

// Cover returns how much of a pixel a shape covers, from the depth of its centre.
func Cover(depth float64) float64 { return max(0, min(depth+.5, 1)) }
