// Package patch finds connected regions of one colour in a screenshot.
package patch

import (
	"image"
	"image/color"
)

// A Patch is a connected region of pixels that have the same label.
type Patch struct {
	Label  int
	Bounds image.Rectangle
	Area   int
}

// Label returns each pixel's label, from 1 to 255, or 0 for a pixel of no interest.
func Label(shot *image.RGBA, labelOf func(color.RGBA) int) *image.Gray {
	labels := image.NewGray(shot.Rect)
	// Most pixels repeat the one before, so its label is used again.
	var previous color.RGBA
	label := labelOf(previous)
	for y := shot.Rect.Min.Y; y < shot.Rect.Max.Y; y++ {
		for x := shot.Rect.Min.X; x < shot.Rect.Max.X; x++ {
			if c := shot.RGBAAt(x, y); c != previous {
				previous = c
				label = labelOf(c)
			}
			labels.Pix[labels.PixOffset(x, y)] = uint8(label)
		}
	}
	return labels
}

// Find returns every patch. It erases the labels as it goes.
func Find(labels *image.Gray) []Patch {
	var patches []Patch
	for i, label := range labels.Pix {
		if label != 0 {
			start := labels.Rect.Min.Add(image.Pt(i%labels.Stride, i/labels.Stride))
			patches = append(patches, floodFill(labels, start, label))
		}
	}
	return patches
}

// floodFill erases and measures the patch that contains start.
func floodFill(labels *image.Gray, start image.Point, label uint8) Patch {
	p := Patch{Label: int(label)}
	stack := []image.Point{start}
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if labels.GrayAt(at.X, at.Y).Y != label {
			continue
		}
		labels.Pix[labels.PixOffset(at.X, at.Y)] = 0
		p.Area++
		p.Bounds = p.Bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
		stack = append(stack, image.Pt(at.X-1, at.Y), image.Pt(at.X+1, at.Y), image.Pt(at.X, at.Y-1), image.Pt(at.X, at.Y+1))
	}
	return p
}

// ReadingOrder compares rectangles from left to right within a row, and otherwise from top to bottom.
func ReadingOrder(a, b image.Rectangle) int {
	sameRow := a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
	if sameRow {
		return a.Min.X - b.Min.X
	}
	return a.Min.Y - b.Min.Y
}
