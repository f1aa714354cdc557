package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzlekiosk/e2e/rig"
)

// A browser is Chromium, at a phone's size.
type browser struct {
	t   *testing.T
	ctx context.Context
}

// kioskName resolves to loopback. A browser treats 127.0.0.1 as secure, unlike a real kiosk's plain HTTP.
const kioskName = "kiosk.test"

func byName(link string) string { return strings.Replace(link, "127.0.0.1", kioskName, 1) }

var (
	phoneSize   = chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)
	desktopSize = chromedp.EmulateViewport(1280, 800)
)

// openBrowser fails the test if a page throws an exception or breaks its content policy.
func openBrowser(t *testing.T) browser {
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

func (b browser) click(selector string) {
	b.t.Helper()
	b.follow(chromedp.Click(chromedp.CSS(selector)))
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

// flaws is a script that waits for a page's pictures, and lists its layout and accessibility faults.
const flaws = `(async () => {
	const flaws = [];
	await document.fonts.ready;
	for (const picture of document.images) {
		picture.loading = "eager";
		await picture.decode().catch(() => flaws.push("broken: " + picture.src));
	}
	if (document.documentElement.scrollWidth > document.documentElement.clientWidth) flaws.push("wider than the screen");
	for (const field of document.querySelectorAll("input:not([type=hidden]), select, textarea"))
		if (!field.labels.length) flaws.push("no label: " + field.name);
	for (const control of document.querySelectorAll("button, .button, .choice, nav a, summary")) {
		const { width, height } = control.getBoundingClientRect();
		if (width && Math.min(width, height) < 44) flaws.push("too small for a finger: " + control.innerText);
	}
	return flaws;
})()`

// checkPage checks the page at both sizes, and keeps a picture of each.
func (b browser) checkPage(name string) {
	b.t.Helper()
	for i, size := range []chromedp.Action[chromedp.Void]{desktopSize, phoneSize} {
		name := name + [...]string{"-desktop", "-phone"}[i]
		b.do(size)
		for _, flaw := range evaluate(b, chromedp.Evaluate[[]string](flaws, chromedp.EvalAwaitPromise)) {
			b.t.Errorf("%s: %s", name, flaw)
		}
		rig.Must(b.t, os.WriteFile(rig.Evidence(b.t, name+".png"), evaluate(b, chromedp.FullScreenshot(100)), 0o644))
	}
}
