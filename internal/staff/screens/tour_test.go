package screens

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/ui/uitest"
)

// tour takes a new kiosk through every screen, and calls look at each.
func (r *rig) tour(look func(name string)) {
	visit := func(name string, path ...string) {
		r.touch(path...)
		look(name)
		for range path {
			r.touch("Back")
		}
	}
	r.AllowSetUp(time.Hour)
	r.SetInviting(true)
	r.Wait(0)
	r.fault = input.Matrix{-1, 0, 1, 0, 1, 0}
	r.touch("Staff set-up")
	look("calibrate")
	r.tapTargets()
	look("keep")
	r.touch("Keep")
	look("rotation")
	r.touch("It is upright")
	look("size")
	r.touch("That is right")
	look("buttons")
	r.touch("GPIO")
	for _, name := range []string{"GPIO5", "GPIO6", "GPIO13", "GPIO26"} {
		r.press(input.Buttons, input.KeyOther, name)
	}
	look("learn")
	r.touch("Skip", "Skip", "2", "4")
	look("choose-pin")
	r.typePIN("68")
	r.typePIN(pin)
	look("ready")
	r.touch("Staff screen")
	look("home")

	r.plug("cat.jpg", "bee.jpg", "map.jpg")
	look("stick")
	r.onProgress = func() {
		look("copying")
		r.onProgress = nil
	}
	r.touch("Add pictures")
	look("copied")
	r.touch("Back", "Back")
	r.kiosk.Put("thumbnail.jpg", stafftest.JPEG(200, 150))
	r.kiosk.Put("notes.jpg", []byte("not a picture"))
	r.kiosk.PrepareAll()
	for i := range 37 {
		r.service.RecordPlay(stats.Play{Picture: []string{"cat.jpg", "bee.jpg"}[i%2], Won: i%3 > 0})
	}
	r.Wait(pollEvery)
	visit("pictures", "Pictures")
	visit("picture", "Pictures", "bee.jpg")
	visit("warning", "Pictures", "thumbnail.jpg")
	visit("phone", "Phone")
	visit("plays", "Plays")
	visit("games", "Games")
	visit("starts", "Games", "Where visits start")
	visit("sizes", "Games", "Sizes and time")
	visit("languages", "Languages")
	visit("hours", "Hours")
	r.touch("Hours", "Monday", "Set hours")
	look("day")
	r.touch("Back", "Back")
	visit("sound", "Sound and light")
	visit("set-up", "Set-up")
	r.touch("Set-up", "Test input")
	r.Finger(input.Down, 3, image.Pt(r.Host.Panel().Size.X/2, r.Host.Panel().Size.Y/2))
	r.press(input.Buttons, input.KeyLeft, "GPIO13")
	look("test")
	r.Finger(input.Up, 3, image.Point{})
	r.touch("Back", "Back")
	visit("clock", "Clock")
	visit("set-time", "Clock", "Set the time")
	visit("zones", "Clock", "Time zone")
	visit("status", "Status")
	visit("power", "Power")
	visit("restart", "Power", "Restart")
}

func TestEveryScreenOnEveryPanel(t *testing.T) {
	for _, panel := range uitest.Panels() {
		t.Run(uitest.Name(panel), func(t *testing.T) {
			r := newRig(t, panel)
			r.tour(func(name string) {
				page := r.page()
				for _, fault := range slices.Concat(
					uitest.TargetFaults(page.Metrics, uitest.Targets(page)),
					uitest.TextFaults(page, func(text string) bool { return strings.HasPrefix(text, "http") && panel.Inches < 7 }),
					uitest.ContrastFaults(page, &r.Scene),
				) {
					t.Errorf("%s: %s", name, fault)
				}
			})
		})
	}
}
