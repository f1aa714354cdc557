package screens

import (
	"bytes"
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/stats"
)

func (r *rig) expectExhibits(want ...string) {
	r.Helper()
	var names []string
	for _, e := range r.service.Exhibits.List() {
		names = append(names, e.Name)
	}
	if !slices.Equal(names, want) {
		r.Errorf("the exhibits are %q, want %q", names, want)
	}
}

func TestExhibitsByTouchAndByButtons(t *testing.T) {
	for about, work := range map[string]func(*rig, ...string){"touch": (*rig).touch, "buttons": (*rig).choose} {
		t.Run(about, func(t *testing.T) {
			r := signedIn(t, sevenInch)
			r.kiosk.Set("look.title", "Port")
			r.kiosk.Put("a.jpg", stafftest.JPEG(80, 60))
			work(r, "Exhibits", "Port", "Copy", "K", "I", "D", "S", "X", "Erase", "Space", "other keys", "2", "Copy")
			r.expectExhibits("Port", "Kids 2")

			r.must(r.service.Exhibit.SetHidden(t.Context(), true, "a.jpg"))
			work(r, "Put on show Kids 2")
			r.expect("“Kids 2” is on show.|1 picture stays hidden until you show it.")
			r.kiosk.Set("turn_seconds", "120")
			work(r, "Back", "Put on show Port", "Back")
			r.expectSetting("turn_seconds", "0")

			work(r, "Kids 2", "Rename", "Clear", "A", "Rename", "Dates", "First day", "Month more", "Use this date", "Last day", "Day more", "Use this date")
			if dates := r.service.Exhibits.List()[1].Dates; dates != (staff.Dates{From: "2027-04-04", Until: "2027-04-05"}) {
				t.Errorf("the dates are %+v", dates)
			}
			r.expect("These dates are ignored until the time is set…")

			work(r, "Back", "Delete")
			r.expect("No other exhibit has the same title, look and settings.")
			r.expectSafeFocus()
			work(r, "Delete for good", "Start fresh", "Start fresh")
			r.expectExhibit("")
			r.expectExhibits("Untitled", "Port")
			work(r, "Back", "Back", "USB stick", "Undo", "Undo")
			r.expectExhibit("a.jpg")
		})
	}
}

func TestSpecialDaysAndBreaks(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.touch("Opening hours", "That is right", "Monday", "With a break", "The break starts at more", "Opens again at less", "Opens again at less", "Opens again at less")
	r.expectSetting("hours.monday", "10:00-12:30, 13:00-17:00")
	r.touch("Back", "Special days", "Add a date", "Day more", "Use this date")
	r.expectSetting("hours.2027-03-05", "closed")
	r.touch("Part of the day", "Closes at more")
	r.expectSetting("hours.2027-03-05", "10:00-17:30")
	r.touch("Back", "2027-03-05", "As usual")
	if left := r.service.Settings().Hours.Exceptions; len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

var mirrored = input.Matrix{-1, 0, 1, 0, 1, 0}

// savedKiosk returns the folder of a stick with the save of a kiosk whose panel is mirrored.
func savedKiosk(t *testing.T) (stickDir string) {
	old := signedIn(t, sevenInch)
	old.kiosk.Put("a.jpg", stafftest.JPEG(80, 60))
	old.kiosk.Set("buttons.up", "GPIO4")
	old.service.Plays.Record(stats.Play{Picture: "a.jpg", Moves: 1})
	old.must(old.service.SetSettings(t.Context(), calibrationSetting(mirrored)))
	old.fault = mirrored
	old.plug()
	old.touch("Save to stick")
	old.expect("Done")
	return old.kiosk.StickDir
}

func TestTheSetUpRestoresAKioskAndAsksOnlyForAPIN(t *testing.T) {
	stickDir := savedKiosk(t)
	for _, fault := range []input.Matrix{mirrored, input.Unrotate(0)} { // the same panel, and another
		r := newRig(t, sevenInch)
		r.fault = fault
		r.OfferSetUp(SetUp{Until: time.Hour})
		r.SetInviting(true)
		r.Wait(0)
		r.touch("Staff set-up")
		r.tapTargets()
		r.touch(map[bool]string{true: "Keep", false: "Continue"}[fault == mirrored], "Restore a kiosk")
		r.expect("On the old kiosk choose…")
		r.kiosk.StickDir = stickDir
		r.SetSticks([]staff.Stick{{Device: "sda1"}}, false)
		r.Wait(0)
		r.touch("Save number 1", "Continue")
		r.typePIN("1357")
		r.typePIN("1357")
		r.expect("The kiosk is ready")
		r.expectExhibit("a.jpg")
		r.expectSetting("buttons.up", "GPIO4")
		if plays := r.service.Plays.Count(t.Context(), staff.ReportScope{}); plays.Attempts != 1 || !r.service.Access.CheckPIN("1357") {
			t.Errorf("there are %d plays (%v), or the PIN is not the new one", plays.Attempts, plays.Problems)
		}
	}
}

func TestAWrongCalibrationCanBePutRightByTouchButOnlyWithThePIN(t *testing.T) {
	for _, wrong := range []input.Matrix{mirrored, {.5, 0, .25, 0, .5, .25}} {
		r := newRig(t, sevenInch)
		r.must(errors.Join(r.service.Access.SetPIN(t.Context(), pin), r.service.SetSettings(t.Context(), calibrationSetting(wrong))))
		calibrate := func() {
			r.corners(0, 1, 2, 3)
			r.expect("If touch is wrong…")
			r.Finger(input.Down, 0, image.Pt(500, 240))
			r.Wait(6 * time.Second)
			r.Finger(input.Up, 0, image.Pt(500, 240))
			r.tapTargets()
			r.touch("Keep")
			r.expect("Staff PIN")
		}
		calibrate()
		r.touch("Cancel")
		if r.IsOpen() || r.Calibration() != wrong {
			t.Errorf("with no PIN the calibration is %v", r.Calibration())
		}
		calibrate()
		r.typePIN(pin)
		r.expect("Staff")
		if now := r.service.Settings().Calibration; !agree(now, input.Unrotate(0)) {
			t.Errorf("the calibration is %v", now)
		}
	}
}

func TestAPicturesScreenDoesNotFollowAColleagueToAnotherExhibit(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.Put("a.jpg", stafftest.JPEG(80, 60))
	r.kiosk.PrepareAll()
	schools, err := r.service.Exhibits.Copy(t.Context(), r.service.Exhibits.List()[0].ID, "Schools")
	r.must(err)
	r.touch("Pictures", "a.jpg")
	_, err = r.service.Exhibits.Show(t.Context(), schools)
	r.must(err)
	r.Wait(pollEvery)
	r.expect("Another exhibit has been put on show.")
}

func TestADownloadedBackupIsRestoredFromAStick(t *testing.T) {
	old := stafftest.New(t, "", staff.Options{})
	old.Put("old.jpg", stafftest.JPEG(80, 60))
	var zip bytes.Buffer
	r := signedIn(t, sevenInch)
	r.must(old.Exhibits.Backup(t.Context(), &zip))
	r.plug("cat.jpg")
	r.must(os.WriteFile(filepath.Join(r.kiosk.StickDir, "kiosk-2027-03-04.zip"), zip.Bytes(), 0o644))
	r.touch("Back", "USB stick", "kiosk-2027-03-04.zip", "Restore the kiosk", "Restore")
	r.expectExhibit("old.jpg")
}
