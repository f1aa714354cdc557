//go:build vm

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"regexp"
	"slices"
	"strings"

	"puzzlekiosk/e2e/internal/patch"
	"puzzlekiosk/internal/kiosktest/rig"
)

// A staffUser works the staff screens. It reads a screen's title from the log,
// and finds its controls by their colours, in reading order.
type staffUser struct {
	installation
	controls []image.Rectangle
	// byButtons selects the GPIO buttons rather than the touchscreen.
	byButtons bool
	focus     int
}

var (
	surface = color.RGBA{0x28, 0x2a, 0x2f, 0xff}
	amber   = color.RGBA{0xf2, 0xb6, 0x4c, 0xff}

	staffLine = regexp.MustCompile(`msg=staff screen="?([^"\n]*)`)
)

// awaitScreen waits for a screen by its title, or for "" until the staff screens are closed.
func (staff *staffUser) awaitScreen(title string) {
	staff.t.Helper()
	rig.Await(staff.t, "the screen "+title, func() error {
		screens := staffLine.FindAllStringSubmatch(staff.log(), -1)
		if len(screens) == 0 || screens[len(screens)-1][1] != title {
			return fmt.Errorf("the screens were %q", screens[max(0, len(screens)-3):])
		}
		return nil
	})
}

// see waits for a screen with that number of controls.
func (staff *staffUser) see(title string, controls int) {
	staff.t.Helper()
	staff.awaitScreen(title)
	staff.find(controls, surface, amber)
	staff.focus = 0
	staff.keep(strings.Map(func(r rune) rune {
		if strings.ContainsRune(":?…/", r) {
			return -1
		}
		return r
	}, title))
}

// find waits for count controls of these colours.
func (staff *staffUser) find(count int, colours ...color.RGBA) {
	staff.t.Helper()
	rig.Await(staff.t, fmt.Sprint(count, " controls"), func() error {
		staff.controls = findControls(staff.Screenshot(), colours)
		if len(staff.controls) != count {
			return fmt.Errorf("there are %v", staff.controls)
		}
		return nil
	})
}

// use works a control by its place in reading order.
func (staff *staffUser) use(i int) {
	staff.t.Helper()
	if !staff.byButtons {
		staff.Tap(staff.controls[i].Min.Add(staff.controls[i].Max).Div(2))
		return
	}
	for ; staff.focus < i; staff.focus++ {
		staff.Click("GPIO26", 4)
	}
	staff.Click("GPIO16", 4)
}

// givePIN types 2345. On a wide screen Cancel comes before the last row in reading
// order but after it in focus order, so it is left out of the list.
func (staff *staffUser) givePIN(title string) {
	staff.t.Helper()
	staff.see(title, 13)
	staff.controls = slices.Delete(staff.controls, 9, 10)
	for _, key := range []int{1, 2, 3, 4, 11} {
		staff.use(key)
	}
}

// signIn taps the corners, and gives the PIN.
func (staff *staffUser) signIn() {
	staff.t.Helper()
	var corners []string
	for _, at := range []image.Point{{9, 9}, {790, 9}, {790, 470}, {9, 470}} {
		corners = append(corners, "down 0 "+staff.Position(at), "wait 80", "up 0", "wait 300")
	}
	staff.Touch(corners...)
	staff.givePIN("Staff PIN")
	staff.see("Staff", 15)
}

// calibrate taps the four targets, and keeps the correction.
func (staff *staffUser) calibrate() {
	staff.t.Helper()
	for i := range 4 {
		staff.see(fmt.Sprint("Calibration ", i+1), 1)
		staff.use(0)
	}
	staff.see("Keep the correction?", 2)
	staff.use(1)
}

// findControls returns the finger-sized patches of these colours, in reading order.
func findControls(shot image.Image, colours []color.RGBA) []image.Rectangle {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	labels := patch.Label(rig.RGBA(shot), func(c color.RGBA) int {
		for _, want := range colours {
			if near(c.R, want.R) && near(c.G, want.G) && near(c.B, want.B) {
				return 1
			}
		}
		return 0
	})
	var controls []image.Rectangle
	for _, p := range patch.Find(labels) {
		if min(p.Bounds.Dx(), p.Bounds.Dy()) >= 30 {
			controls = append(controls, p.Bounds)
		}
	}
	slices.SortStableFunc(controls, patch.ReadingOrder)
	return controls
}
