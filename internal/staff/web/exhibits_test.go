package web

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/stats"
)

func (r *rig) exhibits() (list []exhibitJSON) {
	r.t.Helper()
	must(r.t, json.Unmarshal([]byte(r.send(http.MethodGet, "/exhibits", nil, "Accept", "application/json").expect(200)), &list))
	return list
}

// expectExhibits takes their names, starting with the one on show.
func (r *rig) expectExhibits(want ...string) {
	r.t.Helper()
	var names []string
	for i, e := range r.exhibits() {
		if names = append(names, e.Name); e.OnShow != (i == 0) {
			r.t.Errorf("%s is on show: %v", e.Name, e.OnShow)
		}
	}
	if !slices.Equal(names, want) {
		r.t.Errorf("the exhibits are %q, want %q", names, want)
	}
}

func withPort(t *testing.T) *rig {
	r := signedIn(t)
	r.kiosk.Set("look.title", "Port")
	r.upload("/pictures", "", "a.png", photo()).expect(200)
	return r
}

func TestExhibitsForScripts(t *testing.T) {
	r := withPort(t)
	download := r.get("/exhibit.zip")
	if name := download.Header().Get("Content-Disposition"); name != "attachment; filename=Port.zip" {
		t.Errorf("the download is %s", name)
	}
	r.post("/fresh").expect(303)
	r.expectExhibits("Untitled", "Port")
	r.post("/restore/undo").expect(303)
	r.expectExhibits("Port", "Untitled")
	r.upload("/restore", "mode=new", "port.zip", download.Body.String()).expect(303)
	r.post("/exhibits/show", "name", "port (2)").expect(303)
	r.expectExhibits("Port (2)", "Port", "Untitled")

	r.post("/exhibits/show", "name", "Nowhere").expect(404, "No exhibit is called “Nowhere”")
	r.upload("/restore", "mode=replce", "port.zip", download.Body.String()).expect(422, "is not one of")
	r.upload("/restore", "mode=kiosk", "port.zip", download.Body.String()).expect(422, "not a backup of a whole kiosk")
	r.post("/exhibits/dates", "name", "Port", "from", "2027-13-01").expect(422, "is not a date")
	r.post("/exhibits/dates", "name", "Port", "from", "2027-06-02", "until", "2027-06-01").expect(422, "before the first")
	r.post("/exhibits/dates", "name", "Port", "from", "2027-06-01").expect(303)
	r.post("/exhibits/dates", "name", "Port", "from", "2027-07-01", "was.from", "").expect(422, "changed it meanwhile")
	r.post("/exhibits/delete", "name", "Port").expect(303)
	r.expectExhibits("Port (2)", "Port", "Untitled") // nobody has agreed to what would be lost
}

func TestAWholeKioskIsRestoredOnce(t *testing.T) {
	old := withPort(t)
	old.post("/exhibits/copy", "name", "Port", "to", "Schools").expect(303)
	old.kiosk.Set("rotate", "90")
	old.kiosk.SetPassword(password)
	must(t, old.service.Access.SetPIN(t.Context(), "2468"))
	old.service.Plays.Record(stats.Play{Picture: "a.png", Moves: 1})
	oslo, err := time.LoadLocation("Europe/Oslo")
	must(t, err)
	old.kiosk.Time.Now = old.kiosk.Time.Now.In(oslo)
	backup := old.get("/kiosk.zip").expect(200)
	if strings.Contains(backup, old.service.Access.PasswordHash()) || strings.Contains(backup, "secrets") {
		t.Error("the backup has secrets")
	}

	r := signedIn(t)
	for range 2 {
		r.upload("/restore", "mode=kiosk", "kiosk.zip", backup).expect(303)
		r.get("/").expect(200, "The kiosk is restored, with 2 exhibits.</p>")
		r.expectExhibits("Port", "Schools")
		plays := r.service.Plays.Count(t.Context(), staff.ReportScope{})
		if plays.Attempts != 1 || r.service.Settings().Rotate != 90 || r.service.Access.HasPIN() || !slices.Contains(r.kiosk.Asked, "Europe/Oslo") {
			t.Errorf("there are %d plays (%v), the rotation is %d, and the machine was asked %q", plays.Attempts, plays.Problems, r.service.Settings().Rotate, r.kiosk.Asked)
		}
	}
}

func TestAFormStaysWithItsExhibit(t *testing.T) {
	r := withPort(t)
	r.post("/exhibits/copy", "name", "Port", "to", `<b> href="/x`).expect(303)
	action := regexp.MustCompile(`action="(/in/\w+)/settings"`).FindStringSubmatch(r.get("/settings").expect(200))
	r.post("/exhibits/show", "name", `<b> href="/x`).expect(303)

	saved := r.post(action[1]+"/settings", "idle_seconds", "120")
	r.get(saved.Header().Get("Location")).expect(200, "“Port” is not on show.", "Go to “&lt;b&gt; href=&#34;/x”", `value="120" selected`)
	if r.service.Settings().IsSet("idle_seconds") {
		t.Error("the setting went to the exhibit on show")
	}
	r.get("/in/gone/settings").expect(404, "no longer on the kiosk")
	r.another("127.0.0.9").get(action[1] + "/exhibit.zip").expect(303)
}

func TestBreaksAndSpecialDays(t *testing.T) {
	r := signedIn(t)
	r.post("/settings", "hours.monday", "break", "hours.monday.opens", "10:00", "hours.monday.closes", "12:00", "hours.monday.reopens", "14:00", "hours.monday.recloses", "00:00",
		"exception.date", "2027-12-25", "exception", "closed", "hours.2027-06-01", "10-22").expect(303)
	r.get("/settings").expect(200, "Saturday 25 December 2027", `name="hours.2027-06-01.closes" value="22:00"`, `name="hours.monday.reopens" value="14:00"`)
	if monday := r.service.Settings().Text("hours.monday"); monday != "10:00-12:00, 14:00-24:00" {
		t.Errorf("Monday is %s", monday)
	}
	r.post("/settings", "exception.date", "2027-01-02", "exception", "hours", "exception.opens", "10:00", "exception.closes", "10:00").expect(422, "Saturday 2 January 2027", "two different times")
	r.post("/settings", "hours.2027-13-01", "closed").expect(422, "is not a date")
	r.post("/settings", "hours.2027-12-25", "", "was.hours.2027-12-25", "closed").expect(303)
	if left := r.service.Settings().Hours.Exceptions; len(left) != 1 {
		t.Errorf("%v are left", left)
	}
}

func TestABrowserGivesItsTimeOnlyToAKioskThatHasNone(t *testing.T) {
	r := signedIn(t)
	give := func() { r.post("/clock", "time", "1800000000000", "zone", "Europe/Oslo").expect(303) }
	r.get("/").expect(200, "Use this device’s time")
	give()
	r.kiosk.Time.Known = true
	give()
	if want := []string{time.UnixMilli(18e11).Format(time.DateTime), "Europe/Oslo"}; !slices.Equal(r.kiosk.Asked, want) || strings.Contains(r.get("/").expect(200), `id="clock"`) {
		t.Errorf("the machine was asked %q, or the offer still stands", r.kiosk.Asked)
	}
}

func TestASecondTryOfAReplaceChangesNothing(t *testing.T) {
	other := withPort(t)
	other.kiosk.Set("look.title", "Winter")
	zip := other.get("/exhibit.zip").expect(200)
	r := withPort(t)
	action := r.exhibits()[0].Link + "restore"
	r.upload(action, "mode=replace", "w.zip", zip).expect(303)
	r.upload(action, "mode=replace", "w.zip", zip).expect(303)
	r.expectExhibits("Winter", "Port")
}

func TestTheModeMayComeAfterTheFile(t *testing.T) {
	old := withPort(t)
	old.post("/exhibits/copy", "name", "Port", "to", "Schools").expect(303)
	r := signedIn(t)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("file", "kiosk.zip")
	_, _ = io.WriteString(part, old.get("/kiosk.zip").expect(200))
	_ = form.WriteField("mode", "kiosk")
	_ = form.Close()
	r.send(http.MethodPost, "/restore", &body, "Content-Type", form.FormDataContentType()).expect(303)
	r.expectExhibits("Port", "Schools")
}
