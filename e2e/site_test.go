package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestSiteGamesAreWon(t *testing.T) {
	t.Parallel()
	games := map[string]func(canvas){
		"slide": func(c canvas) {
			visitor := player.New(c.t, c, threeByThree, 0)
			visitor.Start()
			c.keep("dealt")
			visitor.Win(player.InTurn(player.Dragging(c), player.Tapping(c), player.Typing(c)))
		},
		"place": func(c canvas) {
			visitor := player.NewTiles(c.t, c, threeByThree, 0)
			visitor.Start()
			c.keep("dealt")
			if c.isTouch {
				visitor.CarryTwo(c.Hold)
			}
			visitor.Win(visitor.Dragging, visitor.Tapping)
		},
		"jigsaw": func(c canvas) {
			visitor := player.NewAssembler(c.t, c, threeByThree, 0)
			visitor.Start()
			c.keep("dealt")
			visitor.Win(visitor.Dragging) // a site's deal is random, and a tap would join two pieces that happen to lie together
		},
	}
	for game, win := range games {
		for device, use := range map[string]func(browser) canvas{"phone": onPhone, "desktop": onDesktop} {
			t.Run(game+"_"+device, func(t *testing.T) {
				t.Parallel()
				server, c := serveCard(t, game), use(openBrowser(t))
				c.do(chromedp.Navigate(server.url))
				win(c)
				c.keep("won")
			})
		}
	}
}

func TestSiteOnAPhone(t *testing.T) {
	t.Parallel()
	server := serveSite(t, map[string][]byte{
		"another.png": rig.PNG(t, image.NewGray(image.Rect(0, 0, 600, 600))), "港 1+2.png": rig.PNG(t, player.Card(threeByThree)),
		"captions.csv": []byte("file,title,description\nanother.png,灰色,\n港 1+2.png,港の朝,漁船が並ぶ静かな港。\n"),
	}, "--game", "slide", "--size", "3x3", "--level", "easy", "--languages", "ja,en", "--idle_seconds", "10")
	c := onPhone(openBrowser(t))

	t.Log("an address opens a picture's puzzle")
	c.do(chromedp.Navigate(server.url + "#picture=港%201+2.png"))
	visitor := player.New(t, c, threeByThree, 0)
	visitor.Resume()
	visitor.Step(player.Dragging(c))
	c.awaitNarration("港の朝")
	if sent := server.sent.Load(); sent > 5e6 {
		t.Errorf("a Japanese game took %d bytes", sent)
	}
	expectEqual(t, "the canvas's pixels", c.on("canvas", "return it.width + 'x' + it.height;"), "720x1480")
	c.keep("upright")

	t.Log("turning it keeps the game")
	before := visitor.View()
	c.do(chromedp.EmulateViewport(740, 360, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateLandscape))
	c.awaitTrue("the canvas to turn", `document.querySelector("canvas").width === 1480`)
	visitor.Resume()
	expectEqual(t, "the board", visitor.View().Board, before.Board)
	visitor.Step(player.Dragging(c))
	c.keep("turned")

	t.Log("a pinch does not zoom the page")
	c.gesture(finger{point{20, 340}, point{5, 355}}, finger{point{40, 320}, point{300, 20}})
	expectEqual(t, "the zoom", c.on("body", "return visualViewport.scale;"), "1")

	t.Log("a screen reader hears the board")
	c.on(".speech", "it.click();")
	c.awaitNarration("音声案内を始めます。")
}

func TestSiteDrawsNothingAtRest(t *testing.T) {
	t.Parallel()
	server, c := serveSite(t, nil), onDesktop(openBrowser(t))
	c.do(chromedp.Navigate(server.url))
	c.awaitNarration("Can you mend the picture?")
	c.keep("invitation")
	c.recordFrames()
	c.Key("esc")
	c.awaitTrue("frames of the gallery", "frameTimes.length > 0")
	rig.Await(t, "two seconds with no frame", func() error {
		c.recordFrames()
		time.Sleep(2 * time.Second)
		if frames := c.on("body", "return frameTimes.length;"); frames != "0" {
			return fmt.Errorf("there were %s", frames)
		}
		return nil
	})
	c.keep("gallery")
}

func TestSiteIsPlayedInAFrame(t *testing.T) {
	t.Parallel()
	server, c := serveCard(t, "slide"), onPhone(openBrowser(t))
	c.do(chromedp.Navigate(server.url + "../framed.html"))
	visitor := player.New(t, c, threeByThree, 0)
	visitor.Start()
	visitor.Step(player.Dragging(c))
	c.Drag(image.Pt(4, 900), image.Pt(4, 100))
	visitor.Resume()
	expectEqual(t, "how far the page has scrolled", c.on("body", "return scrollY;"), "0")
}

func TestSitePlaysARecording(t *testing.T) {
	t.Parallel()
	memo := filepath.Join(t.TempDir(), "memo.flac")
	rig.Run(t, "ffmpeg", "-loglevel", "error", "-f", "lavfi", "-i", "sine=d=1", memo)
	recording, err := os.ReadFile(memo)
	rig.Must(t, err)
	server := serveSite(t, map[string][]byte{"card.png": rig.PNG(t, player.Card(threeByThree)), "card.flac": recording}, "--game", "slide", "--size", "3x3", "--level", "easy")
	c := onDesktop(openBrowser(t))
	c.do(chromedp.Navigate(server.url))
	c.on("body", `window.heard = [];
		const { play } = HTMLMediaElement.prototype, { start } = AudioBufferSourceNode.prototype;
		HTMLMediaElement.prototype.play = function () { this.onended = () => heard.push("recording"); return play.call(this); };
		AudioBufferSourceNode.prototype.start = function () { heard.push("chime"); start.call(this); };`)
	visitor := player.New(t, c, threeByThree, 0)
	visitor.Start()
	visitor.Win(player.Typing(c))
	c.on(".speech", "it.click();")
	c.awaitTrue("a chime and the recording", `heard.includes("chime") && heard.includes("recording")`)
}

func TestSiteShowsThePicturesToABrowserThatCannotPlay(t *testing.T) {
	t.Parallel()
	server := serveSite(t, map[string][]byte{
		"card.png": rig.PNG(t, player.Card(threeByThree)), "captions.csv": []byte("file,title,credit,description\ncard.png,Nine colours,The kiosk,If a<b & c>d\n"),
	})
	b := openBrowser(t)
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: "delete HTMLCanvasElement.prototype.transferControlToOffscreen"})
	rig.Must(t, err)
	b.do(chromedp.Navigate(server.url))
	for _, words := range []string{"This browser cannot play", "Nine colours", "If a<b & c>d"} {
		b.await(words)
	}
	b.checkPage("pictures")
}

func TestSiteDemonstrationTakesPhotos(t *testing.T) {
	t.Parallel()
	server, c := serveSite(t, nil, "--demo", "--game", "slide", "--size", "3x3", "--level", "easy"), onDesktop(openBrowser(t))
	c.do(chromedp.Navigate(server.url))
	c.awaitNarration("Can you mend the picture?")
	c.enter("[name=screen]", "800 480 7")
	c.awaitTrue("a seven-inch screen", `document.querySelector("canvas").width === 800`)
	c.keep("seven-inches")

	photo, notes := filepath.Join(t.TempDir(), "card.png"), filepath.Join(t.TempDir(), "notes.jpg")
	rig.Must(t, os.WriteFile(photo, rig.PNG(t, player.Card(threeByThree)), 0o644))
	rig.Must(t, os.WriteFile(notes, []byte("no picture"), 0o644))
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=photos]"), []string{photo, notes}))
	c.await("Your photos: 1. This browser cannot read notes.jpg.")
	visitor := player.New(t, c, threeByThree, 0)
	visitor.AwaitInvitation()
	c.Tap(image.Pt(640, 790))
	visitor.Resume()
	visitor.Win(player.Dragging(c))
	c.do(phoneSize)
	c.checkPhone("phone")
}

func TestWebTriesASavedExhibit(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 0)
	c.kiosk.Put("card.png", rig.PNG(t, player.Card(threeByThree)))
	for key, value := range map[string]string{"game": "slide", "size": "3x3", "level": "easy"} {
		c.kiosk.Set(key, value)
	}
	c.kiosk.PrepareAll()
	saved := c.kiosk.Exhibits.List()[0].ID
	rig.Must(t, c.kiosk.Exhibits.StartFresh(t.Context()))

	screen := onDesktop(c.browser)
	c.open("/in/" + string(saved) + "/")
	c.click(`.not-on-show [href$="/try"]`)
	visitor := player.New(t, screen, threeByThree, 0)
	visitor.AwaitInvitation()
	screen.Key("ret")
	visitor.Resume()
	visitor.Win(player.Dragging(screen))
	expectEqual(t, "the canvas's pixels", c.on("canvas", "return it.width + 'x' + it.height;"), "800x480")
	c.checkPage("try")

	download := evaluate(c.browser, chromedp.Evaluate[string](
		`fetch(document.querySelector("[href$='site.zip']").href).then((answer) => answer.bytes()).then((bytes) => bytes.toBase64())`, chromedp.EvalAwaitPromise))
	data, err := base64.StdEncoding.DecodeString(download)
	rig.Must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	rig.Must(t, err)
	pictures, _ := fs.Glob(archive, "pictures/*.small.jpg")
	expectEqual(t, "the pictures in the download", len(pictures), 1)
	rig.Must(t, fstest.TestFS(archive, "index.html", "exhibit.json"))
}

// BenchmarkSiteDrag drags a piece of a 150-piece jigsaw to and fro, at 1920×1080.
func BenchmarkSiteDrag(b *testing.B) {
	server := serveSite(b, map[string][]byte{"card.png": rig.PNG(b, player.Card(threeByThree))}, "--game", "jigsaw", "--size", "150 pieces", "--level", "easy")
	c := onDesktop(openBrowser(b))
	c.do(chromedp.EmulateViewport(1920, 1080), chromedp.Navigate(server.url+"#picture=card.png"))
	c.on("body", `window.longestTask = 0;
		new PerformanceObserver((list) => (longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration)))).observe({ type: "longtask", buffered: true });`)
	c.awaitNarration("Card")
	time.Sleep(5 * time.Second) // for the cutting
	c.keep("dealt")
	from := []image.Point{{200, 300}}
	c.send("", input.DispatchMouseEventTypeMousePressed, from)
	c.recordFrames()
	for b.Loop() {
		for step := range 300 {
			c.send("", input.DispatchMouseEventTypeMouseMoved, []image.Point{from[0].Add(image.Pt(4*step, step))})
		}
	}
	c.keep("dragged")
	times := evaluate(c.browser, chromedp.Evaluate[[]float64]("frameTimes"))
	slices.Sort(times)
	b.ReportMetric(float64(len(times)), "frames")
	b.ReportMetric(times[len(times)/2], "ms-median")
	b.ReportMetric(times[len(times)*95/100], "ms-95%")
	b.ReportMetric(evaluate(c.browser, chromedp.Evaluate[float64]("longestTask")), "ms-page-blocked")
	b.ReportMetric(float64(server.sent.Load())/1e6, "MB")
}
