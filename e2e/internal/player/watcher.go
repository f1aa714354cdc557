package player

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/puzzle"
)

// A Console is a screen with its controls. Points are the panel's own pixels.
type Console interface {
	Screenshot() image.Image
	Tap(at image.Point)
	Drag(from, to image.Point)
	Key(name string)
}

// A watcher waits for the screens that both games have.
type watcher struct {
	t        testing.TB
	console  Console
	size     puzzle.Size
	rotation rotation
}

// watch waits until check accepts the screen, as a visitor sees it.
func (w *watcher) watch(what string, check func(*image.RGBA) error) {
	w.t.Helper()
	rig.Await(w.t, what, func() error {
		shot := w.console.Screenshot()
		w.rotation.panel = shot.Bounds().Size()
		return check(w.rotation.upright(shot))
	})
}

// wake taps the invitation once, in a corner.
func (w *watcher) wake() {
	w.t.Helper()
	w.AwaitInvitation()
	w.console.Tap(image.Pt(2, 2))
}

// AwaitInvitation waits for the card. The invitation keeps moving and has its
// own grid, so any two large patches of the card are enough.
func (w *watcher) AwaitInvitation() {
	w.t.Helper()
	w.watch("the invitation", func(shot *image.RGBA) error {
		short := min(shot.Rect.Dx(), shot.Rect.Dy())
		large := 0
		for _, p := range largestPatches(shot, w.size.Cells(), tileOf) {
			if p.Area > short*short/100 {
				large++
			}
		}
		if large < 2 {
			return errors.New("the card is not on screen")
		}
		return nil
	})
}

// awaitReward waits for the finished picture with "Play again" beside it. Until
// then the kiosk celebrates, and takes no input.
func (w *watcher) awaitReward() {
	w.t.Helper()
	w.watch("the reward", func(shot *image.RGBA) error {
		view, err := Read(shot, w.size)
		if err != nil {
			return err
		}
		if !view.Whole || !view.Board.IsSolved() {
			return fmt.Errorf("the screen shows %v, not the finished picture", view.Board)
		}
		// The celebration's banner is on the picture, and its stars are small.
		short := min(shot.Rect.Dx(), shot.Rect.Dy())
		if button := accent(shot); button.Area < short*short/100 || button.Bounds.Overlaps(view.Bounds) {
			return errors.New("there is no button to play again")
		}
		return nil
	})
}
