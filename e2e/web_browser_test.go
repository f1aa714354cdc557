package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"puzzlekiosk/internal/kiosktest/rig"
)

// A browser is Chromium, at a phone's size.
type browser struct {
	t   testing.TB
	ctx context.Context
}

// kioskName resolves to loopback. A browser treats 127.0.0.1 as secure, unlike a real kiosk's plain HTTP.
const kioskName = "kiosk.test"

func byName(link string) string { return strings.Replace(link, "127.0.0.1", kioskName, 1) }

var (
	phoneSize   = chromedp.EmulateViewport(360, 740, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)
	desktopSize = chromedp.EmulateViewport(1280, 800)
)

// openBrowser fails the test if a page throws an exception or breaks its content policy.
func openBrowser(t testing.TB) browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(rig.Patience),
		chromedp.Flag("host-resolver-rules", "MAP "+kioskName+" 127.0.0.1, MAP * ~NOTFOUND"))
	if path, err := exec.LookPath("chromium"); err == nil {
		options = append(options, chromedp.ExecPath(path))
	}
	ctx, stopProcess := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stopProcess)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	rig.Must(t, chromedp.Do(ctx, phoneSize)) // not under a timeout, which would end the browser with it
	messages := chromedp.Console(ctx)
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleException || strings.Contains(message.Text, "Content Security Policy") {
				t.Errorf("the browser says: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-watched
	})
	return browser{t, ctx}
}

func evaluate[T any](b browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, rig.Patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	rig.Must(b.t, err)
	return result
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	evaluate(b, chromedp.Steps(steps...))
}

// follow does something that leads to another page, and waits for that.
func (b browser) follow(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, rig.Patience)
	defer cancel()
	_, err := chromedp.RunResponse(ctx, steps...)
	rig.Must(b.t, err)
}

// click taps something that leads to another page.
func (b browser) click(selector string) {
	b.t.Helper()
	b.reveal(selector)
	b.follow(chromedp.Click(chromedp.CSS(selector)))
}

func (b browser) tap(selector string) {
	b.t.Helper()
	b.reveal(selector)
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// reveal scrolls only if something is out of view, or under a bar.
func (b browser) reveal(selector string) {
	b.t.Helper()
	b.do(chromedp.WaitVisible(chromedp.CSS(selector)))
	b.on(selector, `const { x, y, width, height } = it.getBoundingClientRect();
		if (!it.contains(document.elementFromPoint(x + width / 2, y + height / 2))) it.scrollIntoView({ block: "center" });`)
}

// on runs a script with an element as "it", and returns what that returns as text.
func (b browser) on(selector, script string) string {
	b.t.Helper()
	return evaluate(b, chromedp.Evaluate[string](fmt.Sprintf("String(((it) => { %s })(document.querySelector(%q)))", script, selector)))
}

// enter replaces a field's value, as pasting or picking would.
func (b browser) enter(selector, value string) {
	b.t.Helper()
	b.on(selector, fmt.Sprintf(`it.value = %q; for (const type of ["input", "change"]) it.dispatchEvent(new Event(type, { bubbles: true }));`, value))
}

func (b browser) value(selector string) string {
	b.t.Helper()
	return b.on(selector, "return it.value;")
}

type point struct{ x, y float64 }

func (p point) plus(x, y float64) point { return point{p.x + x, p.y + y} }

func (b browser) middle(selector string) (p point) {
	b.t.Helper()
	_, err := fmt.Sscan(b.on(selector, "const r = it.getBoundingClientRect(); return `${r.x + r.width / 2} ${r.y + r.height / 2}`;"), &p.x, &p.y)
	rig.Must(b.t, err)
	return p
}

type finger struct{ from, to point }

// gesture moves some fingers together.
func (b browser) gesture(fingers ...finger) {
	b.t.Helper()
	const steps = 8
	touch := func(kind input.DispatchTouchEventType, step float64, down []finger) {
		points := []*input.TouchPoint{}
		for i, f := range down {
			at := f.from.plus((f.to.x-f.from.x)*step/steps, (f.to.y-f.from.y)*step/steps)
			points = append(points, &input.TouchPoint{X: at.x, Y: at.y, ID: new(float64(i))})
		}
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		rig.Must(b.t, err)
	}
	touch(input.DispatchTouchEventTypeTouchStart, 0, fingers)
	for step := range steps {
		touch(input.DispatchTouchEventTypeTouchMove, float64(step+1), fingers)
	}
	touch(input.DispatchTouchEventTypeTouchEnd, steps, nil)
}

func (b browser) await(text string) {
	b.t.Helper()
	rig.Await(b.t, "the page to say "+text, func() error {
		if page, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText")); err != nil || !strings.Contains(page, text) {
			return fmt.Errorf("it says %q (%w)", page, err)
		}
		return nil
	})
}

func (b browser) awaitTrue(what, expression string) {
	b.t.Helper()
	rig.Await(b.t, what, func() error {
		if isTrue, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression)); !isTrue {
			return fmt.Errorf("%s is not true (%w)", expression, err)
		}
		return nil
	})
}

// flaws is a script that waits for a page's pictures, and lists its layout and accessibility faults.
const flaws = `(async () => {
	const flaws = [];
	await document.fonts.ready;
	for (const picture of document.images) {
		const farAway = picture.loading === "lazy" && Math.abs(picture.getBoundingClientRect().top) > innerHeight;
		if (farAway || !picture.checkVisibility()) continue;
		await picture.decode().catch(() => flaws.push("broken: " + picture.src));
	}
	if (document.documentElement.scrollWidth > document.documentElement.clientWidth) flaws.push("wider than the screen");
	for (const field of document.querySelectorAll("input:not([type=hidden]), select, textarea"))
		if (!field.labels.length && !field.ariaLabel) flaws.push("no label: " + field.name);
	for (const control of document.querySelectorAll("button, .button, .choice, nav a, summary")) {
		const { width, height } = control.getBoundingClientRect();
		if (width && Math.min(width, height) < 44) flaws.push("too small for a finger: " + control.innerText);
		if (control.scrollWidth > control.clientWidth + 1) flaws.push("its words do not fit: " + control.innerText);
	}
	if (document.body.innerText.includes("%!")) flaws.push("a phrase was given the wrong arguments");
	return flaws;
})()`

// checkPage checks the page at both sizes, and keeps a picture of all of it at each.
func (b browser) checkPage(name string) {
	b.t.Helper()
	b.do(desktopSize)
	b.check(name+"-desktop", chromedp.FullScreenshot(100))
	b.do(phoneSize)
	b.check(name+"-phone", chromedp.FullScreenshot(100))
}

// checkPhone checks the page as it is, and keeps a picture of what is in view.
func (b browser) checkPhone(name string) {
	b.t.Helper()
	b.check(name, chromedp.CaptureScreenshot())
}

func (b browser) check(name string, screenshot chromedp.Action[[]byte]) {
	b.t.Helper()
	for _, flaw := range evaluate(b, chromedp.Evaluate[[]string](flaws, chromedp.EvalAwaitPromise)) {
		b.t.Errorf("%s: %s", name, flaw)
	}
	rig.Must(b.t, os.WriteFile(rig.Evidence(b.t, name+".png"), evaluate(b, screenshot), 0o644))
}
