//go:build vm

package e2e

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
)

// firstRelease is the commit of version 0.1.0.
const firstRelease = "d0da394"

func TestPiUpgradesFromTheFirstRelease(t *testing.T) {
	released, present := buildReleasedPackage(t, firstRelease, "0.1.0"), buildPackage(t, "arm64", "1.0")
	e := newExhibit(t, landscape)

	t.Log("the release is set up, curated and played")
	e.install(released)
	const rotate = 180
	e.configure(rotate)
	e.serveStaffPage()
	e.Run("echo 2345 | kiosk pin && systemctl restart " + unit)
	first := e.visit(rotate).Win(e.buttons())
	page := e.signInToPage()
	for _, name := range []string{"loan.png", "gone.png"} {
		rig.Must(t, page.Upload("/pictures", name, rig.PNG(t, player.Card(threeByThree))))
	}
	rig.Must(t, page.Post("/picture", url.Values{"name": {"loan.png"}, "title": {"Prêt, 貸出"}, "credit": {"A lender"}, "crop": {"whole"}}))
	rig.Must(t, page.Post("/picture/hide", url.Values{"name": {"loan.png"}, "hidden": {"true"}}))
	rig.Must(t, page.Post("/picture/delete", url.Values{"name": {"gone.png"}}))
	rig.Must(t, page.Post("/settings", url.Values{"look.title": {"The harbour"}, "was.look.title": {""}}))
	plays, err := page.Get("/plays.csv")
	rig.Must(t, err)
	stored := parseReport(t, e.Run("kiosk check")+"\n")
	if stored.Pictures["loan.png"]["title"] != "Prêt, 貸出" || stored.Settings["look.title"] != "The harbour" {
		t.Fatalf("the release stored %v", stored)
	}
	const listFiles = "cd " + dataPath + " && find pictures secrets.json -type f -not -name .reserve -exec sha256sum {} + | sort"
	files := e.Run(listFiles)

	t.Log("after the upgrade it plays, and has all that was stored")
	e.install(present)
	e.expectOutput("the running kiosk", e.Run("/proc/"+e.property(unit, "MainPID")+"/exe --version"), "1.0")
	e.awaitTrue("ls " + dataPath + "/cache/pictures-v2/*.small.jpg && ! test -e " + dataPath + "/cache/pictures-v1")
	second := e.visit(rotate).Win(e.fingers())
	awaitWins(t, e.log, "slide", first, second)
	expectState(t, "after the upgrade", e.Run("kiosk check")+"\n", stored)
	e.expectOutput("the list of files", e.Run(listFiles), strings.Split(files, "\n")...)
	page = e.signInToPage()
	trash, err := page.Get("/deleted")
	rig.Must(t, err)
	e.expectOutput("the trash", string(trash), "gone.png")
	morePlays, err := page.Get("/plays.csv")
	rig.Must(t, err)
	e.expectOutput("the plays", string(morePlays), strings.Fields(string(plays))...)
	if added := len(strings.Fields(string(morePlays))) - len(strings.Fields(string(plays))); added != 1 {
		t.Errorf("the plays were\n%s\nand are\n%s", plays, morePlays)
	}

	t.Log("it starts again after a power cut")
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(landscape)
	e.visit(rotate).Step(e.buttons())
	e.expectNoWarning()
	e.expect(getty, "ActiveState=inactive")
}

// buildReleasedPackage is buildPackage for an earlier commit, which must be in the clone's history.
func buildReleasedPackage(t *testing.T, commit, version string) string {
	t.Helper()
	source := t.TempDir()
	rig.Run(t, "git", "archive", "--output", filepath.Join(source, "source.tar"), commit)
	shell(t, source, "tar -xf source.tar && make deb VERSION="+version)
	return filepath.Join(source, "dist", "puzzle-kiosk_"+version+"_arm64.deb")
}
