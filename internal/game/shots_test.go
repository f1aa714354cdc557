//go:build shots

package game

import (
	"fmt"
	"log/slog"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
)

// camera returns a rig with real pictures, and a function that saves its screen.
func camera(t *testing.T, config Config, p ui.Panel, folder string) (*rig, func(name string)) {
	t.Helper()
	r, save := newRig(t, config, p, pictures.Bundled()), uitest.Camera(t, p.Size, folder)
	painter := pictures.NewPainter(pictures.Cache{}, func() string { return "" }, slog.Default())
	r.render = func(v exhibit.View) exhibit.Rendering { return painter.Render(t.Context(), v) }
	return r, func(name string) { save(&r.scene, name) }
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
		for end := r.now + length; r.now < end; r.wait(time.Second / 15) {
			save("frame")
		}
	}
	r.wait(time.Second)
	r.tap(ui.Middle(r.kit.Screen))
	r.wait(time.Second)
	film(time.Second)
	r.touch(cardID(1))
	r.wait(hesitation)
	film(demoTime)
	for r.game().win == nil {
		move, _ := r.game().board.advise()
		r.tap(ui.Middle(move.from))
		film(400 * ms)
	}
	film(5 * time.Second)
}
