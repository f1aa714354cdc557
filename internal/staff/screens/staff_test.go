package screens

import (
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff/secrets"
)

func TestWaysIn(t *testing.T) {
	for name, c := range map[string]struct {
		do    func(*rig)
		opens bool
	}{
		"clockwise":       {func(r *rig) { r.corners(0, 1, 2, 3) }, true},
		"the other way":   {func(r *rig) { r.corners(2, 1, 0, 3) }, true},
		"criss-cross":     {func(r *rig) { r.corners(0, 2, 1, 3) }, false},
		"with a pause":    {func(r *rig) { r.corners(0, 1); r.wait(5 * time.Second); r.corners(2, 3) }, false},
		"with a stray":    {func(r *rig) { r.corners(0, 1); r.tap(image.Pt(400, 200)); r.corners(2, 3) }, false},
		"under a palm":    {func(r *rig) { r.finger(input.Down, 7, image.Pt(400, 200)); r.corners(0, 1, 2, 3) }, false},
		"stick":           {func(r *rig) { r.plug() }, true},
		"stick from boot": {func(r *rig) { r.SetSticks([]Stick{{Device: "sda"}}, true) }, false},
		"arrows": {func(r *rig) {
			for _, key := range append([]input.Key{input.KeyUp}, arrowKnock...) {
				r.press(input.Buttons, key, "")
			}
		}, true},
	} {
		r := newRig(t, sevenInch)
		r.must(r.kiosk.Secrets.Set(secrets.PIN, pin))
		if c.do(r); r.IsOpen() != c.opens || len(r.asked) > 0 {
			t.Errorf("%s: open is %v, and the machine was asked for %v", name, r.IsOpen(), r.asked)
		}
		if c.opens {
			r.expect("Staff PIN")
		}
	}
}

func TestAVisitorCannotGetPastThePIN(t *testing.T) {
	r := newRig(t, sevenInch)
	r.must(r.kiosk.Secrets.Set(secrets.PIN, "83920174"))
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 1500 {
		switch {
		case !r.IsOpen() && i%2 == 0:
			r.corners(0, 1, 2, 3)
		case i%50 == 0:
			r.pull()
			r.plug()
		case i%3 == 0:
			r.press(input.Buttons, input.Key(rng.IntN(6)), "")
		default:
			r.tap(image.Pt(rng.IntN(800), rng.IntN(480)))
		}
		if r.IsOpen() {
			r.expect("Staff PIN")
		}
	}
	if len(r.asked) > 0 {
		t.Errorf("the machine was asked for %v", r.asked)
	}
}

func TestWrongGuessesWaitAndScreensCloseThemselves(t *testing.T) {
	r := signedIn(t, sevenInch)
	if r.wait(closeAfter); r.IsOpen() {
		t.Fatal("still open")
	}
	r.corners(0, 1, 2, 3)
	for range 3 {
		r.typePIN("1111")
	}
	r.touch("Cancel")
	r.corners(0, 1, 2, 3)
	r.typePIN(pin)
	r.expect("Try again in…")
	r.wait(5 * time.Second)
	r.typePIN(pin)
	r.expect("Staff")
}

func TestFirstSetUpOnAMirroredPanelTurnedSideways(t *testing.T) {
	r := newRig(t, sevenInch)
	r.fault = input.Matrix{-1, 0, 1, 0, 1, 0}
	r.OfferSetUp(10 * time.Minute)
	r.OffersSetUp(true)
	r.wait(0)
	r.touch("Staff set-up")
	r.tapTargets()
	r.touch("Keep", "Turn right", "It is upright", "From corner to corner more", "That is right", "GPIO")
	for _, name := range []string{"GPIO17", "GPIO17", "GPIO27", "GPIO22", "GPIO23"} {
		if r.press(input.Buttons, input.KeyOther, name); !r.LearningPins() {
			t.Fatal("not listening to the pins")
		}
	}
	r.touch("Skip")
	r.wait(skipAfter)
	for _, digits := range []string{"12", "1234", "1235", pin, pin} {
		r.typePIN(digits)
	}
	r.expect("The kiosk is ready")
	for key, want := range map[string]string{"rotate": "90", "screen_inches": "8", "buttons.enabled": "true", "buttons.down": "GPIO27", "buttons.select": ""} {
		r.expectSetting(key, want)
	}
	if r.touch("Close"); !r.kiosk.Secrets.Check(secrets.PIN, pin) || r.OffersSetUp(true) || r.LearningPins() {
		t.Error("the PIN is not set, or set-up goes on")
	}
}

func TestAfterItsTimeAVisitorCannotClaimTheKiosk(t *testing.T) {
	r := newRig(t, sevenInch)
	r.OfferSetUp(10 * time.Minute)
	r.OffersSetUp(true)
	if r.wait(10 * time.Minute); len(r.layer.Page.Controls) > 0 {
		t.Error("the control is still there")
	}
	r.corners(0, 1, 2, 3)
	r.expect("No PIN has been set")
}

func TestCalibration(t *testing.T) {
	for name, fault := range map[string]input.Matrix{
		"upside down": {1, 0, 0, 0, -1, 1}, "swapped": {0, 1, 0, 1, 0, 0}, "offset and shrunk": {.8, 0, .15, 0, .7, .05},
	} {
		r := newRig(t, sevenInch)
		r.must(r.kiosk.Settings.Set(map[string]string{"rotate": "270"}))
		r.Configure(r.kiosk.Settings.Current(), nil)
		r.fault = fault
		r.Calibrate()
		r.wait(0)
		r.tapTargets()
		if r.wait(confirmWithin); r.IsOpen() || r.Calibration() != input.Unturn(0) {
			t.Errorf("%s: it did not revert", name)
		}

		r.Calibrate()
		for range targets {
			r.tap(image.Pt(100, 100))
		}
		r.expect("Those taps did not line up…")
		r.tapTargets()
		r.touch("Keep")
		at := input.Point{X: .3, Y: .9}
		if got := fault.Then(r.kiosk.Settings.Current().Calibration).Apply(at); got.Sub(at).Length() > .005 || r.IsOpen() {
			t.Errorf("%s: %v is now read as %v", name, at, got)
		}
	}
}

func TestLearningAUSBEncoder(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.touch("Set-up", "Buttons", "USB")
	for _, name := range []string{"W", "S", "Z", "D", "Left Ctrl", "Space"} {
		r.press(input.Keyboard, input.KeyOther, name)
	}
	r.expect("Set-up")
	for key, want := range map[string]string{"keys.left": "Left, Z", "keys.undo": "Button 4", "keys.back": "Escape, Backspace, Button 2, Space"} {
		r.expectSetting(key, want)
	}
}

func TestStickAddReplaceUndoAndSave(t *testing.T) {
	r := newRig(t, sevenInch)
	r.must(r.kiosk.Secrets.Set(secrets.PIN, pin))
	r.plug("cat.jpg")
	r.choose("2", "4", "6", "8", "OK")
	r.expect("It holds 1 picture…")
	r.choose("Add pictures")
	r.expect(safeToRemove)
	r.expectExhibit("cat.jpg")

	r.pull()
	r.plug("bee.jpg", "map.jpg")
	r.touch("Replace all", "Replace", "Back")
	r.expectExhibit("bee.jpg map.jpg")
	r.touch("Undo last import", "Undo", "Back")
	r.expectExhibit("cat.jpg")
	if slices.Contains(r.asked, "mount writable") {
		t.Error("the stick was writable before saving")
	}
	r.touch("Save to stick")
	for _, name := range []string{"cat.jpg", "captions.csv", "exhibit.toml", "statistics.csv"} {
		if found, _ := filepath.Glob(filepath.Join(r.stickDir, "*", name)); len(found) != 1 {
			t.Errorf("%s was not saved: %s", name, r.words())
		}
	}
}

func TestAPulledStickChangesNothing(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.touch("Add pictures")
	r.pull()
	r.plug("bee.jpg", "map.jpg", "earth.jpg")
	r.onProgress = func() {
		r.must(os.RemoveAll(r.stickDir))
		r.pull()
	}
	r.touch("Replace all", "Replace")
	r.expect("The stick was pulled out")
	r.expectExhibit("cat.jpg")
}

func TestEverydayChanges(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("bee.jpg")
	r.touch("Add pictures", "Back", "Back", "Pictures", "bee.jpg", "Crop", "Hidden", "Back", "Back")
	if item := r.kiosk.Pictures.Survey().Items[0]; !item.Hidden || item.Crop != exhibit.Left {
		t.Errorf("the picture is %+v", item)
	}
	r.touch("Games", "Jigsaw", "Slide", "Easy", "Medium", "Easy", "Sizes and time", "Board more", "Board more", "Each turn more", "Back", "Back")
	r.touch("Languages", "日本語", "Change", "Back")
	r.touch("Hours", "Monday", "Set hours", "Opens less", "Copy to all days", "Sunday", "Closed", "Back", "Back")
	r.touch("Sound and light", "Volume less", "Brightness less", "Back")
	for key, want := range map[string]string{
		"game": "slide", "level": "easy, hard", "size": "3x3", "turn_seconds": "120", "languages": "zh, es, fr, de, ar, en",
		"hours.friday": "09:30-17:00", "hours.sunday": "closed", "sound.volume": "50", "brightness": "90",
	} {
		r.expectSetting(key, want)
	}
	r.asked = nil
	r.touch("Clock", "Time zone", "America", "Argentina", "La Rioja", "Set the time", "Hour more", "Year less", "Set", "Back")
	r.touch("Phone", "Shut the page", "Power", "Restart", "Restart", "Back", "Shut down", "Shut down")
	r.expect("The helper is not running.")
	if want := []string{"America/Argentina/La_Rioja", "2026-03-04 10:41:00", "shut", "restart"}; !slices.Equal(r.asked, want) {
		t.Errorf("the machine was asked for %q", r.asked)
	}
}
