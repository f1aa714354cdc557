package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// Each of these has a second tab, a second tap or a second person.

func TestWebEachTabHasItsOwnDraft(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 2), harbourView(1)
	c.click("#picture-1")
	c.enter("[name=description]", "From the first tab")
	c.enter("[name=title]", "Half a ti")

	other := c.secondTab()
	other.open("/picture?name=" + name)
	expectEqual(t, "the title in a new tab", other.value("[name=title]"), "Harbour view 1")
	other.await("changes that are not saved")
	other.enter("[name=credit]", "From the second tab")
	other.click("#save")
	expectEqual(t, "the stored title", c.stored(name).Entry.Captions[""].Title, "Harbour view 1")
	other.click("#picture-1")
	other.enter("[name=description]", "Not wanted")

	c.toFront()
	c.click("#add-detail")
	c.enter("[name=title]", "A ship")
	c.click("#save")
	c.await("The detail is saved.")
	c.follow(chromedp.Reload())
	expectEqual(t, "the description", c.value("[name=description]"), "From the first tab")

	t.Log("deleting the picture, and undoing that, keeps it too")
	c.click("#delete")
	c.click(".notice button")
	c.click("#picture-1")
	c.click("#save")
	got := c.stored(name).Entry.Captions[""]
	expectEqual(t, "the caption", got.Title+"/"+got.Credit+"/"+got.Description, "Half a ti/From the second tab/From the first tab")
}

func TestWebADraftOfSettingsClashes(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 1)
	c.kiosk.Set("hours.monday", "10:00-17:00")
	c.open("/settings")
	c.enter(`[name="hours.monday.closes"]`, "05:00")
	c.await("on the next day")
	c.enter(`[name="first.languages"]`, "de")
	c.enter("#zone", "Europe/Oslo")

	c.kiosk.Set("hours.monday", "10:00-18:00")
	c.kiosk.Set("languages", "fr, en")
	cairo, err := time.LoadLocation("Africa/Cairo")
	rig.Must(t, err)
	c.kiosk.Time.Now = c.kiosk.Time.Now.In(cairo)
	c.open("/settings")
	c.await("back in the form")
	c.click("#save")
	c.await("Nothing was saved. Someone else has changed 3 fields too.")
	c.checkPage("clashes")
	expectEqual(t, "what the machine was asked", len(c.kiosk.Asked), 0)
	c.settle("hours.monday", "mine")
	c.settle("languages", "theirs")
	c.settle("zone", "mine")

	c.kiosk.Set("hours.monday", "10:00-19:00") // a choice is only against what was shown
	c.click("#save")
	c.await("changed 1 field too")
	c.settle("hours.monday", "mine")
	c.click("#save")
	now := c.kiosk.Settings()
	expectEqual(t, "the settings", now.Text("hours.monday")+" "+now.Text("languages")+" "+fmt.Sprint(c.kiosk.Asked), "10:00-05:00 fr, en [Europe/Oslo]")
}

func TestWebCopyingHoursLeavesClosedDays(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 0)
	c.open("/settings")
	c.enter(`[name="hours.monday"]`, "closed")
	c.enter(`[name="hours.tuesday"]`, "hours")
	c.tap("#copy-hours")
	c.click("#save")
	now := c.kiosk.Settings()
	expectEqual(t, "Monday and Sunday", now.Text("hours.monday")+" "+now.Text("hours.sunday"), "closed 10:00-17:00")
}

func TestWebASecondLogoClashes(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 0)
	c.open("/look")
	rig.Must(t, c.kiosk.Exhibit.SetLogo(t.Context(), "theirs.jpg", bytes.NewReader(stafftest.JPEG(40, 20))))
	c.chooseFile("logo", bundled(t, "bee.jpg"))
	c.enter(`[name="look.title"]`, "Bees")
	c.click("#save")
	c.await("Not all of it was saved. Someone else has changed 1 field too.")
	c.checkPage("logo-clash")
	expectEqual(t, "the logo", c.kiosk.Settings().Look.Logo, "theirs.jpg")
	c.settle("logo", "mine")
	c.chooseFile("logo", bundled(t, "bee.jpg"))
	c.click("#save")
	look := c.kiosk.Settings().Look
	expectEqual(t, "the look", look.Title+" "+look.Logo, "Bees bee.jpg")
}

func TestWebFollowsADetailThatAColleagueMoves(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 1), harbourView(1)
	save := func(id *staff.DetailID, field exhibit.FieldName, value string) {
		t.Helper()
		change := staff.FieldChange{Field: exhibit.Field{Name: field}, Now: value}
		rig.Must(t, c.kiosk.Exhibit.SaveDetail(t.Context(), staff.Subject{Name: name}, id, []staff.FieldChange{change}))
	}
	middle := &staff.DetailID{Spot: exhibit.Spot{X: 50, Y: 50}}
	save(nil, exhibit.FieldTitle, "A ship")
	c.click("#picture-1")
	c.click("#details a")
	save(middle, staff.FieldX, "10")
	save(nil, exhibit.FieldTitle, "A dog") // where the ship was
	c.tap(".danger summary")
	c.click("#delete")
	if left := c.stored(name).Entry.Details; len(left) != 1 || left[0].Captions[""].Title != "A dog" {
		t.Fatalf("the details are %+v", left)
	}

	c.click("#details a")
	save(middle, exhibit.FieldTitle, "A wolf")
	c.tap(".danger summary")
	c.click("#delete")
	c.await("Nothing was changed.")
	expectEqual(t, "the details", len(c.stored(name).Entry.Details), 1)
}

func TestWebADoubleTapBringsBackOnePicture(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 4)
	_, err := c.kiosk.Exhibit.Delete(t.Context(), c.kiosk.Names()...)
	rig.Must(t, err)
	c.open("/deleted")
	c.click(".rows button")
	// The button is held at a moment just after the page has come, however slow this machine is.
	c.on(".rows button", `it.style.animationName = "none"; getComputedStyle(it).animationName; it.style.animationName = "";
		for (const animation of it.getAnimations()) { animation.pause(); animation.currentTime = 300; }`)
	at := c.middle(".rows button")
	reached := c.on(".rows button", fmt.Sprintf("return it.contains(document.elementFromPoint(%v, %v));", at.x, at.y))
	expectEqual(t, "whether a second tap reaches the next button", reached, "false")
}

func TestWebTicksLastAcrossPages(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 70)
	c.tap(fmt.Sprintf("[name=name][value=%q]", harbourView(2)))
	c.click("[rel=next]")
	c.tap(fmt.Sprintf("[name=name][value=%q]", harbourView(65)))
	c.checkPhone("ticked")
	c.click("#several [value=first]")
	expectEqual(t, "the first pictures", fmt.Sprint(c.kiosk.Names()[:3]), fmt.Sprint([]string{harbourView(2), harbourView(65), harbourView(1)}))
	expectEqual(t, "the ticks left", c.on("#all + output", "return it.value;"), "0")
}

func TestWebUploadsAreNamedAndRefusedTruly(t *testing.T) {
	t.Parallel()
	c, dir := newCurator(t, 0), t.TempDir()
	paths := []string{filepath.Join(dir, `The "Mary".jpg`), filepath.Join(dir, "film.mov"), filepath.Join(dir, "huge.tif")}
	for _, path := range paths {
		rig.Must(t, os.WriteFile(path, stafftest.JPEG(400, 300), 0o644))
	}
	rig.Must(t, os.Truncate(paths[2], 3<<30))
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), paths))
	for _, words := range []string{"1 of 3 added", "It is a video", "larger than the limit"} {
		c.await(words)
	}
	expectEqual(t, "the names", fmt.Sprint(c.kiosk.Names()), "[The _Mary_.jpg]")
}

func TestWebSigningInLeadsToThePageThatWasAskedFor(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 2)
	c.kiosk.SetPassword(webPassword) // which signs everyone out
	c.open("/status")
	c.givePassword()
	c.checkPage("status")
	c.click("#undescribed")
	c.await("2 of 2 match")
	c.checkPage("undescribed")
}
