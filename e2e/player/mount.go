package player

import "image"

// A mount relates a panel's own pixels to the upright picture that a visitor
// sees. It shares no code with the kiosk's rotation, which it checks.
type mount struct {
	panel  image.Point // width and height
	rotate int         // degrees clockwise that the picture is turned on the panel
}

// onPanel returns the panel's pixel for a point of the upright picture.
func (m mount) onPanel(p image.Point) image.Point {
	right, bottom := m.panel.X-1, m.panel.Y-1
	switch m.rotate {
	case 90:
		return image.Pt(right-p.Y, p.X)
	case 180:
		return image.Pt(right-p.X, bottom-p.Y)
	case 270:
		return image.Pt(p.Y, bottom-p.X)
	}
	return p
}

// upright turns a screenshot of the panel the way a visitor sees it.
func (m mount) upright(shot image.Image) *image.RGBA {
	w, h := m.panel.X, m.panel.Y
	if m.rotate%180 != 0 {
		w, h = h, w
	}
	seen := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			p := m.onPanel(image.Pt(x, y))
			seen.Set(x, y, shot.At(p.X, p.Y))
		}
	}
	return seen
}
