// Package zoom shows a picture in a window, in which it can be enlarged and moved about.
// What is loaded shows at once, and a sharp copy of just what is in view follows.
package zoom

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

const (
	// step is how many times closer a control or a double tap goes.
	step = 2
	// leastZoom is allowed even to a picture that has little more detail than the screen.
	leastZoom = 2.5

	stepTime  = 280 * time.Millisecond
	visitTime = 700 * time.Millisecond
	// restTime is how long fingers must be still before a sharp copy is worth making.
	restTime = 90 * time.Millisecond
)

// Viewer is the window. It has the same Services as a board.
type Viewer struct {
	game.Services
	// OnTap hears of a single tap, and reports whether it meant something. If not, the point that was tapped comes to the middle.
	OnTap func(at image.Point) bool

	window  window
	soft    *scene.Image
	closeup exhibit.Closeup // nil until it is open

	from, to camera
	glide    ui.Motion
	stillAt  time.Duration

	sharp     sharpCopy
	asked     request
	rendering bool

	gesture gesture
}

// sharpCopy is the part of the picture that was in view at some time, at the size that it then had.
type sharpCopy struct {
	image *scene.Image
	part  box // in fractions of the picture
}

// request is all that a sharpCopy depends on.
type request struct {
	camera
	window
	source image.Point
}

// New returns a Viewer that shows the whole picture.
func New(s game.Services) *Viewer { return &Viewer{Services: s, from: wholeView, to: wholeView} }

// Compose gives it a rectangle of the screen, the whole picture at any size, and the source of its detail. Both may be nil as yet.
func (v *Viewer) Compose(r image.Rectangle, shape image.Point, soft *scene.Image, closeup exhibit.Closeup) {
	v.window = newWindow(r, shape)
	v.soft = soft
	v.closeup = closeup
	v.to = v.window.confine(v.to, v.mostZoom())
}

// mostZoom goes as far as one of the picture's pixels to each of the screen's.
func (v *Viewer) mostZoom() float64 {
	if v.closeup == nil {
		return leastZoom
	}
	return max(leastZoom, float64(v.closeup.Size().X)/float64(v.window.fitted.X))
}

// Whole reports whether it is as far out as it goes.
func (v *Viewer) Whole() bool { return v.to.zoom == 1 }

// Closest reports whether it is as far in as it goes.
func (v *Viewer) Closest() bool { return v.to.zoom == v.mostZoom() }

func (v *Viewer) camera() camera { return v.from.between(v.to, v.glide.Smooth(v.Clock.Now)) }

func (v *Viewer) glideTo(c camera, length time.Duration) {
	wasWhole, wasClosest := v.Whole(), v.Closest()
	v.from = v.camera()
	v.to = v.window.confine(c, v.mostZoom())
	v.glide = ui.Motion{}
	if length > 0 {
		v.glide = v.Clock.Animate(length)
	}
	if v.Whole() != wasWhole || v.Closest() != wasClosest {
		v.Invalidate()
	}
}

// ZoomIn goes one step in.
func (v *Viewer) ZoomIn() { v.glideTo(camera{v.to.centre, v.to.zoom * step}, stepTime) }

// ZoomOut goes one step out.
func (v *Viewer) ZoomOut() { v.glideTo(camera{v.to.centre, v.to.zoom / step}, stepTime) }

// Pan looks a third of the window further in a direction.
func (v *Viewer) Pan(d puzzle.Direction) {
	dx, dy := d.Delta()
	at := ui.Middle(v.window.Rectangle).Add(image.Pt(dx*v.window.Dx(), dy*v.window.Dy()).Div(3))
	v.glideTo(camera{v.window.under(v.to, ui.Exact(at)), v.to.zoom}, stepTime)
}

// Visit glides in to a spot.
func (v *Viewer) Visit(spot exhibit.Spot) {
	const zoom = 3.5
	v.glideTo(camera{fractionsOf(spot), zoom}, visitTime)
}

func fractionsOf(spot exhibit.Spot) input.Point {
	return input.Point{X: spot.X.Fraction(), Y: spot.Y.Fraction()}
}

// Locate returns where on the screen a spot is just now, which may be outside the window.
func (v *Viewer) Locate(spot exhibit.Spot) image.Point {
	return spot.In(v.window.picture(v.camera()).pixels())
}

// Update has a sharp copy made of where the view is coming to rest. One is made at a time.
func (v *Viewer) Update() {
	v.updateGesture()
	if v.closeup == nil || v.rendering || v.window.Empty() {
		return
	}
	wanted := request{v.to, v.window, v.closeup.Size()}
	if wanted == v.asked || !v.Clock.Reached(v.stillAt) {
		return
	}
	v.asked = wanted
	v.rendering = true
	picture := v.window.picture(v.to)
	seen := picture.pixels().Intersect(v.window.Rectangle)
	part := box{picture.fractions(ui.Exact(seen.Min)), picture.fractions(ui.Exact(seen.Max))}
	source := exhibit.Rescale(seen.Sub(picture.pixels().Min), picture.pixels().Size(), wanted.source)
	closeup, size := v.closeup, v.Kit.Drawable(seen).Size()
	v.Start(func() func() {
		pixels, err := closeup.Render(source, size)
		return func() {
			v.rendering = false
			if err == nil { // otherwise it stays soft
				v.sharp = sharpCopy{scene.NewPicture(pixels), part}
			}
		}
	})
}

// Draw keeps to the window.
func (v *Viewer) Draw(s *scene.Scene) {
	picture := v.window.picture(v.camera())
	sharp := box{picture.at(v.sharp.part.min), picture.at(v.sharp.part.max)}
	if v.sharp.image == nil || !picture.pixels().Intersect(v.window.Rectangle).In(sharp.pixels()) {
		v.drawClipped(s, v.soft, picture)
	}
	v.drawClipped(s, v.sharp.image, sharp)
}

func (v *Viewer) drawClipped(s *scene.Scene, m *scene.Image, whole box) {
	to := whole.pixels().Intersect(v.window.Rectangle)
	if m != nil && !to.Empty() {
		from := exhibit.Rescale(to.Sub(whole.pixels().Min), whole.pixels().Size(), m.Bounds().Size())
		s.Add(scene.Sprite{Image: m, From: from, To: to, Tint: ui.White})
	}
}
