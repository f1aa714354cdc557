//go:build shots

package screens

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
)

var shotLanguages = flag.String("languages", "en,ja,ar", "the staff's languages to take pictures in")

func TestShots(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, uitest.Panel(720, 1280, 7), uitest.Panel(1920, 1080, 43), uitest.Panel(480, 320, 3.5)} {
		for tag := range strings.SplitSeq(*shotLanguages, ",") {
			name := strings.TrimSuffix(fmt.Sprintf("%dx%d-staff-%s", p.Size.X, p.Size.Y, tag), "-en")
			t.Run(name, func(t *testing.T) {
				r, save := newRig(t, p).in(tag), uitest.Camera(t, p.Size, name)
				r.tour(func(name string) { save(&r.Scene, name) })
			})
		}
	}
}
