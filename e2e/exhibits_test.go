//go:build vm

package e2e

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
	"puzzlekiosk/puzzle"
)

// A listedExhibit is one in the answer to GET /exhibits.
type listedExhibit struct {
	Name     string
	OnShow   bool `json:"on_show"`
	Pictures int
	From     string
	Link     string
}

func listExhibits(t *testing.T, page *webclient.Client) (list []listedExhibit) {
	t.Helper()
	rig.Must(t, page.GetJSON("/exhibits", &list))
	return list
}

// addSchools saves a copy of the exhibit on show, which is Port. The copy has a second picture, and a time limit.
func addSchools(t *testing.T, page *webclient.Client) {
	t.Helper()
	rig.Must(t, page.Post("/settings", url.Values{"look.title": {"Port"}}))
	rig.Must(t, page.Post("/exhibits/copy", url.Values{"name": {"Port"}, "to": {"Schools"}}))
	schools := listExhibits(t, page)[1].Link
	rig.Must(t, page.Upload(schools+"pictures", "small.png", rig.PNG(t, player.Card(puzzle.Size{Cols: 2, Rows: 2}))))
	rig.Must(t, page.Post(schools+"picture", url.Values{"name": {"small.png"}, "title": {"For children"}, "hidden": {"true"}}))
	rig.Must(t, page.Post(schools+"settings", url.Values{"turn_seconds": {"900"}}))
}

// reports returns what kiosk check says of each exhibit, and leaves on show the one that was.
func (e installation) reports(page *webclient.Client) map[string]string {
	e.t.Helper()
	reports := map[string]string{}
	for _, listed := range slices.Backward(listExhibits(e.t, page)) {
		rig.Must(e.t, page.Post("/exhibits/show", url.Values{"name": {listed.Name}}))
		report := parseReport(e.t, e.Run("kiosk check")+"\n")
		reports[listed.Name] = fmt.Sprint(report.Pictures, report.Settings, listed.From, e.Run("cd "+picturesPath+" && sha256sum *.png"))
	}
	return reports
}

func TestPiChangesItsExhibit(t *testing.T) {
	e := openExhibit(t)
	e.serveStaffPage()
	e.Run("systemctl restart " + unit)
	e.visit(0).Step(e.fingers())
	page := e.signInToPage()
	addSchools(t, page)
	want := e.reports(page)
	e.Run("sync")

	random := rand.New(rand.NewPCG(24, 0))
	for cut := range 6 {
		e.CutPowerAfter(time.Second + time.Duration(random.Int64N(int64(2*time.Second))))
		switches := 0
		for page.Post("/exhibits/show", url.Values{"name": {[]string{"Schools", "Port"}[switches%2]}}) == nil {
			switches++
		}
		e.PowerOff()
		e.PowerOn(noClock)
		e.awaitLog("serving the staff page")
		page = e.signInToPage()
		t.Logf("cut %d, after %d switches, left %s on show", cut+1, switches, listExhibits(t, page)[0].Name)
		if got := e.reports(page); !maps.Equal(got, want) || switches == 0 {
			t.Fatalf("the exhibits are\n%v\nwant\n%v", got, want)
		}
		e.expectNoWarning()
	}

	t.Log("a date waits for the time to be known, and then for the visit to end")
	rig.Must(t, page.Post("/exhibits/show", url.Values{"name": {"Port"}}))
	rig.Must(t, page.Post("/exhibits/dates", url.Values{"name": {"Schools"}, "from": {"2025-01-01"}}))
	staysOnPort := func() {
		t.Helper()
		e.Run("sleep 12")
		if onShow := listExhibits(t, page)[0].Name; onShow != "Port" {
			t.Fatalf("%s is on show", onShow)
		}
	}
	status, err := page.Get("/status")
	rig.Must(t, err)
	e.expectOutput("the status", string(status), "until the kiosk knows the time")
	staysOnPort()
	e.visit(0).Step(e.fingers())
	rig.Must(t, page.Post("/clock", url.Values{"time": {fmt.Sprint(time.Now().UnixMilli())}, "zone": {"Europe/Oslo"}}))
	staysOnPort()
	rig.Must(t, page.Post("/settings", url.Values{"idle_seconds": {"10"}}))
	e.awaitLog(`msg="on show by date" exhibit=Schools`)
	e.visit(0).Step(e.fingers())
	e.expectOutput("the zone", e.Run("readlink /etc/localtime"), "Europe/Oslo")
}

func TestPiMovesToANewCard(t *testing.T) {
	const stickScreen = "USB stick: " + vpi.StickLabel
	old := openExhibit(t)
	old.serveStaffPage()
	old.Run("echo 2345 | kiosk pin; timedatectl set-timezone Europe/Oslo; systemctl restart " + unit)
	old.visit(0).Win(old.fingers())
	page := old.signInToPage()
	addSchools(t, page)
	uploadCard(t, page, "gone.png", puzzle.Size{Cols: 3, Rows: 2})
	rig.Must(t, page.Post("/pictures/change", url.Values{"name": {"gone.png"}, "action": {"delete"}}))
	rig.Must(t, page.Post("/exhibits/dates", url.Values{"name": {"Schools"}, "from": {"2099-01-01"}}))
	rig.Must(t, page.Post("/settings", url.Values{"hours.2099-12-25": {"closed"}}))
	want := old.reports(page)
	plays, err := page.Get("/plays.csv")
	rig.Must(t, err)

	stick := old.MakeStick(vpi.FAT32, vpi.Files{})
	staff := &staffUser{installation: old}
	old.PlugStick(stick.Image)
	staff.givePIN("Staff PIN")
	staff.see(stickScreen, 2)
	staff.use(0)
	staff.see("Done", 2)
	old.PullStick()
	old.PowerOff()

	t.Log("the set-up of a blank card restores it")
	e := newInstallation(t, landscape)
	e.install(buildPackage(t, "arm64", "1.0"))
	staff = &staffUser{installation: e}
	staff.find(1, surface)
	staff.use(0)
	for i := range 4 {
		staff.see(fmt.Sprint("Calibration ", i+1), 1)
		staff.use(0)
	}
	staff.see("Touch is accurate", 2)
	staff.use(1)
	staff.see("Language for staff", 10)
	staff.use(8)
	e.PlugStick(stick.Image)
	staff.see("Restore a kiosk", 2)
	staff.use(0)
	staff.see("Done", 2)
	e.PullStick()
	e.Run("test ! -e " + dataPath + "/secrets.json")
	staff.use(1)
	staff.givePIN("Choose a PIN")
	staff.givePIN("The same again")
	staff.see("The kiosk is ready", 2)

	e.serveStaffPage()
	e.Run("systemctl restart " + unit)
	e.visit(0).Step(e.buttons())
	page = e.signInToPage()
	restoredPlays, err := page.Get("/plays.csv")
	rig.Must(t, err)
	trash, err := page.Get("/deleted")
	rig.Must(t, err)
	e.expectOutput("the trash", string(trash), "gone.png")
	e.expectOutput("the zone", e.Run("readlink /etc/localtime"), "Europe/Oslo")
	if got := e.reports(page); !maps.Equal(got, want) || !bytes.HasPrefix(restoredPlays, plays) {
		t.Errorf("the exhibits are\n%v\nwant\n%v\nand the plays\n%s\nwant\n%s", got, want, restoredPlays, plays)
	}
	e.expectNoWarning()
}
