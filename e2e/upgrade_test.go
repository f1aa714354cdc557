//go:build vm

package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
	"puzzlekiosk/puzzle"
)

// A pastRelease is one that a kiosk may be upgraded from.
type pastRelease struct {
	version, commit string
	readsWorkbooks  bool
}

func TestPiUpgradesFromEachRelease(t *testing.T) {
	present := buildPackage(t, "arm64", "1.0")
	for _, from := range []pastRelease{
		{version: "0.1.0", commit: "d0da394"},
		{version: "0.2.0", commit: "4c474a3", readsWorkbooks: true},
	} {
		t.Run(from.version, func(t *testing.T) { testUpgrade(t, from, present) })
	}
}

func testUpgrade(t *testing.T, from pastRelease, present string) {
	released := buildReleasedPackage(t, from.commit, from.version)
	e := newInstallation(t, landscape)

	t.Log("the release is set up, curated and played")
	e.install(released)
	const rotate = 180
	e.configure(rotate)
	e.serveStaffPage()
	e.Run("echo 2345 | kiosk pin && systemctl restart " + unit)
	first := e.visit(rotate).Win(e.buttons())
	page := e.signInToPage()
	uploadCard(t, page, "loan.png", puzzle.Size{Cols: 2, Rows: 2})
	uploadCard(t, page, "gone.png", puzzle.Size{Cols: 3, Rows: 2})
	if from.readsWorkbooks {
		e.addWorkbook(page)
	}
	rig.Must(t, page.Post("/picture", url.Values{"name": {"loan.png"}, "title": {"Prêt, 貸出"}, "credit": {"A lender"}, "crop": {"whole"}}))
	rig.Must(t, page.Post("/picture/hide", url.Values{"name": {"loan.png"}, "hidden": {"true"}}))
	rig.Must(t, page.Post("/picture/delete", url.Values{"name": {"gone.png"}}))
	rig.Must(t, page.Post("/settings", url.Values{"look.title": {"The harbour"}, "was.look.title": {""}}))
	plays, err := page.Get("/plays.csv")
	rig.Must(t, err)
	stored := parseReport(t, e.Run("kiosk check")+"\n")
	delete(stored.Settings, "captions_encoding") // it was not set, and its default now follows the first language
	loan := stored.Pictures["loan.png"]
	if loan["title"] != "Prêt, 貸出" || loan["credit"] != "A lender" || loan["hidden"] == "" || stored.Settings["look.title"] != "The harbour" {
		t.Fatalf("the release stored %v", stored)
	}
	if from.readsWorkbooks {
		e.expectOutput("the workbook's edits", e.Run("cat "+picturesPath+"/captions.xlsx.edits.json"), "Prêt, 貸出", "A lender", "gone.png")
	}
	files := e.storedFiles()

	t.Log("after the upgrade it plays, and has all that was stored")
	e.install(present)
	e.expectOutput("the running kiosk", e.Run("/proc/"+e.property(unit, "MainPID")+"/exe --version"), "1.0")
	e.awaitTrue("ls " + dataPath + "/cache/pictures-v2/*.small.jpg && ! test -e " + dataPath + "/cache/pictures-v1")
	second := e.visit(rotate).Win(e.fingers())
	awaitWins(t, e.log, "slide", first, second)
	expectState(t, "after the upgrade", e.Run("kiosk check")+"\n", stored)
	e.expectOnlyDotFilesAdded(files)
	page = e.signInToPage()
	trash, err := page.Get("/deleted")
	rig.Must(t, err)
	e.expectOutput("the trash", string(trash), "gone.png")
	morePlays, err := page.Get("/plays.csv")
	rig.Must(t, err)
	e.expectOutput("the plays", string(morePlays), strings.Fields(string(plays))...)
	if added := bytes.Count(morePlays, []byte("\n")) - bytes.Count(plays, []byte("\n")); added != 1 {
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

// uploadCard adds a picture. Each needs its own size, or it would be a copy of another, and be hidden with it.
func uploadCard(t *testing.T, page *webclient.Client, name string, size puzzle.Size) {
	t.Helper()
	rig.Must(t, page.Upload("/pictures", name, rig.PNG(t, player.Card(size))))
}

// addWorkbook labels the uploads, and hides one more. It returns once the kiosk has read the workbook.
func (e installation) addWorkbook(page *webclient.Client) {
	e.t.Helper()
	uploadCard(e.t, page, "frame.png", puzzle.Size{Cols: 2, Rows: 3})
	book := excelize.NewFile()
	defer book.Close()
	for i, row := range [][]string{
		{"file", "title", "artist", "date", "description", "hidden"},
		{"loan.png", "On loan", "Unknown painter", "1901", "Oil on board.", "no"},
		{"gone.png", "Withdrawn"},
		{"frame.png", "Empty frame", "", "", "", "yes"},
	} {
		rig.Must(e.t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	content, err := book.WriteToBuffer()
	rig.Must(e.t, err)
	e.Put(picturesPath+"/captions.xlsx", content.Bytes())

	rig.Await(e.t, "the page to show the workbook's titles", func() error {
		list, err := page.Get("/")
		if err == nil && !strings.Contains(string(list), "Empty frame") {
			return errors.New("it does not")
		}
		return err
	})
}

// storedFiles returns the hash and path of the secrets, and of each file in the pictures folder.
func (e installation) storedFiles() []string {
	e.t.Helper()
	return strings.Split(e.Run("cd "+dataPath+" && find pictures secrets.json -type f -not -name .reserve -not -path '*/.trash-v1/*' -exec sha256sum {} +"), "\n")
}

// expectOnlyDotFilesAdded compares the stored files with an earlier list of them.
func (e installation) expectOnlyDotFilesAdded(before []string) {
	e.t.Helper()
	after := e.storedFiles()
	for _, file := range before {
		if !slices.Contains(after, file) {
			e.t.Errorf("this file has changed or gone: %s", file)
		}
	}
	for _, file := range after {
		if !slices.Contains(before, file) && !strings.Contains(file, "/.") {
			e.t.Errorf("this file is new or has changed: %s", file)
		}
	}
}

// buildReleasedPackage is buildPackage for an earlier commit, which must be in the clone's history.
func buildReleasedPackage(t *testing.T, commit, version string) string {
	t.Helper()
	source := t.TempDir()
	rig.Run(t, "git", "archive", "--output", filepath.Join(source, "source.tar"), commit)
	shell(t, source, "tar -xf source.tar && make deb VERSION="+version)
	return filepath.Join(source, "dist", "puzzle-kiosk_"+version+"_arm64.deb")
}
