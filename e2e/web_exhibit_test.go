package e2e

import (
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
	hasInk := func(rgba string) string {
		return `new Uint32Array(document.querySelector(".preview canvas").getContext("2d").getImageData(0, 0, 800, 480).data.buffer)
			.includes(new Uint32Array(Uint8Array.of(` + rgba + `).buffer)[0])`
	}
	c.click(`nav [href$="/look"]`)
	c.enter(`[name="look.title"]`, "The Living World")
	c.tap(".panel summary")
	c.enter(`[name="look.title_ja"]`, "生きている世界")
	c.enter(`[name="look.background"]`, "#f4efe4")
	c.awaitTrue("the preview to have that ground", hasInk("244,239,228,255"))
	c.tap(`[name="look.title_ja"]`)
	c.checkPhone("preview")
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=logo]"), []string{logoFile("crest.png", color.NRGBA{0x80, 0x20, 0x20, 0xff})}))
	c.awaitTrue("the preview to have a logo that is not saved yet", hasInk("128,32,32,255"))
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=font]"), []string{bundled(t, "cat.jpg")}))
	c.click("#save")
	c.await("Not all of it was saved")
	c.checkPage("not-a-font")
	look := c.kiosk.Settings().Look
	expectEqual(t, "the Japanese title", look.TitleIn("ja"), "生きている世界")
	expectEqual(t, "the font", look.Font, settings.Serif)

	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=logo]"), []string{logoFile("new crest.png", color.NRGBA{0, 90, 200, 0xff})}))
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=font]"), []string{filepath.Join(rig.Root(t), "assets/fonts/NotoSans-Bold.ttf")}))
	c.click("#save")
	c.await("Saved, and in use")
	c.awaitTrue("the preview to have the logo", hasInk("0,90,200,255"))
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
	c.click(`nav [href$="/settings"]`)
	c.tap("[name=game][value=slide]")
	c.tap("[name=game][value=jigsaw]")
	c.tap("[name=game][value=place]")
	c.tap("[name=languages][value=ar]")
	c.enter(`[name="first.languages"]`, "de")
	c.enter(`[name="hours.monday"]`, "hours")
	c.enter(`[name="hours.monday.opens"]`, "13:00")
	c.tap("#copy-hours")
	c.enter(`[name="hours.tuesday"]`, "break")
	for field, at := range map[string]string{"closes": "15:00", "reopens": "18:00", "recloses": "21:00"} {
		c.enter(`[name="hours.tuesday.`+field+`"]`, at)
	}
	c.enter(`[name="exception.date"]`, "2027-12-25")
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
	c.settle("languages", "mine")
	c.click("#save")
	c.await("not all of it is in use")
	c.checkPhone("no-clock")
	now := c.kiosk.Settings()
	expectEqual(t, "the games", now.Text("game"), "place")
	expectEqual(t, "the languages", now.Text("languages"), "de, en, ja, zh, es, fr")
	expectEqual(t, "what the machine was asked", c.kiosk.Asked[0], "America/Argentina/La_Rioja")
	expectEqual(t, "Tuesday", now.Text("hours.tuesday"), "13:00-15:00, 18:00-21:00")
	expectEqual(t, "Christmas", now.Text("hours.2027-12-25"), "closed")
	expectEqual(t, "Sunday", now.Text("hours.sunday"), "13:00-17:00")
	expectEqual(t, "whether the levels were saved", now.IsSet("level"), false)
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
	_, err = c.kiosk.Exhibits.Copy(t.Context(), c.kiosk.Exhibits.List()[0].ID, "Schools")
	rig.Must(t, err)
	c.kiosk.Plays.Record(stats.Play{Picture: harbourView(1), Game: "slide", Moves: 9, Won: true})
	for _, language := range settings.StaffLanguages {
		c.open("/more")
		c.click("[name=language][value=" + language + "]")
		for _, path := range []string{"/", "/picture?name=" + harbourView(1), "/look", "/settings", "/report", "/more", "/status", "/screen", "/try", "/backup", "/exhibits", "/exhibits/delete?name=Schools", "/deleted"} {
			c.open(path)
			expectEqual(t, "the language", evaluate(c.browser, chromedp.Evaluate[string]("document.documentElement.lang")), language)
			name, _, _ := strings.Cut(strings.ReplaceAll(path[1:], "/", "-"), "?")
			c.checkPhone(language + "-" + name)
		}
	}
}
