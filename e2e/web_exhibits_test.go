package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzlekiosk/internal/kiosktest/rig"
)

func exhibitCard(name, selector string) string {
	return fmt.Sprintf("[data-exhibit=%q] %s", name, selector)
}

func (c curator) restore(mode, archive string) {
	c.t.Helper()
	c.open("/backup")
	c.tap("[name=mode][value=" + mode + "]")
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{archive}))
	c.tap("#restore")
	if mode != "kiosk" {
		c.await("Check before visitors see it")
		c.click("#accept")
	}
}

func (c curator) save(write func(context.Context, io.Writer) error) (path string) {
	c.t.Helper()
	var archive bytes.Buffer
	rig.Must(c.t, write(c.t.Context(), &archive))
	path = filepath.Join(c.t.TempDir(), "backup.zip")
	rig.Must(c.t, os.WriteFile(path, archive.Bytes(), 0o644))
	return path
}

func TestWebImportsAreUndoneAndNothingIsLost(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 3)
	c.kiosk.Set("look.title", "Last year")
	lastYear := c.save(c.kiosk.Exhibit.Export)
	c.open("/backup")
	c.click("#fresh")
	c.await("none of your own")

	c.kiosk.Set("look.title", "Next year")
	c.restore("merge", lastYear)
	c.await("The changes are in the exhibit.")
	expectEqual(t, "the title", c.kiosk.Settings().Look.Title, "Next year")
	expectEqual(t, "the focus", evaluate(c.browser, chromedp.Evaluate[string]("document.activeElement.tagName")), "BODY")
	rig.Must(t, c.kiosk.Exhibit.SetHidden(t.Context(), true, harbourView(2))) // a colleague
	c.click(".notice button")
	c.await("none of your own")

	c.restore("new", lastYear)
	c.await("“Last year (2)” is not on show.")
	c.await("1 picture stays hidden")
	c.checkPage("imported")
	c.click(`nav [href$="/exhibits"]`)
	c.await("Next year, before Undo")
	c.checkPage("exhibits")
	c.click(exhibitCard("Last year", ".show"))
	c.await("“Last year” is on show. 1 picture stays hidden")

	whole := c.save(c.kiosk.Exhibits.Backup)
	c.restore("kiosk", whole)
	c.await("The kiosk is restored, with 4 exhibits.")
	c.open("/backup")
	c.checkPage("backup")
}

func TestWebTwoTabsWorkInTwoExhibits(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 3)
	c.kiosk.Set("look.title", "Harbour")
	c.open("/exhibits")
	c.click("#clock button")
	expectEqual(t, "whether the clock was set", len(c.kiosk.Asked) > 0, true)
	c.tap(exhibitCard("Harbour", "summary"))
	c.enter(exhibitCard("Harbour", ".copy [name=to]"), "Schools")
	c.click(exhibitCard("Harbour", ".copy button"))
	c.click(exhibitCard("Schools", ".open"))
	c.click("#picture-1")
	c.enter("[name=title]", "A busy bee")
	c.checkPage("not-on-show")

	other := c.secondTab()
	other.open("/picture?name=" + harbourView(1))
	expectEqual(t, "the other exhibit's field", other.value("[name=title]"), "Harbour view 1")
	other.enter("[name=title]", "Apis mellifera")

	// The two change places while both forms are open.
	rig.Must(t, errOf(c.kiosk.Exhibits.Show(t.Context(), c.kiosk.Exhibits.List()[1].ID)))
	other.click("#save")
	other.await("“Harbour” is not on show.")
	other.await("Apis mellifera")
	other.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{bundled(t, "mountains.jpg"), bundled(t, "map.jpg")}))
	other.await("4 of 4")
	c.toFront()
	c.click("#save")
	expectEqual(t, "the title on show", c.stored(harbourView(1)).Entry.Captions[""].Title, "A busy bee")
	expectEqual(t, "the count on show", len(c.kiosk.Names()), 3)

	c.click(`nav [href$="/exhibits"]`)
	c.tap(exhibitCard("Harbour", "summary"))
	c.enter(exhibitCard("Harbour", "[name=from]"), "2027-09-01")
	c.click(exhibitCard("Harbour", ".dates button"))
	c.await("until the kiosk knows the time")
	c.tap(exhibitCard("Harbour", "summary"))
	c.checkPage("more")
	c.click(exhibitCard("Harbour", ".delete"))
	c.await("in no other exhibit: Map.")
	c.checkPage("delete")
	c.click("#delete")
	c.await("“Harbour” is deleted.")
	other.toFront()
	other.click(`nav [href$="/settings"]`)
	other.await("no longer on the kiosk")
}

func errOf[T any](_ T, err error) error { return err }
