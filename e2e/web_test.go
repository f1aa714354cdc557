package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/xvfb"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/staff/web"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/puzzle"
)

// A networked kiosk serves its page and its metrics on loopback.
type networked struct {
	*kiosk
	page string // its URL, under kioskName
}

func startNetworked(t *testing.T, data string) networked {
	t.Helper()
	config := filepath.Join(t.TempDir(), "kiosk.toml")
	rig.Must(t, os.WriteFile(config, []byte("idle_seconds = 3600\n[web]\nlisten = '127.0.0.1:0'\n[metrics]\nlisten = '127.0.0.1:0'\n"), 0o644))
	setPassword(t, data)
	k := startKiosk(t, xvfb.Start(t, image.Pt(800, 480)), "--config", config, "--data", data, "--window", "800x480", "--seed", "1")
	return networked{k, byName(k.pageURL())}
}

// awaitText waits for the card with pale text beside it, and returns the number of text pixels, which exceeds moreThan.
func (k networked) awaitText(size puzzle.Size, moreThan int) (ink int) {
	k.t.Helper()
	rig.Await(k.t, "the card and its words", func() error {
		shot := k.screen.Screenshot().(*image.RGBA)
		view, err := player.Read(shot, size)
		if err != nil {
			return err
		}
		ink = 0
		for y := range shot.Rect.Dy() {
			for x := view.Bounds.Max.X + 20; x < shot.Rect.Dx(); x++ {
				if c := shot.RGBAAt(x, y); min(c.R, c.G, c.B) > 110 {
					ink++
				}
			}
		}
		if ink <= moreThan {
			return fmt.Errorf("%d pixels of text", ink)
		}
		return nil
	})
	return ink
}

func (k networked) signIn(b browser) {
	k.t.Helper()
	b.do(chromedp.Navigate(k.page))
	b.checkPage("sign-in")
	b.follow(chromedp.SendKeys(chromedp.CSS("[name=password]"), webPassword+kb.Enter))
}

// A curator with only a phone puts a photograph on show, and a visitor plays it.
func TestWebFromPhoneToScreen(t *testing.T) {
	t.Parallel()
	size := threeByThree
	cameraRoll := t.TempDir()
	heic := filepath.Join(cameraRoll, "IMG_0042.heic")
	notes := filepath.Join(cameraRoll, "notes.jpg")
	rig.Must(t, os.WriteFile(filepath.Join(cameraRoll, "card.png"), rig.PNG(t, player.Card(size)), 0o644))
	rig.Run(t, "vips", "copy", filepath.Join(cameraRoll, "card.png"), heic)
	rig.Must(t, os.WriteFile(notes, []byte("not a picture"), 0o644))
	data := t.TempDir()
	k := startNetworked(t, data)
	b := openBrowser(t)
	k.awaitMetric("/healthz", "ok")

	k.signIn(b)
	b.await("visitors see the built-in pictures")
	b.checkPage("empty")
	b.click(`nav [href$="/settings"]`)
	for _, game := range []string{"jigsaw", "place"} {
		b.do(chromedp.Focus(chromedp.CSS("[name=game][value="+game+"]")), chromedp.KeyEvent(" "))
	}
	b.tap(`[name=size][value="3x3"]`)
	for _, level := range []string{"normal", "hard"} {
		b.do(chromedp.Focus(chromedp.CSS("[name=level][value="+level+"]")), chromedp.KeyEvent(" "))
	}
	b.click("#save")
	b.click(`nav [href$="/look"]`)
	b.enter(`[name="look.background"]`, "#202020")
	b.click("#save")
	rig.Await(t, "the new background", func() error {
		if c := k.screen.Screenshot().At(1, 1); c != (color.RGBA{0x20, 0x20, 0x20, 0xff}) {
			return fmt.Errorf("it is %v", c)
		}
		return nil
	})

	b.click(`nav a:first-child`)
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{heic, notes}))
	b.await("1 of 1 on show")
	b.await("1 was refused")
	b.checkPage("uploaded")
	k.awaitMetric("/metrics", "kiosk_pictures 1")
	uncaptioned := k.awaitText(size, 0)
	b.click("#uploads .added a")
	b.follow(chromedp.SendKeys(chromedp.CSS("[name=title]"), "Nine colours"+kb.Enter))
	b.await("Nine colours")
	t.Logf("ink: %d without the caption, %d with it", uncaptioned, k.awaitText(size, uncaptioned+50))
	rig.Keep(t, "captioned", k.screen.Screenshot())

	visitor := player.New(t, k.screen, size, 0)
	visitor.Start()
	moves := visitor.Win(player.Tapping(k.screen))
	k.awaitMetric("/metrics", `kiosk_plays_total{game="slide",level="easy",outcome="won"} 1`)
	rig.Await(t, "the play to be saved", func() error {
		if sheet := rig.Run(t, program(t), "stats", "--csv", "--config", os.DevNull, "--data", data); !strings.Contains(sheet, fmt.Sprintf(",IMG_0042.heic,slide,easy,3x3,en,%d,0,", moves)) {
			return errors.New(sheet)
		}
		return nil
	})
	b.click(`nav [href$="/more"]`)
	b.click(`[href$="/screen"]`)
	b.checkPage("screen")
	b.click(`nav [href$="/more"]`)
	b.click(`[href$="/report"]`)
	b.await("Nine colours")
}

// Every page of a kiosk that has been in use for a month.
func TestWebPages(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	folder := filepath.Join(data, "pictures")
	rig.Must(t, os.CopyFS(folder, os.DirFS(filepath.Join(rig.Root(t), "assets/pictures"))))
	for name, text := range map[string]string{
		"scan.jpg":     "not a picture",
		"exhibit.toml": "[look]\ntitle = 'The Living World'\n[hours]\nmonday = 'closed'\ntuesday = '10:00-17:00'",
		"captions.csv": "file,title,credit,crop,hidden,title_ja\nbee.jpg,Honey bee,John Severns,left,,ミツバチ\ncat.jpg,Kitten,Toyah,,,\n" +
			"earth.jpg,Blue Marble,NASA,,yes,\nmap.jpg,The world in 1689,G. van Schagen,whole,,\n",
	} {
		rig.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	db := stats.Open(data, slog.Default())
	for i := range 900 {
		play := stats.Play{Picture: []string{"bee.jpg", "cat.jpg", "map.jpg", "mountains.jpg"}[i%7%5%4], Game: "slide", Moves: 9, Won: i%11 > 2+2*(i%4%3)}
		if i > 20 {
			play.At = time.Now().AddDate(0, 0, -i*i%997%(17+i%14))
		}
		db.Record(play)
	}
	rig.Must(t, db.Close())
	k := startNetworked(t, data)
	b := openBrowser(t)
	k.awaitMetric("/metrics", "kiosk_pictures 5")

	k.signIn(b)
	for _, page := range []struct{ name, path, says string }{
		{"settings", "/settings", "Opening hours"}, {"report", "/report", "900"}, {"screen", "/screen", "Look again"}, {"backup", "/backup", "Restore"},
		{"missing", "/missing", "no such page"}, {"picture", "/picture?name=bee.jpg", "ミツバチ"}, {"pictures", "/", "5 of 7 on show"},
	} {
		b.do(chromedp.Navigate(k.page + page.path))
		b.await(page.says)
		b.checkPage(page.name)
	}

	// A keyboard stays on the picture that it is moving.
	b.follow(chromedp.Focus(chromedp.CSS("#later-1")), chromedp.KeyEvent(kb.Enter))
	b.await("is now number 2")
	if focus := evaluate(b, chromedp.Evaluate[string]("new Promise(requestAnimationFrame).then(() => document.activeElement.id)", chromedp.EvalAwaitPromise)); focus != "later-2" {
		t.Fatalf("the focus is on %q", focus)
	}
	b.follow(chromedp.KeyEvent(kb.Enter))
	b.await("“Honey bee” is now number 3")

	b.click("#picture-3")
	b.click("#delete")
	b.checkPage("deleted")
	b.click(".notice button")
	b.await("5 of 7 on show")

	b.do(chromedp.Navigate(k.page + "/"))
	evaluate(b, chromedp.Evaluate[bool](`(async () => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([await (await fetch("/screen.jpg")).blob()], "dropped.jpg"));
		return dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
	})()`, chromedp.EvalAwaitPromise))
	b.await("6 of 8 on show")

	var zipped bytes.Buffer
	archive := filepath.Join(t.TempDir(), "exhibit.zip")
	w := zip.NewWriter(&zipped)
	rig.Must(t, errors.Join(w.AddFS(os.DirFS(filepath.Join(rig.Root(t), "assets/pictures"))), w.Close()))
	rig.Must(t, os.WriteFile(archive, zipped.Bytes(), 0o644))
	b.do(chromedp.Navigate(k.page + "/backup"))
	b.do(chromedp.Click(chromedp.CSS("[value=replace]")), chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{archive}), chromedp.Click(chromedp.CSS("#restore")))
	b.await("Taken off show")
	b.click("#accept")
	b.await("The changes are in the exhibit.")
	k.awaitMetric("/metrics", "kiosk_pictures 5") // the one that was hidden stays so
}

// The link in the QR code signs a phone in, and the page works there without its script.
func TestWebInvitation(t *testing.T) {
	t.Parallel()
	kiosk := stafftest.New(t, "", staff.Options{})
	server := web.New(web.Options{Service: kiosk.Service, Log: slog.New(slog.DiscardHandler)})
	defer server.EndInvitation()
	link, _, err := server.Invite("127.0.0.1")
	rig.Must(t, err)

	b := openBrowser(t)
	b.do(chromedp.Navigate(byName(link)))
	b.checkPage("invitation")
	_, err = chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	rig.Must(t, err)
	b.click("button")
	b.await("min left")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{filepath.Join(rig.Root(t), "assets/pictures/cat.jpg")}))
	b.click(".drop button")
	b.await("1 of 1 on show")
	rig.Must(t, os.WriteFile(rig.Evidence(t, "no-script.png"), evaluate(b, chromedp.CaptureScreenshot()), 0o644))

	b.click(`nav [href$="/more"]`)
	b.click("#sign-out")
	b.do(chromedp.Navigate(byName(link)))
	b.await("has been used")
}
