//go:build shots

package screens

import (
	"fmt"
	"testing"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
)

func TestShots(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, uitest.Panel(720, 1280, 7), uitest.Panel(1920, 1080, 43), uitest.Panel(480, 320, 3.5)} {
		name := fmt.Sprintf("%dx%d-staff", p.Size.X, p.Size.Y)
		t.Run(name, func(t *testing.T) {
			r, save := newRig(t, p), uitest.Camera(t, p.Size, name)
			r.tour(func(name string) { save(&r.Scene, name) })
		})
	}
}
