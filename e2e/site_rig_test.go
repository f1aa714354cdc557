package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
)

// A canvas is a player.Console for the game in a browser. Its points are the device's pixels.
type canvas struct {
	browser
	ratio   float64
	isTouch bool
}

func onPhone(b browser) canvas { return canvas{b, 2, true} }

func onDesktop(b browser) canvas {
	b.do(desktopSize)
	return canvas{b, 1, false}
}

func (c canvas) Screenshot() image.Image {
	c.t.Helper()
	shot, err := png.Decode(bytes.NewReader(evaluate(c.browser, chromedp.CaptureScreenshot())))
	rig.Must(c.t, err)
	return shot
}

func (c canvas) keep(name string) { rig.Keep(c.t, name, c.Screenshot()) }

func (c canvas) Tap(at image.Point) { c.Hold([]image.Point{at}, []image.Point{at})() }

func (c canvas) Drag(from, to image.Point) { c.Hold([]image.Point{from}, []image.Point{to})() }

// Hold drags some fingers together, or the mouse, and keeps them down.
func (c canvas) Hold(from, to []image.Point) (lift func()) {
	const steps = 4
	c.send(input.DispatchTouchEventTypeTouchStart, input.DispatchMouseEventTypeMousePressed, from)
	for step := 1; step <= steps && from[0] != to[0]; step++ {
		var at []image.Point
		for i := range from {
			at = append(at, from[i].Add(to[i].Sub(from[i]).Mul(step).Div(steps)))
		}
		c.send(input.DispatchTouchEventTypeTouchMove, input.DispatchMouseEventTypeMouseMoved, at)
	}
	return func() { c.send(input.DispatchTouchEventTypeTouchEnd, input.DispatchMouseEventTypeMouseReleased, to) }
}

func (c canvas) send(touch input.DispatchTouchEventType, mouse input.DispatchMouseEventType, at []image.Point) {
	c.t.Helper()
	var points []*input.TouchPoint
	for i, p := range at {
		points = append(points, &input.TouchPoint{X: float64(p.X) / c.ratio, Y: float64(p.Y) / c.ratio, ID: new(float64(i))})
	}
	var err error
	if c.isTouch {
		_, err = chromedp.Call(c.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: touch, TouchPoints: points})
	} else {
		_, err = chromedp.Call(c.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: mouse, X: points[0].X, Y: points[0].Y, Button: input.MouseButtonLeft})
	}
	rig.Must(c.t, err)
}

func (c canvas) Key(name string) {
	c.t.Helper()
	keys := map[string]string{"up": kb.ArrowUp, "down": kb.ArrowDown, "left": kb.ArrowLeft, "right": kb.ArrowRight, "ret": kb.Enter, "esc": kb.Escape}
	c.do(chromedp.KeyEvent(cmp.Or(keys[name], name)))
}

// awaitNarration waits for the live region to have some words.
func (c canvas) awaitNarration(words string) {
	c.t.Helper()
	c.awaitTrue("the narration to say "+words, fmt.Sprintf(`!!document.querySelector("[aria-live]")?.textContent.includes(%q)`, words))
}

// A webServer has a site in a subfolder, and compresses nothing.
type webServer struct {
	url string
	// sent counts the bytes of the files that have been asked for.
	sent *atomic.Int64
}

// probe goes before the worker's script. It posts the milliseconds of script that each frame took, with the events before it.
const probe = `{
	const channel = new BroadcastChannel("frames"), ask = requestAnimationFrame;
	let spent = 0, began;
	addEventListener("message", () => (began = performance.now()));
	setTimeout(() => addEventListener("message", () => (spent += performance.now() - began)));
	self.requestAnimationFrame = (draw) => ask(() => {
		const began = performance.now();
		draw();
		channel.postMessage(spent + performance.now() - began);
		spent = 0;
	});
}
`

// serveSite writes a site of some files with kiosk site.
func serveSite(t testing.TB, files map[string][]byte, flags ...string) webServer {
	t.Helper()
	pictures, out := t.TempDir(), t.TempDir()
	for name, data := range files {
		rig.Must(t, os.WriteFile(filepath.Join(pictures, name), data, 0o644))
	}
	command{Args: append([]string{"site", filepath.Join(out, "play"), "--config", os.DevNull, "--data", t.TempDir(), "--pictures", pictures}, flags...)}.run(t)
	workers, _ := filepath.Glob(filepath.Join(out, "play/*/worker.js"))
	worker, err := os.ReadFile(workers[0])
	rig.Must(t, err)
	rig.Must(t, os.WriteFile(workers[0], append([]byte(probe), worker...), 0o644))
	const framed = `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0; height: 300vh">
		<iframe src="play/" style="width: 100vw; height: 100vh; border: 0"></iframe>`
	rig.Must(t, os.WriteFile(filepath.Join(out, "framed.html"), []byte(framed), 0o644))

	sent := &atomic.Int64{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		info, err := os.Stat(filepath.Join(out, r.URL.Path))
		if err == nil {
			sent.Add(info.Size())
		}
		if err != nil && r.URL.Path != "/favicon.ico" || r.Method != http.MethodGet {
			t.Errorf("the browser asked: %s %s", r.Method, r.URL)
		}
		http.FileServer(http.Dir(out)).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return webServer{byName(server.URL) + "/play/", sent}
}

func serveCard(t testing.TB, game string, flags ...string) webServer {
	t.Helper()
	files := map[string][]byte{"card.png": rig.PNG(t, player.Card(threeByThree))}
	return serveSite(t, files, append([]string{"--game", game, "--size", "3x3", "--level", "easy"}, flags...)...)
}

// recordFrames has the page keep what the probe posts, in frameTimes.
func (c canvas) recordFrames() {
	c.on("body", `window.frameTimes = []; window.channel ??= new BroadcastChannel("frames"); channel.onmessage = ({ data }) => frameTimes.push(data);`)
}
