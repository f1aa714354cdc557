package zoom

import (
	"image"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
)

// camera says what part of a picture is in view, whatever the size of the window.
type camera struct {
	// centre is the point in the middle of the window, in fractions of the picture.
	centre input.Point
	// zoom is 1 when the whole picture fits.
	zoom float64
}

var wholeView = camera{centre: input.Point{X: .5, Y: .5}, zoom: 1}

// between returns the camera that is a fraction t of the way to another.
func (c camera) between(to camera, t float64) camera {
	if t == 1 {
		return to
	}
	// The edges of the view move evenly, so that nothing swings out of it on the way.
	return camera{centre: c.centre.Add(to.centre.Sub(c.centre).Mul(t)), zoom: 1 / (1/c.zoom + t*(1/to.zoom-1/c.zoom))}
}

// box is a rectangle that need not lie on whole pixels.
type box struct{ min, max input.Point }

func (b box) size() input.Point { return b.max.Sub(b.min) }

func (b box) pixels() image.Rectangle { return image.Rectangle{Min: b.min.Pixel(), Max: b.max.Pixel()} }

// at returns the point that is some fractions across it.
func (b box) at(fractions input.Point) input.Point {
	return b.min.Add(input.Point{X: fractions.X * b.size().X, Y: fractions.Y * b.size().Y})
}

// fractions is the reverse of at.
func (b box) fractions(p input.Point) input.Point {
	return input.Point{X: (p.X - b.min.X) / b.size().X, Y: (p.Y - b.min.Y) / b.size().Y}
}

func boxOf(r image.Rectangle) box { return box{ui.Exact(r.Min), ui.Exact(r.Max)} }

// window is a rectangle of the screen, with the size that the whole picture has in it.
type window struct {
	image.Rectangle
	fitted image.Point
}

func newWindow(r image.Rectangle, shape image.Point) window {
	return window{r, exhibit.Fit(shape, r.Size())}
}

// picture returns where the whole picture lies on the screen, most of it outside the window.
func (w window) picture(c camera) box {
	b := w.exactly(c)
	return boxOf(image.Rectangle{Max: b.size().Pixel()}.Add(b.min.Pixel()))
}

// exactly is picture before rounding, which would add up in a drag.
func (w window) exactly(c camera) box {
	b := box{max: ui.Exact(w.fitted).Mul(c.zoom)}
	by := boxOf(w.Rectangle).at(wholeView.centre).Sub(b.at(c.centre))
	return box{by, b.max.Add(by)}
}

// under returns the point of the picture that is at a point of the screen.
func (w window) under(c camera, at input.Point) input.Point { return w.exactly(c).fractions(at) }

// confine keeps the picture over the window, or in its middle where it is smaller.
func (w window) confine(c camera, mostZoom float64) camera {
	c.zoom = max(1, min(c.zoom, mostZoom))
	within := func(centre float64, window, fitted int) float64 {
		half := min(.5, float64(window)/(2*c.zoom*float64(fitted)))
		return max(half, min(centre, 1-half))
	}
	c.centre = input.Point{X: within(c.centre.X, w.Dx(), w.fitted.X), Y: within(c.centre.Y, w.Dy(), w.fitted.Y)}
	return c
}

// pin returns the camera at a zoom that has a point of the picture at a point of the screen.
func (w window) pin(fractions, at input.Point, zoom float64) camera {
	way := boxOf(w.Rectangle).at(wholeView.centre).Sub(at)
	return camera{centre: fractions.Add(box{max: ui.Exact(w.fitted).Mul(zoom)}.fractions(way)), zoom: zoom}
}
