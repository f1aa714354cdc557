//go:build shots

package game

import (
	"flag"
	"fmt"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"puzzlekiosk/display"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/ui"
)

var shotsDir = flag.String("shots", "shots", "the folder to write the pictures to")

// camera returns a rig with real pictures, and a function that saves its screen as SDL paints it.
func camera(t *testing.T, config Config, p ui.Panel, folder string) (*rig, func(name string)) {
	t.Helper()
	runtime.LockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	t.Setenv("SDL_RENDER_DRIVER", "software")
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	screen, err := display.Open(display.Options{Window: p.Size})
	must(err)
	t.Cleanup(screen.Close)
	folder = filepath.Join(*shotsDir, folder)
	must(os.RemoveAll(folder))
	must(os.MkdirAll(folder, 0o755))

	r := newRig(t, config, p, pictures.Bundled())
	painter := pictures.NewPainter(pictures.Cache{}, func() string { return "" }, slog.Default())
	r.render = func(v exhibit.View) exhibit.Rendering { return painter.Render(t.Context(), v) }
	count := 0
	return r, func(name string) {
		_, err := screen.Draw(&r.scene)
		must(err)
		shot, err := screen.Capture()
		must(err)
		count++
		file, err := os.Create(filepath.Join(folder, fmt.Sprintf("%03d-%s.png", count, name)))
		must(err)
		must((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, shot))
		must(file.Close())
	}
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
