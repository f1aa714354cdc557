package kiosk

import (
	"context"
	"image"

	"puzzlekiosk/internal/words/phrase"

	"github.com/disintegration/imaging"
)

// screenshot returns what the screen shows, upright. Reading it back is slow, so
// that waits until nothing moves. Any one goroutine may call it.
func (l *loop) screenshot(ctx context.Context) (image.Image, error) {
	type result struct {
		shot   *image.RGBA
		rotate int
		err    error
	}
	results := make(chan result, 1)
	capture := func() {
		r := result{rotate: l.settings.Rotate, err: phrase.Errorf("no screen is connected")}
		if l.staff.IsOpen() {
			r.err = phrase.Errorf("the staff screen is open") // it may be showing a PIN pad or a sign-in code
		} else if l.screen != nil {
			r.shot, r.err = l.screen.Capture()
		}
		results <- r
	}
	l.inbox.post(func() {
		if l.screen == nil {
			capture()
		} else {
			l.whenStill = capture
		}
	})
	select {
	case r := <-results:
		if r.err != nil {
			return nil, r.err
		}
		return imaging.Rotate(r.shot, float64(r.rotate), nil), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
