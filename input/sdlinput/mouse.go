package sdlinput

import (
	"image"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/input"
)

func (r *Reader) mouseMoved(e *sdl.MouseMotionEvent, window image.Point) {
	switch {
	case e.Which == sdl.TOUCH_MOUSEID:
	case e.State&sdl.ButtonLMask() != 0:
		r.mouse(input.Move, e.X, e.Y, window)
	default:
		r.pointer.hover(r.timing.now)
	}
}

func (r *Reader) mouseButton(e *sdl.MouseButtonEvent, window image.Point) {
	switch {
	case e.Which == sdl.TOUCH_MOUSEID || e.Button != sdl.BUTTON_LEFT:
	case e.State == sdl.PRESSED:
		r.pointer.hovers = 0
		r.mouse(input.Down, e.X, e.Y, window)
	default:
		r.mouse(input.Up, e.X, e.Y, window)
	}
}

func (r *Reader) mouse(kind input.Kind, x, y int32, window image.Point) {
	at := input.Point{X: float64(x) / float64(window.X), Y: float64(y) / float64(window.Y)}
	r.send(input.Event{Kind: kind, Source: input.Mouse, Time: r.timing.estimate(input.Mouse, kind), At: at})
}

const (
	// A panel that poses as a mouse jumps and clicks. A real mouse travels first.
	hoversToShow     = 8
	hidePointerAfter = 3 * time.Second
)

// pointer keeps the mouse pointer off an exhibit unless someone is using it.
type pointer struct {
	autoHide, shown bool
	hovers          int
	moved           time.Duration
}

func newPointer(autoHide bool) pointer {
	p := pointer{autoHide: autoHide, shown: true}
	p.hide()
	return p
}

func (p *pointer) hover(now time.Duration) {
	p.hovers++
	p.moved = now
	if !p.shown && p.hovers >= hoversToShow {
		p.shown = true
		_, _ = sdl.ShowCursor(sdl.ENABLE)
	}
}

func (p *pointer) tick(now time.Duration) {
	if now-p.moved > hidePointerAfter {
		p.hide()
	}
}

func (p *pointer) hide() {
	p.hovers = 0
	if p.autoHide && p.shown {
		p.shown = false
		_, _ = sdl.ShowCursor(sdl.DISABLE)
	}
}
