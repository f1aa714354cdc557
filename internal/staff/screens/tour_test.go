package screens

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/machine/wifi"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/ui"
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
	r.OfferSetUp(SetUp{Until: time.Hour})
	r.SetInviting(true)
	r.Wait(0)
	r.fault = input.Matrix{-1, 0, 1, 0, 1, 0}
	look("prompt")
	r.touch("Staff set-up")
	look("calibrate")
	r.tapTargets()
	look("keep")
	r.touch("Keep")
	look("language")
	visit("restore-in-set-up", "Restore a kiosk")
	r.touch("Continue")
	look("rotation")
	r.touch("It is upright")
	look("size")
	r.touch("That is right")
	look("loudspeaker")
	r.touch("Continue")
	look("buttons")
	r.touch("GPIO")
	for _, name := range []string{"GPIO5", "GPIO6", "GPIO13", "GPIO26"} {
		r.press(input.Buttons, input.KeyOther, name)
	}
	look("learn")
	r.touch("Skip", "Skip")
	look("zone")
	r.touch("That is right", "2", "4")
	look("choose-pin")
	r.typePIN("68")
	r.typePIN(pin)
	look("ready")
	r.touch("Staff screen")
	look("home")

	r.plugWithSettings("cat.jpg", "bee.jpg", "map.jpg")
	look("stick")
	r.must(os.WriteFile(filepath.Join(r.kiosk.StickDir, "objects.csv"), []byte("Object,Title,Maker,Notes\nbee,Honey bee,Ren\xe9 Marsh,Drawer 4\nowl,Barn owl,,\n"), 0o644))
	r.touch("Add pictures")
	look("add")
	r.onProgress = func() {
		look("copying")
		r.onProgress = nil
	}
	r.touch("Add")
	look("review")
	visit("review-labels", "Labels")
	visit("review-letters", "Letters 1")
	visit("review-columns", "Columns 1")
	visit("review-column", "Columns 1", "title")
	visit("review-rows", "Rows with no picture")
	r.touch("Accept")
	look("copied")
	r.delete("map.jpg")
	r.touch("Back")
	look("stick-again")
	visit("undo", "Undo")
	r.touch("Save to stick")
	look("saved")
	r.touch("Back")
	look("stick-choice")
	visit("save", "Save number 1")
	visit("restore", "Save number 1", "Restore the kiosk")
	r.touch("Back")
	r.tourExhibits(look, visit)
	r.kiosk.Put("thumbnail.jpg", stafftest.JPEG(200, 150))
	r.kiosk.Put("notes.jpg", []byte("not a picture"))
	for i := range 40 {
		r.kiosk.Put(fmt.Sprintf("scan %d.jpg", i+1), []byte("not a picture"))
	}
	r.kiosk.PrepareAll()
	r.kiosk.Edit("bee.jpg", "crop", "10 20 50 60")
	for i := range 37 {
		r.service.Plays.Record(stats.Play{Picture: []string{"cat.jpg", "bee.jpg"}[i%2], Moves: 1, Won: i%3 > 0})
	}
	r.Wait(pollEvery)
	visit("pictures", "Pictures")
	visit("picture", "Pictures", "bee.jpg")
	visit("warning", "Pictures", "thumbnail.jpg")
	visit("refused", "Pictures", "notes.jpg")
	visit("find", "Pictures", "Find")
	visit("titles", "Pictures", "Find", "By title")
	visit("phone", "Phone")
	r.tourHotspot(look)
	visit("visits", "Visits")
	visit("games", "Games")
	visit("starts", "Games", "Where visits start")
	visit("sizes", "Games", "Sizes and time")
	visit("languages", "Visitors’ languages")
	r.touch("Opening hours", "That is right")
	look("hours")
	r.touch("Monday", "Part of the day")
	look("day")
	r.touch("With a break")
	look("day-with-break")
	r.touch("Back", "Special days", "Add a date")
	look("date")
	r.touch("Use this date")
	look("special-day")
	r.touch("Back")
	look("special-days")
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
	r.kiosk.Put("Interview with the donor.mp3", nil)
	r.kiosk.Refresh()
	visit("status", "Status")
	visit("problems", "Status", "Cannot be shown")
	visit("make-room", "Status", "Make room")
	visit("empty", "Status", "Make room", "Empty it")
	visit("power", "Power")
	visit("restart", "Power", "Restart")
}

func (r *rig) tourExhibits(look func(name string), visit func(name string, path ...string)) {
	r.touch("Exhibits", r.service.Exhibits.List()[0].Name, "Rename", "Clear")
	look("keyboard")
	r.touch("P", "O", "R", "T", "Rename", "Back")
	r.kiosk.Time.Known = true
	id, err := r.service.Exhibits.Copy(r.Context(), r.service.Exhibits.List()[0].ID, "Schools")
	r.kiosk.Time.Known = false
	r.must(errors.Join(err, r.service.Exhibits.SetDates(r.Context(), id, staff.Dates{From: "2027-09-15", Until: "2027-09-22"})))
	r.kiosk.Edit("cat.jpg", "title", "A cat")
	r.touch("Back", "Exhibits")
	look("exhibits")
	visit("exhibit", "Schools")
	visit("dates", "Schools", "Dates")
	visit("delete-exhibit", "Schools", "Delete")
	visit("start-fresh", "Start fresh")
	r.touch("Back")
}

func (r *rig) tourHotspot(look func(name string)) {
	addresses, clock := r.kiosk.Addresses, r.kiosk.Time
	defer func() {
		r.kiosk.Addresses = addresses
		r.kiosk.Time = clock
	}()
	r.kiosk.Addresses = nil
	r.kiosk.WiFi.Absent = wifi.ErrNoManager
	r.touch("Phone")
	look("no-hotspot")

	r.kiosk.WiFi.Absent = nil
	r.kiosk.WiFi.Countries = wifi.ReadCountries()
	r.inZone("Europe/London")
	r.touch("Back", "Phone")
	look("hotspot")
	r.touch("Start Wi-Fi")
	look("country")
	r.touch("Another country")
	look("countries")
	r.touch("Back", "GB")
	look("hotspot-join")
	r.touch("Continue")
	look("hotspot-sign-in")

	r.kiosk.Addresses = addresses
	r.kiosk.WiFi.Network = "Museum staff"
	r.touch("Shut the page", "Phone", "Kiosk’s own Wi-Fi")
	look("hotspot-instead")
	r.touch("Back")
}

// One tour serves every panel and language, as preparing its pictures is the slow part.
func TestEveryScreenOnEveryPanelInEveryLanguage(t *testing.T) {
	r := newRig(t, sevenInch)
	r.Render = uitest.LookAlike()
	r.tour(func(name string) {
		for _, tag := range settings.StaffLanguages {
			r.in(tag)
			for _, panel := range uitest.Panels() {
				if tag != "en" && min(panel.Size.X, panel.Size.Y) > 480 {
					continue
				}
				r.show(panel)
				r.onEachPage(func() {
					for _, fault := range r.faults() {
						t.Errorf("%s in %s at %s: %s", name, tag, uitest.Name(panel), fault)
					}
				})
			}
		}
		r.in("en").show(sevenInch)
	})
}

func (r *rig) show(panel ui.Panel) {
	r.physical = panel
	r.fitPanel()
	r.Wait(0)
}

// onEachPage calls look at the first few pages of a screen, and goes back to the first.
func (r *rig) onEachPage(look func()) {
	for range 8 {
		look()
		down := r.page().Find("Page down")
		if down == nil {
			return
		}
		down.Do()
		r.Host.Invalidate()
		if r.top().firstBlock == 0 {
			return
		}
		r.Wait(0)
	}
	r.top().firstBlock = 0
}

func (r *rig) faults() []string {
	page := r.page()
	mayBeCut := func(text string) bool { return strings.HasPrefix(text, "http") && r.physical.Inches < 7 }
	return slices.Concat(
		uitest.TargetFaults(page.Metrics, uitest.Targets(page)),
		uitest.TextFaults(page, mayBeCut),
		uitest.ContrastFaults(page, &r.Scene),
	)
}
