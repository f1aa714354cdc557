package web

import (
	"archive/zip"
	"context"
	"errors"
	"html"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/stats"
)

func (r *rig) expectNames(want ...string) {
	r.t.Helper()
	if got := r.kiosk.Names(); !slices.Equal(got, want) {
		r.t.Fatalf("the exhibit is %q, not %q", got, want)
	}
}

// find returns what a pattern's group matches in a page.
func find(t *testing.T, page, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(page)
	if match == nil {
		t.Fatalf("no %s in\n%s", pattern, page)
	}
	return html.UnescapeString(match[1])
}

func TestEachUploadHasAResult(t *testing.T) {
	r := signedIn(t)
	page := r.upload("/pictures", "", "a.png", photo(), "notes.jpg", "not a picture", "../../a.png", photo()+"2", `..\..\b.png`, photo()+"3").
		expect(422, "3 of 4 added", "1 was refused", "Added as b.png", "3 of 3 on show")
	if outside, _ := filepath.Glob(filepath.Join(r.kiosk.Data, "../*.png")); len(outside) > 0 {
		t.Errorf("it wrote %v", outside)
	}
	if preview, err := jpeg.Decode(r.get(find(t, page, `src="(/in/\w+/preview[^"]*)`)).Body); err != nil || preview.Bounds().Dx() != thumbnailSide {
		t.Errorf("the preview: %v", err)
	}
	r.get("/preview?key=../secrets.json").expect(404)
	r.get("/picture?name=../kiosk.toml").expect(404)
	r.post("/picture?name=../kiosk.toml").expect(404)
	r.upload("/pictures", "").expect(400, "No file")
}

func TestCaptionsStayText(t *testing.T) {
	r, name, title := signedIn(t), "a&b #1 100%.png", `=1+1 "><script>alert(1)</script>`
	r.upload("/pictures", "", name, photo()).expect(200)
	at := find(t, r.get("/").expect(200), `href="(/in/\w+/picture\?[^"]*)`)
	r.post(at, "title", title, "description", "One\r\nTwo", "title_ja", "波", "crop", "right").expect(303)

	item := r.service.Exhibit.Pictures()[0]
	if item.Captions[""] != (exhibit.Caption{Title: title, Description: "One\nTwo"}) || item.Captions["ja"].Title != "波" || item.Crop != exhibit.Right {
		t.Errorf("saved %+v", item.Picture)
	}
	r.get("/exhibit.zip").expect(200, "'=1+1")
	r.service.Plays.Record(stats.Play{Picture: name, Moves: 1})
	for _, page := range []string{"/", at, "/report"} {
		if strings.Contains(r.get(page).expect(200, "&lt;script&gt;"), "<script>") {
			t.Errorf("%s has the caption as markup", page)
		}
	}
	r.post(at, "title", "Typed with care", "credit", strings.Repeat("x", 2001)).expect(422, "limit is 2000", "Typed with care")
}

func TestOneLanguageHasOneTranslation(t *testing.T) {
	r := signedIn(t)
	must(t, r.service.SetSettings(t.Context(), map[string]string{"languages": "en, zh-CN, zh-TW, pt-BR"}))
	r.upload("/pictures", "", "a.png", photo()).expect(200)
	r.post("/picture?name=a.png", "title_zh", "简", "title_zh-hant", "繁", "title_pt-br", "Onda").expect(303)
	if page := r.get("/picture?name=a.png").expect(200, "简", "繁", "Onda"); strings.Count(page, "<details") != 3 {
		t.Error(page)
	}
}

func TestThePictureFormSavesOnlyWhatWasChangedInIt(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo()).expect(200)
	r.get("/picture?name=a.png").expect(200, `name="was.crop" value=""`, `name="was.credit" value=""`)
	r.post("/picture?name=a.png", "credit", "Lent by a friend", "crop", "whole").expect(303) // someone else
	r.post("/picture?name=a.png", "was.title", "", "title", "Owl", "was.credit", "", "credit", "", "was.crop", "", "crop", "").expect(303)
	got := r.service.Exhibit.Pictures()[0]
	if want := (exhibit.Caption{Title: "Owl", Credit: "Lent by a friend"}); got.Captions[""] != want || got.Crop != exhibit.Whole {
		t.Errorf("the picture is %+v", got)
	}
}

func TestACropIsSavedBeforeThePictureIsPrepared(t *testing.T) {
	r := signedIn(t)
	r.kiosk.Put("a.png", []byte(photo()))
	r.service.Refresh()
	r.post("/picture?name=a.png", "crop", "right").expect(303)
	if got := r.service.Exhibit.Pictures()[0]; got.Key != "" || got.Crop != exhibit.Right {
		t.Errorf("the picture is %+v", got)
	}
}

func TestHideMoveDeleteAndUndo(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo(), "b.png", photo()+"b", "c.png", photo()+"c").expect(200)
	r.post("/pictures/change", "name", "b.png", "action", "hide").expect(303)
	r.get("/").expect(200, "is hidden from visitors", "2 of 3 on show")
	r.post("/picture/move?name=a.png", "to", "later").expect(303)
	r.expectNames("b.png", "a.png", "c.png")
	r.post("/picture/move?name=c.png", "to", "1").expect(303)
	r.post("/picture/move?name=c.png", "to", "earlier").expect(303)
	r.post("/picture/move?name=c.png", "to", "up").expect(400)

	r.post("/pictures/change", "name", "b.png", "action", "delete").expect(303)
	r.expectNames("c.png", "a.png")
	undo := find(t, r.get("/").expect(200, "is deleted"), `action="(/in/\w+/picture/undelete[^"]*)`)
	r.post(undo).expect(303)
	r.expectNames("c.png", "b.png", "a.png")
	r.post(undo).expect(303)
	r.get("/").expect(200, "Nothing was changed", "2 of 3 on show")
}

func TestSettings(t *testing.T) {
	r := newRig(t, "idle_seconds = 90")
	r.cookie = sessionCookie + "=" + r.sessions.start("").token
	page := r.get("/settings").expect(200, "Set by whoever installed") + r.get("/look").expect(200)
	for _, key := range settings.Keys {
		field := strings.Replace(key.Name, "look.logo", logoField, 1)
		if strings.Contains(page, `name="`+field+`"`) != (key.Scope == settings.Exhibit) {
			t.Errorf("%s is wrongly in or out of the form", key.Name)
		}
	}

	must(t, r.service.SetSettings(t.Context(), map[string]string{"idle_seconds": "30"})) // while the form is open
	r.post("/settings", "was.idle_seconds", "90", "idle_seconds", "90",
		"was.level", "easy, normal, hard", "level", "easy", "level", "hard", "first.level", "hard").expect(303)
	if s := r.service.Settings(); s.Text("level") != "hard, easy" || s.Idle != 30*time.Second || s.Rotate != 0 {
		t.Errorf("saved %+v", s)
	}
	r.get("/settings").expect(200, "Saved, and in use")

	r.post("/settings", "was.look.title", "", "look.title", "Kept", "was.size", "", "size", "9x9").expect(422, "2 to 6", `value="9x9"`)
	r.post("/settings", "was.game", "slide, place").expect(422, "Nothing was saved")
	r.post("/settings", "was.look.logo", "", "look.logo", "../logo.png").expect(422, "own files")
	if title := r.service.Settings().Look.Title; title != "" {
		t.Errorf("the title became %q", title)
	}
}

func TestDownloadAndRestore(t *testing.T) {
	from, to := signedIn(t), signedIn(t)
	from.upload("/pictures", "", "a.png", photo()).expect(200)
	from.post("/picture?name=a.png", "title", "Owl").expect(303)
	must(t, from.service.SetSettings(t.Context(), map[string]string{"look.title": "Birds", "rotate": "90"}))
	archive := from.get("/exhibit.zip").expect(200)

	to.upload("/pictures", "", "b.png", photo()+"another").expect(200)
	to.upload("/restore", "mode=replace", "cut.zip", archive[:len(archive)/2]).expect(422, "Nothing was changed")
	to.upload("/restore", "mode=replace", "exhibit.zip", archive).expect(303)
	to.expectNames("a.png")
	to.get("/").expect(200, "New pictures: 1", "Owl", "Birds")
	if to.service.Settings().Rotate != 0 {
		t.Error("the machine's settings travelled")
	}
	to.post("/restore/undo").expect(303)
	to.expectNames("b.png")
	to.upload("/restore", "mode=merge", "exhibit.zip", archive).expect(303)
	if names := to.kiosk.Names(); len(names) != 2 {
		t.Errorf("merged into %q", names)
	}

	var escaping strings.Builder
	w := zip.NewWriter(&escaping)
	file, _ := w.Create("../out.png")
	_, _ = file.Write([]byte(photo()))
	must(t, w.Close())
	to.upload("/restore", "mode=merge", "bad.zip", escaping.String())
	if _, err := os.Stat(filepath.Join(to.kiosk.Data, "out.png")); err == nil {
		t.Error("a name left the pictures folder")
	}
}

func TestPlays(t *testing.T) {
	r := signedIn(t)
	r.get("/report").expect(200, "No visit has been recorded")
	r.get("/report?from=soon").expect(400, "not a date")
	r.kiosk.Time = staff.Clock{Now: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC), Known: true}
	r.service.Plays.Record(stats.Play{Picture: "owl.jpg", Level: "normal", Won: true})
	r.kiosk.Time.Known = false
	r.service.Plays.Record(stats.Play{Picture: "owl.jpg", Level: "normal"})
	r.get("/plays.csv").expect(200, "2026-03-02,12:00:00,now,owl.jpg")

	must(t, r.service.Close())
	must(t, os.WriteFile(filepath.Join(r.kiosk.Data, stats.FileName), []byte("this was never a database"), 0o600))
	if a := r.get("/plays.csv"); a.expect(500, "cannot be read") == "" || a.Header().Get("Content-Disposition") != "" {
		t.Error("an error was sent as a download")
	}
}

func TestSavingACaptionLeavesTheRestAlone(t *testing.T) {
	r := signedIn(t)
	r.upload("/pictures", "", "a.png", photo()).expect(200)
	r.kiosk.Put("captions.csv", []byte("file,credit,crop,hidden\na.png,A lender,whole,yes\n"))
	r.kiosk.Refresh()
	r.post("/picture?name=a.png", "title", "Caf\u00e9").expect(303)
	got := r.service.Exhibit.Pictures()[0]
	if got.Captions[""] != (exhibit.Caption{Title: "Café", Credit: "A lender"}) || got.Crop != exhibit.Whole || !got.Hidden() {
		t.Errorf("the picture is %+v", got)
	}
}

func TestASheetsNoteIsShown(t *testing.T) {
	r := signedIn(t)
	r.kiosk.Put("a.png", []byte(photo()))
	r.kiosk.Put("captions.csv", []byte("file,title\na.png,Caf\xe9\n"))
	r.get("/captions").expect(200, "CSV UTF-8")
	if page := r.get("/").expect(200, "Café"); strings.Contains(page, "attention") {
		t.Error("the note is shown as a problem")
	}
}

func TestASettingThatHasNoEffectIsNotCalledInUse(t *testing.T) {
	r := signedIn(t)
	for _, c := range []struct{ key, value, why string }{
		{"hours.monday", "09:00-17:00", "knows the time"}, {"look.logo", "absent.png", "absent.png"},
		{"languages", "en, cy", "no file for it"}, {"look.font", "absent.ttf", "absent.ttf"},
	} {
		r.post("/settings", c.key, c.value).expect(303)
		if notice := find(t, r.get("/settings").expect(200), `(?s)class="notice(.*?)</div>`); !strings.Contains(notice, c.why) || strings.Contains(notice, "and in use") {
			t.Errorf("after %s: %s", c.key, notice)
		}
		r.get("/status").expect(200, c.why)
	}
	r.post("/settings", "was.turn_seconds", "0", "turn_seconds", "60").expect(303)
	r.get("/settings").expect(200, "Saved, and in use")
}

func TestAnUntouchedFormSavesNothing(t *testing.T) {
	r := newRig(t, "languages = ['de', 'EN', 'zh-CN']\nsize = ['5x2']\nidle_seconds = 7.5\n[hours]\nmonday = '6pm-12am'\ntuesday = '18:00-24:00'")
	r.cookie = sessionCookie + "=" + r.sessions.start("").token
	r.get("/settings").expect(200, `value="5x2" checked`, `value="7.5" selected`, `name="hours.tuesday.closes" value="00:00"`)
	r.post("/settings", "was.languages", "de, en, zh", "languages", "de", "languages", "zh", "languages", "en", "first.languages", "de",
		"was.hours.tuesday", "18:00-24:00", "hours.tuesday", "hours", "hours.tuesday.opens", "18:00", "hours.tuesday.closes", "00:00").expect(303)
	if _, err := os.Stat(filepath.Join(r.kiosk.PicturesDir, settings.ExhibitFile)); err == nil {
		t.Error("something was saved")
	}
}

func TestTheScreenPageSaysWhyThereIsNoPicture(t *testing.T) {
	r := signedIn(t)
	r.get("/screen").expect(200, `src="data:image/jpeg;base64,/9j/`)
	r.takeScreenshot = func(context.Context) (image.Image, error) { return nil, errors.New("the staff screen is open") }
	if page := r.get("/screen").expect(200, "the staff screen is open"); strings.Contains(page, `<img class="screenshot"`) {
		t.Error("there is a broken image")
	}
}

func TestThePagesLanguage(t *testing.T) {
	r := signedIn(t)
	r.kiosk.Set("staff_language", "fr")
	r.get("/").expect(200, `<html lang="fr"`)
	r.send("GET", "/", nil, "Accept-Language", "cy, de-AT;q=0.8, en;q=0.5").expect(200, `<html lang="de"`)
	chosen := r.send("POST", "/language", strings.NewReader("language=ar"), "Content-Type", "application/x-www-form-urlencoded", "Referer", "http://kiosk//elsewhere.example/?a=b")
	if to := chosen.Header().Get("Location"); to != "/elsewhere.example/?a=b" {
		t.Errorf("it leads to %s", to)
	}
	cookie, _, _ := strings.Cut(chosen.Header().Get("Set-Cookie"), ";")
	r.send("GET", "/", nil, "Accept-Language", "de", "Cookie", r.cookie+"; "+cookie).expect(200, `<html lang="ar" dir="rtl"`)
}
