package kiosk

import (
	"image"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/xvfb"
	"puzzlekiosk/internal/settings"
)

var sevenInch = image.Pt(800, 480)

// testLoop returns the real loop, ready to run on the calling goroutine, with its plays kept apart.
// It takes the names and values of settings by turns.
func testLoop(t testing.TB, flags ...string) *loop {
	t.Helper()
	runtime.LockOSThread()
	t.Setenv("SDL_AUDIODRIVER", "dummy")
	values := []settings.Value{{Key: "window", Text: "800x480"}}
	for pair := range slices.Chunk(flags, 2) {
		values = append(values, settings.Value{Key: pair[0], Text: pair[1]})
	}
	store, err := settings.Open(os.DevNull, values, t.TempDir())
	rig.Must(t, err)
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	options := Options{Settings: store, Log: log}.forService()
	options.StatsDir = t.TempDir()
	l, err := newLoop(t.Context(), options, new(uint64(1)))
	rig.Must(t, err)
	return l
}

// unseen has SDL paint into memory.
func unseen(t testing.TB) {
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	t.Setenv("SDL_RENDER_DRIVER", "software")
}

// underX has SDL paint on an X server of its own, with the renderer that the kiosk chooses.
func underX(t testing.TB) {
	t.Setenv("DISPLAY", xvfb.Start(t, sevenInch).Display)
	t.Setenv("SDL_VIDEODRIVER", "x11")
}

// giveUp stops a loop whose test is lost.
func giveUp(t testing.TB, l *loop) {
	timer := time.AfterFunc(rig.Patience, l.stop)
	t.Cleanup(func() {
		if !timer.Stop() {
			t.Error("gave up waiting")
		}
	})
}
