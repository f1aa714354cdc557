package player

import (
	"image"

	"puzzlekiosk/internal/kiosktest/rig"
)

// A rotation relates a panel's own pixels to the upright picture that a visitor
// sees. It shares no code with the kiosk's rotation, which it checks.
type rotation struct {
	panel   image.Point // width and height
	degrees int         // clockwise, of the picture on the panel
}

// onPanel returns the panel's pixel for a point of the upright picture.
func (r rotation) onPanel(p image.Point) image.Point {
	right, bottom := r.panel.X-1, r.panel.Y-1
	switch r.degrees {
	case 90:
		return image.Pt(right-p.Y, p.X)
	case 180:
		return image.Pt(right-p.X, bottom-p.Y)
	case 270:
		return image.Pt(p.Y, bottom-p.X)
	}
	return p
}

// upright rotates a screenshot of the panel to how a visitor sees it.
func (r rotation) upright(shot image.Image) *image.RGBA {
	source := rig.RGBA(shot)
	if r.degrees == 0 {
		return source
	}
	w, h := r.panel.X, r.panel.Y
	if r.degrees%180 != 0 {
		w, h = h, w
	}
	seen := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			p := r.onPanel(image.Pt(x, y))
			seen.SetRGBA(x, y, source.RGBAAt(p.X, p.Y))
		}
	}
	return seen
}
