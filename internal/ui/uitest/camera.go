//go:build shots

package uitest

import (
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"puzzlekiosk/display"
	"puzzlekiosk/display/scene"
)

var shotsDir = flag.String("shots", "shots", "the folder to write the pictures to")

// Camera returns a function that has SDL paint a scene, and saves it in a folder under a number and a name.
func Camera(t *testing.T, size image.Point, folder string) func(s *scene.Scene, name string) {
	t.Helper()
	runtime.LockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	t.Setenv("SDL_RENDER_DRIVER", "software")
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	screen, err := display.Open(display.Options{Window: size})
	must(err)
	t.Cleanup(screen.Close)
	folder = filepath.Join(*shotsDir, folder)
	must(os.RemoveAll(folder))
	must(os.MkdirAll(folder, 0o755))
	count := 0
	return func(s *scene.Scene, name string) {
		_, err := screen.Draw(s)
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
