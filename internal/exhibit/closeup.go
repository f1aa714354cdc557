package exhibit

import "image"

// Closeup is the whole of a picture, in as much detail as there is for zooming in. Any goroutine may use it.
type Closeup interface {
	Size() image.Point
	// Render scales a part, given in those pixels, to a size. It is slow work, not for the frame loop.
	Render(part image.Rectangle, size image.Point) (*image.NRGBA, error)
}
