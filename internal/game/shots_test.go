//go:build shots

package game

import (
	"fmt"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/library"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
)

// camera returns a rig with real pictures, and a function that saves its screen.
func camera(t *testing.T, config Config, p ui.Panel, folder string) (*rig, func(name string)) {
	t.Helper()
	r, save := newRig(t, config, p, library.Bundled()), uitest.Camera(t, p.Size, folder)
	painter := stafftest.New(t, "", staff.Options{}).NewPainter()
	r.Render = func(v exhibit.View) exhibit.Rendering { return painter.Render(t.Context(), v) }
	return r, func(name string) { save(&r.Scene, name) }
}

func TestShots(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7), panel(1920, 1080, 43), panel(1080, 1920, 43), panel(480, 320, 3.5)} {
		for _, language := range []string{"en", "ja", "ar"} {
			name := fmt.Sprintf("%dx%d-%s", p.Size.X, p.Size.Y, language)
			t.Run(name, func(t *testing.T) {
				r, save := camera(t, speaking(language), p, name)
				r.tour(save)
			})
		}
	}
}

// TestShotsOfPlay saves the frames of the README's animation, 15 to the second.
func TestShotsOfPlay(t *testing.T) {
	r, save := camera(t, usual(), sevenInch, "play")
	film := func(length time.Duration) {
		for end := r.Now + length; r.Now < end; r.Wait(time.Second / 15) {
			save("frame")
		}
	}
	r.Wait(time.Second)
	r.Tap(ui.Middle(r.kit.Screen))
	r.Wait(time.Second)
	film(time.Second)
	r.touch(cardID(1))
	r.Wait(hesitation)
	film(demoTime)
	r.until("a win", r.won, func() {
		move, _ := r.game().board.Hint()
		r.Tap(ui.Middle(move.From))
		film(400 * ms)
	})
	film(5 * time.Second)
}
