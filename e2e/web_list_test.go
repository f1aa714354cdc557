package e2e

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/staff/stafftest"
)

func TestWebListOf300(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 300)
	c.await("300 of 300 on show")

	// Each way back leads to the same card, at the same height.
	c.click("[rel=next]")
	c.click("[rel=next]")
	c.reveal("#picture-150")
	height := c.middle("#picture-150").y
	for _, taps := range [][]string{{"#picture-150", "#cancel"}, {"#picture-150", "#save"}, {"#hide-150"}, {"#picture-150", "#delete"}} {
		for _, selector := range taps {
			c.click(selector)
		}
		rig.Await(t, fmt.Sprint("the list to be where it was, after ", taps), func() error {
			if now := c.middle("#picture-150").y; math.Abs(now-height) > 2 {
				return fmt.Errorf("the card is at %v, and was at %v", now, height)
			}
			return nil
		})
	}
	c.checkPhone("deleted")

	c.follow(chromedp.SendKeys(chromedp.CSS("[name=search]"), "MUSEE 1807"+kb.Enter))
	c.await("2 of 299 match")
	c.tap("[form=several]")
	c.tap("#all")
	c.checkPhone("ticked")
	c.click("#several [value=hide]")
	c.await("2 pictures are hidden")
	c.open("/?filter=hidden")
	c.await("2 of 299 match")
	c.tap("[form=several]")
	c.tap("#all")
	c.click("#several [value=delete]")
	c.await("No picture matches")

	c.click(`[href$="/deleted"]`)
	c.await("3 files")
	c.checkPage("recently-deleted")
	c.click(".rows li:last-child button")
	c.await("“Harbour view 150” is back")
	picture := c.stored(harbourView(150)).Entry
	expectEqual(t, "its Japanese title", picture.Captions["ja"].Title, "港の眺め 150")
	c.tap(".danger summary")
	c.click("#empty")
	c.await("It is empty")
	expectEqual(t, "the count", len(c.kiosk.Exhibit.Pictures()), 298)
}

func TestWebDoubleTaps(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 5)
	// The first tap has reached the kiosk, but its answer has not been shown.
	doubleTap := func(selector, says string) {
		t.Helper()
		evaluate(c.browser, chromedp.Evaluate[bool](fmt.Sprintf(`(async () => {
			const button = document.querySelector(%q);
			const address = button.hasAttribute("formaction") ? button.formAction : button.form.action;
			return (await fetch(address, { method: "POST", body: new URLSearchParams(new FormData(button.form, button)) })).ok;
		})()`, selector), chromedp.EvalAwaitPromise))
		c.click(selector)
		c.await(says)
	}
	doubleTap("#later-1", "is now number 2 of 5")
	c.click("#picture-2")
	doubleTap("#delete", "is deleted")
	doubleTap(".notice button", "is back")
	expectEqual(t, "the place", c.stored(harbourView(1)).Place, 2)
}

func TestWebUploads(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 1)
	notes := filepath.Join(t.TempDir(), "notes.jpg")
	rig.Must(t, os.WriteFile(notes, []byte("not a picture"), 0o644))
	block := func(pattern string) {
		_, err := chromedp.Call(c.ctx, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{{URLPattern: c.site + pattern, Block: true}}})
		rig.Must(t, err)
	}

	block("/in/*/pictures")
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{bundled(t, "cat.jpg"), bundled(t, "bee.jpg"), notes, bundled(t, "earth.jpg")}))
	c.await("The connection was lost")
	c.await("4 have not been sent")
	c.checkPage("lost")
	block("/nothing")
	c.tap("#retry")
	c.await("3 of 3 on show")
	c.await("Already here, as " + harbourView(1))
	c.checkPage("results")
	c.tap("[data-again]")
	c.await("4 of 4 on show")

	c.click(`nav [href$="/settings"]`)
	c.click(`nav a:first-child`)
	c.await("3 of 4 added")
	c.await("notes.jpg")
	c.click("#uploads form button:last-child")
	expectEqual(t, "the results", evaluate(c.browser, chromedp.Evaluate[string]("uploads.innerText")), "")
}

func TestWebFollowsPreparing(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 1)
	for i := range 3 {
		c.kiosk.Put(fmt.Sprint(i, ".jpg"), stafftest.JPEG(600+i, 600))
	}
	c.kiosk.Refresh()
	c.open("/")
	c.await("Preparing pictures: 1 of 3.")
	c.checkPhone("preparing")
	c.kiosk.PrepareAll()
	c.await("4 of 4 on show")
}
