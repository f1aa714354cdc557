//go:build vm

package e2e

import (
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/puzzle"
)

// From a new installation with a miswired panel to an exhibit, with no terminal.
func TestPiIsSetUpByItsStaff(t *testing.T) {
	e := newInstallation(t, landscape)
	card := rig.PNG(t, player.Card(threeByThree))
	noise := make([]byte, 20<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	first := e.MakeStick(vpi.ExFAT, vpi.Files{"card.png": card, "exhibit.toml": []byte("game = \"slide\"\nlevel = \"easy\"\nidle_seconds = 3600")})
	large := e.MakeStick(vpi.FAT32, vpi.Files{"large.png": append(card[:len(card):len(card)], noise...)})
	second := e.MakeStick(vpi.NTFS, vpi.Files{"Zoë.png": rig.PNG(t, player.Card(puzzle.Size{Cols: 3, Rows: 2})), "lista.csv": []byte("Plik;Nazwa\nZoë.png;Chosen by staff\n")})
	e.install(buildPackage(t, "arm64", "1.0"))
	e.MirrorTouch(true)
	staff := &staffUser{installation: e}

	staff.find(1, surface)
	e.keep("new")
	staff.use(0)
	staff.calibrate()
	staff.see("Language for staff", 10)
	staff.use(9)
	staff.see("Which way up?", 4)
	staff.use(3)
	staff.see("Screen size", 4)
	staff.use(3)
	staff.see("Loudspeaker", 3)
	staff.use(2)
	staff.see("Buttons", 5)
	staff.use(2)
	for i, pin := range []string{"GPIO5", "GPIO6", "GPIO13", "GPIO26", "GPIO16", "GPIO12"} {
		staff.see("Press "+[]string{"UP", "DOWN", "LEFT", "RIGHT", "SELECT", "BACK"}[i]+"…", 1+i/4)
		e.Click(pin, 4)
	}
	staff.see("Is this the right time zone?", 3)
	staff.use(2)
	staff.givePIN("Choose a PIN")
	staff.givePIN("The same again")
	staff.see("The kiosk is ready", 2)
	staff.use(0)

	const stickScreen = "USB stick: " + vpi.StickLabel
	e.PlugStick(first.Image)
	staff.see("Staff PIN", 13)
	if mounts := e.Run("cat /proc/*/mounts 2>/dev/null || true"); strings.Contains(mounts, "/dev/sd") {
		t.Error("the stick was mounted before the PIN")
	}
	staff.givePIN("Staff PIN")
	staff.see(stickScreen, 5)
	staff.use(0)
	staff.see("Add pictures", 4)
	staff.use(1) // with its settings
	staff.use(3)
	staff.accept(2)
	e.PullStick()
	staff.use(1)
	e.expectPictures("card.png")

	e.PlugStick(large.Image)
	staff.givePIN("Staff PIN")
	staff.see(stickScreen, 6)
	e.ThrottleStick(200 << 10)
	staff.use(1)
	staff.see("Copying from the stick", 1)
	e.awaitTrue("find " + dataPath + " -name large.png -size +0 | grep .")
	e.PullStick()
	staff.see("The stick was pulled out", 2)
	staff.use(1)
	e.expectPictures("card.png")

	// The imported exhibit plays, through the corrected panel.
	staff.awaitScreen("")
	visitor := e.visit(0)
	visitor.Step(e.fingers())

	staff.byButtons = true
	e.PlugStick(second.Image)
	staff.givePIN("Staff PIN")
	staff.see(stickScreen, 6)
	staff.use(0)
	staff.correctTheTitle()
	e.expectPictures("Zoë.png", "card.png")
	e.expectOutput("the labels", e.Run("kiosk check || true"), "title: Chosen by staff")
	e.PullStick()
	staff.use(0) // the focus starts on Close

	// Saving to a stick, reached through the corners.
	staff.byButtons = false
	staff.awaitScreen("")
	staff.signIn()
	e.PlugStick(first.Image)
	staff.see(stickScreen, 6)
	staff.use(3)
	staff.see("Done", 2)
	e.PullStick()
	saved := ""
	for name, content := range e.ReadStick(first) {
		saved += name + "\n"
		if path.Base(name) != "report.txt" {
			continue
		}
		rig.Must(t, os.WriteFile(rig.Evidence(t, "report.txt"), content, 0o644))
		expectMatch(t, name, string(content), `(?s)ok +display.*ok +libvips.*ok +service.*ok +helper.*buttons.enabled = true.*msg="stick used"`)
		if strings.Contains(string(content), "FAILED") {
			t.Errorf("the report finds fault:\n%s", content)
		}
	}
	for _, want := range []string{"/Zoë.png", "/captions.csv", "/exhibit.toml", "/statistics.csv", "/report.txt"} {
		if !strings.Contains(saved, want) {
			t.Errorf("%s is not on the stick:\n%s", want, saved)
		}
	}

	// A PC sets a new PIN on the card, and a technician asks for a calibration.
	e.Run("mkdir -p /boot/firmware")
	e.Put("/boot/firmware/puzzle-kiosk.toml", []byte("pin = \"9999\"\r\n"))
	e.Run("systemctl restart " + unit)
	e.awaitLog(`msg="picked up from the card" what=settings`)
	e.Run("kiosk calibrate")
	staff.see("Calibration 1", 1)
	e.expect(unit, "NRestarts=0")
}

func (e installation) expectPictures(names ...string) {
	e.t.Helper()
	if got, want := e.Run("cd /var/lib/puzzle-kiosk/pictures && LC_ALL=C ls -1 *.png"), strings.Join(names, "\n"); got != want {
		e.t.Fatalf("the pictures are %q, want %q", got, want)
	}
}

const reviewScreen = "Check before visitors see it"

// accept takes what a stick has brought, in a review with so many rows.
func (staff *staffUser) accept(rows int) {
	staff.t.Helper()
	staff.see(reviewScreen, rows+2)
	staff.use(rows + 1)
	staff.see("Done", 2)
}

// correctTheTitle reviews a picture that has come with a sheet whose headings the kiosk does not know.
func (staff *staffUser) correctTheTitle() {
	staff.see(reviewScreen, 6) // labels, columns, new pictures and mistakes
	staff.expectPictures("card.png")
	staff.use(1)
	staff.see("Columns", 7)
	staff.use(1)
	staff.see("Title", 4)
	staff.use(2)
	staff.see("Columns", 7)
	staff.focus = 1 // where it was left
	staff.use(4)    // Back
	staff.see(reviewScreen, 5)
	staff.focus = 1
	staff.use(4)
	staff.see("Done", 2)
}
