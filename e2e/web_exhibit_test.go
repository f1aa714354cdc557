package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/stats"
)

func TestWebLook(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 2)
	logoFile := func(name string, ink color.Color) string {
		logo := image.NewNRGBA(image.Rect(0, 0, 300, 100))
		draw.Draw(logo, image.Rect(20, 20, 280, 80), image.NewUniform(ink), image.Point{}, draw.Src)
		path := filepath.Join(t.TempDir(), name)
		rig.Must(t, os.WriteFile(path, rig.PNG(t, logo), 0o644))
		return path
	}
	c.click(`nav [href="/look"]`)
	c.enter(`[name="look.title"]`, "The Living World")
	c.tap(".panel summary")
	c.enter(`[name="look.title_ja"]`, "生きている世界")
	c.enter(`[name="look.background"]`, "#f4efe4")
	evaluate(c.browser, chromedp.Poll[bool](`getComputedStyle(document.querySelector(".kiosk")).backgroundColor === "rgb(244, 239, 228)"`))
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=logo]"), []string{logoFile("crest.png", color.NRGBA{0x80, 0x20, 0x20, 0xff})}))
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=font]"), []string{bundled(t, "cat.jpg")}))
	c.click("#save")
	c.await("Not all of it was saved")
	c.checkPage("not-a-font")
	look := c.kiosk.Settings().Look
	expectEqual(t, "the Japanese title", look.TitleIn("ja"), "生きている世界")
	expectEqual(t, "the font", look.Font, settings.Serif)

	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=logo]"), []string{logoFile("new crest.png", color.Black)}))
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=font]"), []string{filepath.Join(rig.Root(t), "assets/fonts/NotoSans-Bold.ttf")}))
	c.click("#save")
	c.await("Saved, and in use")
	c.checkPage("look")
	look = c.kiosk.Settings().Look
	expectEqual(t, "the font", look.Font, "NotoSans-Bold.ttf")
	expectEqual(t, "the logo", look.Logo, "new crest.png")
	c.kiosk.PrepareAll()
	expectEqual(t, "the count of puzzles", c.kiosk.Status().Playable, 2)
}

func TestWebSettings(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 0)
	c.click(`nav [href="/settings"]`)
	c.tap("[name=game][value=slide]")
	c.tap("[name=game][value=jigsaw]")
	c.tap("[name=game][value=place]")
	c.tap("[name=languages][value=ar]")
	c.enter(`[name="first.languages"]`, "de")
	c.enter(`[name="hours.monday"]`, "hours")
	c.enter(`[name="hours.monday.opens"]`, "13:00")
	c.tap("#copy-monday")
	c.enter("#zone", "America/Argentina/La_Rioja")
	c.await("another time zone")
	c.click("#save")
	c.await("Tick at least one")
	c.checkPage("refused")

	c.tap("[name=game][value=place]")
	c.kiosk.Set("languages", "fr, en") // a colleague
	c.click("#save")
	c.await("French, English")
	c.checkPhone("clash")
	c.click("#save")
	c.await("not all of it is in use")
	c.checkPhone("no-clock")
	now := c.kiosk.Settings()
	expectEqual(t, "the games", now.Text("game"), "place")
	expectEqual(t, "the languages", now.Text("languages"), "de, fr, en, es, ja, zh")
	expectEqual(t, "what the machine was asked", c.kiosk.Asked[0], "America/Argentina/La_Rioja")
	expectEqual(t, "Sunday", now.Text("hours.sunday"), "13:00-17:00")
	expectEqual(t, "whether the levels were saved", now.IsSet("level"), false)
}

func TestWebRestoreUndoAndStartFresh(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 3)
	c.kiosk.Set("look.title", "Last year")
	var backup bytes.Buffer
	rig.Must(t, c.kiosk.Exhibit.Backup(t.Context(), &backup))
	archive := filepath.Join(t.TempDir(), "exhibit.zip")
	rig.Must(t, os.WriteFile(archive, backup.Bytes(), 0o644))
	c.kiosk.Set("look.title", "This year")
	c.kiosk.Put("deleted.jpg", stafftest.JPEG(80, 60))
	_, err := c.kiosk.Exhibit.Delete(t.Context(), "deleted.jpg")
	rig.Must(t, err)

	c.open("/fresh")
	c.click("#clear")
	c.await("Nothing was changed")
	c.checkPage("fresh")
	evaluate(c.browser, chromedp.Evaluate[int](`fetch("/exhibit.zip").then((answer) => answer.blob()).then((zip) => zip.size)`, chromedp.EvalAwaitPromise))
	c.click("#clear")
	c.await("none of your own")
	expectEqual(t, "the count in the trash", len(c.kiosk.Exhibit.Trash().Pictures), 1)

	c.kiosk.Set("look.title", "Next year")
	c.open("/backup")
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{archive}), chromedp.Click(chromedp.CSS("#restore")))
	c.await("Restored, with 3 pictures")
	expectEqual(t, "the title", c.kiosk.Settings().Look.Title, "Next year")
	expectEqual(t, "the focus", evaluate(c.browser, chromedp.Evaluate[string]("document.activeElement.tagName")), "BODY")

	c.click(".notice a")
	rig.Must(t, c.kiosk.Exhibit.SetHidden(t.Context(), true, harbourView(2))) // a colleague
	c.kiosk.Set("look.title", "The year after")
	c.click("#undo")
	c.await("That work would go too")
	c.await("3 pictures leave")
	c.checkPage("undo")
	c.click("#undo")
	c.await("none of your own")
	c.click(".notice a")
	c.click("#undo")
	picture := c.stored(harbourView(2)).Entry
	expectEqual(t, "whether the colleague's picture is hidden", picture.Hidden(), true)
}

func TestWebEveryPageInEveryLanguage(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 300)
	c.kiosk.Put("scan.jpg", []byte("not a picture"))
	c.kiosk.Set("hours.monday", "10:00-17:00")
	c.kiosk.Set("look.title", "The Living World")
	c.kiosk.PrepareAll()
	rig.Must(t, c.kiosk.Exhibit.SetHidden(t.Context(), true, harbourView(2)))
	_, err := c.kiosk.Exhibit.Delete(t.Context(), harbourView(4), harbourView(9))
	rig.Must(t, err)
	c.kiosk.Plays.Record(stats.Play{Picture: harbourView(1), Level: "easy", Won: true})
	for _, language := range settings.StaffLanguages {
		c.open("/more")
		c.click("[name=language][value=" + language + "]")
		for _, path := range []string{"/", "/picture?name=" + harbourView(1), "/look", "/settings", "/plays", "/more", "/status", "/screen", "/backup", "/fresh", "/deleted"} {
			c.open(path)
			expectEqual(t, "the language", evaluate(c.browser, chromedp.Evaluate[string]("document.documentElement.lang")), language)
			name, _, _ := strings.Cut(path[1:], "?")
			c.checkPhone(language + "-" + name)
		}
	}
}
