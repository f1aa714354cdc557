package screens

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
)

func TestMain(m *testing.M) { children.Main(m, children.Decoder) }

func TestWaysIn(t *testing.T) {
	for name, c := range map[string]struct {
		do    func(*rig)
		opens bool
	}{
		"clockwise":       {func(r *rig) { r.corners(0, 1, 2, 3) }, true},
		"the other way":   {func(r *rig) { r.corners(2, 1, 0, 3) }, true},
		"criss-cross":     {func(r *rig) { r.corners(0, 2, 1, 3) }, false},
		"with a pause":    {func(r *rig) { r.corners(0, 1); r.Wait(5 * time.Second); r.corners(2, 3) }, false},
		"with a stray":    {func(r *rig) { r.corners(0, 1); r.tap(image.Pt(400, 200)); r.corners(2, 3) }, false},
		"under a palm":    {func(r *rig) { r.Finger(input.Down, 7, image.Pt(400, 200)); r.corners(0, 1, 2, 3) }, false},
		"stick":           {func(r *rig) { r.plug() }, true},
		"stick from boot": {func(r *rig) { r.SetSticks([]staff.Stick{{Device: "sda"}}, true) }, false},
		"arrows": {func(r *rig) {
			for _, key := range append([]input.Key{input.KeyUp}, entryKeys...) {
				r.press(input.Buttons, key, "")
			}
		}, true},
	} {
		r := newRig(t, sevenInch)
		r.must(r.service.Access.SetPIN(t.Context(), pin))
		c.do(r)
		if r.IsOpen() != c.opens || len(r.kiosk.Asked) > 0 {
			t.Errorf("%s: open is %v, and the machine was asked for %v", name, r.IsOpen(), r.kiosk.Asked)
		}
		if c.opens {
			r.expect("Staff PIN")
		}
	}
}

func TestAVisitorCannotGetPastThePIN(t *testing.T) {
	r := newRig(t, sevenInch)
	r.must(r.service.Access.SetPIN(t.Context(), "83920174"))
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
	if len(r.kiosk.Asked) > 0 {
		t.Errorf("the machine was asked for %v", r.kiosk.Asked)
	}
}

func TestWrongGuessesWaitAndScreensCloseThemselves(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.Wait(closeAfter)
	if r.IsOpen() {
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
	r.Wait(5 * time.Second)
	r.typePIN(pin)
	r.expect("Staff")
}

func TestFirstSetUpOnAMirroredPanelTurnedSideways(t *testing.T) {
	r := newRig(t, sevenInch)
	r.fault = input.Matrix{-1, 0, 1, 0, 1, 0}
	r.OfferSetUp(SetUp{Until: 10 * time.Minute})
	r.SetInviting(true)
	r.Wait(0)
	r.touch("Staff set-up")
	r.tapTargets()
	r.touch("Keep", "Continue", "Turn right", "It is upright", "From corner to corner more", "That is right", "HDMI0", "Continue", "GPIO")
	for _, name := range []string{"GPIO17", "GPIO17", "GPIO27", "GPIO22", "GPIO23"} {
		r.press(input.Buttons, input.KeyOther, name)
		if !r.LearningPins() {
			t.Fatal("not listening to the pins")
		}
	}
	r.touch("Skip")
	r.Wait(skipAfter)
	r.touch("Change the time zone", "Europe", "Oslo", "That is right")
	if !slices.Contains(r.kiosk.Asked, "Europe/Oslo") {
		t.Errorf("the machine was asked for %q", r.kiosk.Asked)
	}
	for _, digits := range []string{"12", "1234", "1235", pin, pin} {
		r.typePIN(digits)
	}
	r.expect("The kiosk is ready")
	for key, want := range map[string]string{"rotate": "90", "screen_inches": "8", "sound.output": "vc4-hdmi-0, MAI PCM i2s-hifi-0", "buttons.enabled": "true", "buttons.down": "GPIO27", "buttons.select": ""} {
		r.expectSetting(key, want)
	}
	r.touch("Close")
	if !r.service.Access.CheckPIN(pin) || r.PromptsSetUp() || r.LearningPins() {
		t.Error("the PIN is not set, or set-up goes on")
	}
}

func TestAfterItsTimeAVisitorCannotClaimTheKiosk(t *testing.T) {
	r := newRig(t, sevenInch)
	r.OfferSetUp(SetUp{Until: 10 * time.Minute})
	r.SetInviting(true)
	r.Wait(10 * time.Minute)
	if len(r.page().Controls) > 0 {
		t.Error("the control is still there")
	}
	r.corners(0, 1, 2, 3)
	r.expect("No PIN has been set")
}

func TestAKioskThatNobodyHasSetUpSaysHowToBegin(t *testing.T) {
	for returns, want := range map[bool]string{true: "off and on again", false: "puzzle-kiosk.toml"} {
		r := newRig(t, sevenInch)
		r.OfferSetUp(SetUp{Until: 10 * time.Minute, IsAwaited: true, ReturnsAtPowerOn: returns})
		r.SetInviting(true)
		r.Wait(time.Hour)
		r.touch("Staff set-up")
		r.expect("No PIN has been set")
		if said := fmt.Sprint(r.page().Narration()); !strings.Contains(said, want) {
			t.Errorf("it says %s", said)
		}
	}
}

func TestCalibration(t *testing.T) {
	for name, fault := range map[string]input.Matrix{
		"upside down": {1, 0, 0, 0, -1, 1}, "swapped": {0, 1, 0, 1, 0, 0}, "offset and shrunk": {.8, 0, .15, 0, .7, .05},
	} {
		r := newRig(t, sevenInch)
		r.kiosk.Set("rotate", "270")
		r.fault = fault
		r.Calibrate()
		r.Wait(0)
		r.tapTargets()
		r.Wait(confirmWithin)
		if r.IsOpen() || r.Calibration() != input.Unrotate(0) {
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
		if got := fault.Then(r.service.Settings().Calibration).Apply(at); got.Sub(at).Length() > .005 || r.IsOpen() {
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
	r.must(r.service.Access.SetPIN(t.Context(), pin))
	r.plug("cat.jpg")
	r.choose("2", "4", "6", "8", "OK")
	r.expect("On the stick: 1 picture…")
	r.choose("Add pictures", "Accept")
	r.expect(safeToRemove.String())
	r.expectExhibit("cat.jpg")

	r.pull()
	r.plug("bee.jpg", "map.jpg")
	r.touch("Replace all", "Accept", "Back")
	r.expectExhibit("bee.jpg map.jpg")
	r.touch("Undo", "Undo", "Back")
	r.expectExhibit("cat.jpg")
	if slices.Contains(r.kiosk.Asked, "mount writable") {
		t.Error("the stick was writable before saving")
	}
	r.touch("Save to stick")
	for _, name := range []string{"cat.jpg", "captions.csv", "exhibit.toml", "statistics.csv"} {
		if found, _ := filepath.Glob(filepath.Join(r.kiosk.StickDir, "*", name)); len(found) != 1 {
			t.Errorf("%s was not saved: %s", name, r.words())
		}
	}
}

func TestAPulledStickChangesNothing(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("cat.jpg")
	r.touch("Add pictures", "Accept")
	r.pull()
	r.plug("bee.jpg", "map.jpg", "earth.jpg")
	r.onProgress = func() {
		r.must(os.RemoveAll(r.kiosk.StickDir))
		r.pull()
	}
	r.touch("Replace all")
	r.expect("The stick was pulled out")
	r.expectExhibit("cat.jpg")
}

func TestEverydayChanges(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("bee.jpg")
	r.touch("Add pictures", "Accept", "Back", "Back", "Pictures", "bee.jpg", "Crop", "Hide", "Back", "Back")
	if item := r.service.Exhibit.Pictures()[0]; !item.Hidden() || item.Crop != exhibit.Left {
		t.Errorf("the picture is %+v", item)
	}
	r.touch("Games", "Jigsaw", "Tiles", "Slide", "Two-player races", "Offer races", "Face to face, on a table", "Back", "Easy", "Medium", "Easy", "Sizes and time", "Change", "3 × 3", "Back", "Time for each visitor more", "Back", "Back")
	r.touch("Visitors’ languages", "日本語", "Change", "Chinese", "First two together", "Back")
	r.touch("Opening hours", "That is right", "Monday", "Part of the day", "Opens at less", "Copy to open days", "Sunday", "Closed all day", "Back")
	r.touch("Standby when closed", "Back")
	r.touch("Sound and light", "Volume less", "Brightness less", "Back")
	for key, want := range map[string]string{
		"race": "false", "table": "true", "bilingual": "true",
		"game": "slide", "level": "hard, easy", "size": "3x3", "turn_seconds": "120", "languages": "zh, en, es, fr, de, ar",
		"hours.friday": "09:30-17:00", "hours.sunday": "closed", "sound.volume": "50", "brightness": "90", "standby": "true",
	} {
		r.expectSetting(key, want)
	}
	r.kiosk.Asked = nil
	r.touch("Clock", "Time zone", "America", "Argentina", "La Rioja", "Set the time", "Hour more", "Year less", "Use this time", "Back")
	r.touch("Phone", "Shut the page", "Power", "Restart", "Restart", "Back", "Shut down", "Shut down")
	r.expect("The helper is not running.")
	if want := []string{"America/Argentina/La_Rioja", "2026-03-04 10:41:00", "shut", "restart"}; !slices.Equal(r.kiosk.Asked, want) {
		t.Errorf("the machine was asked for %q", r.kiosk.Asked)
	}
}

func TestCropLeavesAPictureHiddenFromElsewhere(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("bee.jpg")
	r.touch("Add pictures", "Accept", "Back", "Back", "Pictures", "bee.jpg")
	r.must(r.service.Exhibit.SetHidden(t.Context(), true, "bee.jpg"))
	r.touch("Crop")
	if got := r.service.Exhibit.Pictures()[0]; !got.Hidden() || got.Crop != exhibit.Left {
		t.Errorf("the picture is %+v", got)
	}
	r.expect("Hidden: Bee")
}

func TestQuickTapsOnASlowCardAllCount(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.slowCard = true
	r.touch("Games", "Easy", "Medium", "Sizes and time", "Time for each visitor more", "Time for each visitor more", "Back", "Back")
	r.touch("Opening hours", "That is right", "Monday", "Closed all day", "Part of the day", "Copy to open days")
	r.slowCard = false
	r.Wait(0)
	for key, want := range map[string]string{"level": "hard", "turn_seconds": "180", "hours.friday": "10:00-17:00"} {
		r.expectSetting(key, want)
	}
}

func TestEachQuickTapGoesOnFromWhatTheLastOneShowed(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("bee.jpg")
	r.touch("Add pictures", "Accept", "Back", "Back", "Pictures", "bee.jpg")
	r.slowCard = true
	r.touch("Crop", "Crop", "Hide", "Hide")
	r.expect("Crop: right")
	r.touch("Back", "Back", "Games", "Easy", "Easy", "Back", "Sound and light", "Visits start muted", "Visits start muted")
	r.slowCard = false
	r.Wait(0)
	if got := r.service.Exhibit.Pictures()[0]; got.Hidden() || got.Crop != exhibit.Right {
		t.Errorf("the picture is %+v", got)
	}
	r.expectSetting("level", "normal, easy, hard")
	r.expectSetting("sound.mute", "false")
}

func TestOnlyChangeAltersWhatAVisitStartsOn(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.Set("level", "hard, normal")
	r.touch("Games", "Easy")
	r.expectSetting("level", "hard, easy, normal")
	r.touch("Where visits start", "level", "Easy")
	r.expect("Level|Easy")
	r.expectSetting("level", "easy, normal, hard")
	r.touch("level", "Medium", "game", "Jigsaw")
	r.expectSetting("level", "normal, easy, hard")
	r.expectSetting("game", "jigsaw, slide, place")
}

func TestMonthsAndYearsStopAtTheEndOfAShorterMonth(t *testing.T) {
	for _, c := range []struct {
		from   string
		months int
		want   string
	}{{"2027-01-31", 1, "2027-02-28"}, {"2027-03-31", -1, "2027-02-28"}, {"2028-02-29", 12, "2029-02-28"}, {"2027-12-15", 1, "2028-01-15"}} {
		from, _ := time.Parse(time.DateOnly, c.from)
		if got := addMonths(from, c.months).Format(time.DateOnly); got != c.want {
			t.Errorf("%s and %d months is %s, want %s", c.from, c.months, got, c.want)
		}
	}
}

func TestASecondTapOnUndoDoesNothing(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.plug("bee.jpg")
	r.touch("Add pictures", "Accept", "Back", "Undo")
	r.slowCard = true
	r.touch("Undo", "Undo")
	r.slowCard = false
	r.Wait(0)
	r.expect("The earlier exhibit is back.")
}

func TestAScreenThatAFailureCoveredStillGetsItsAnswer(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.slowCard = true
	r.touch("Power", "Shut down", "Shut down", "Back", "Back", "USB stick")
	slices.Reverse(r.tasks) // so that the failure comes first
	r.slowCard = false
	r.Wait(0)
	r.expect("The helper is not running.")
	r.touch("Back")
	r.expect("Plug in a USB stick…")
}

func TestTheMachineCanBeChangedWhileAChangeToTheExhibitWaits(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.slowCard = true
	r.touch("Games", "Easy", "Back")
	r.tasks = nil // as behind a long import
	r.slowCard = false
	r.touch("Power", "Shut down", "Shut down")
	r.expect("The helper is not running.")
}

func TestAFailureIsShownAfterGoingBack(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.slowCard = true
	r.touch("Power", "Shut down", "Shut down", "Back")
	r.slowCard = false
	r.Wait(0)
	r.expect("The helper is not running.")
}

func TestLanguagesShowHoweverTheyAreSpelt(t *testing.T) {
	for setting, want := range map[string][]string{
		"zh-CN, en": {"简体中文", "English"}, "EN_gb, fr": {"English (en-gb)", "Français"}, "cy, de": {"Deutsch"},
	} {
		r := signedIn(t, sevenInch)
		r.kiosk.Set("languages", setting)
		r.touch("Visitors’ languages")
		r.expect("Visits start with|" + want[0])
		for _, c := range r.page().Controls {
			if ticked := c.Look == ui.Chosen; ticked != slices.Contains(want, c.Word) {
				t.Errorf("with %q, %s is ticked: %v", setting, c.Word, ticked)
			}
		}
	}
}
