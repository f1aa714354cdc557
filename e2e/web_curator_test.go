package e2e

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/staff/web"
)

// A curator has a phone that is signed in to a kiosk with no screen.
type curator struct {
	browser
	kiosk *stafftest.Kiosk
	site  string
}

// newCurator fills the exhibit with so many pictures. The first few are photographs.
func newCurator(t *testing.T, pictures int) curator {
	t.Helper()
	kiosk := stafftest.New(t, "", staff.Options{})
	kiosk.SetPassword(webPassword)
	if pictures > 0 {
		kiosk.Fill(pictures)
	}
	for i, name := range []string{"bee.jpg", "cat.jpg", "mountains.jpg", "map.jpg"}[:min(4, pictures)] {
		photo, err := os.ReadFile(bundled(t, name))
		rig.Must(t, err)
		kiosk.Put(harbourView(i+1), photo)
	}
	kiosk.PrepareAll()
	server := web.New(web.Options{
		Service: kiosk.Service, Log: slog.New(slog.DiscardHandler), Version: "0.1.0",
		Screenshot: func(context.Context) (image.Image, error) { return nil, errors.New("the staff screen is open") },
	})
	t.Cleanup(server.EndInvitation)
	link, _, err := server.Invite("127.0.0.1")
	rig.Must(t, err)
	site, _, _ := strings.Cut(byName(link), "/invitation")
	c := curator{openBrowser(t), kiosk, site}
	c.open("/")
	c.givePassword()
	return c
}

func bundled(t *testing.T, name string) string {
	return filepath.Join(rig.Root(t), "assets/pictures", name)
}

func harbourView(n int) string { return fmt.Sprintf("harbour-view-%05d.jpg", n) }

func (c curator) open(path string) {
	c.t.Helper()
	c.do(chromedp.Navigate(c.site + path))
}

func (c curator) givePassword() {
	c.t.Helper()
	c.follow(chromedp.SendKeys(chromedp.CSS("[name=password]"), webPassword+kb.Enter))
}

// stored returns a picture as the kiosk has it.
func (c curator) stored(name string) staff.Match {
	c.t.Helper()
	matches := c.kiosk.Exhibit.Search(staff.Query{Text: name}).Matches
	if len(matches) != 1 {
		c.t.Fatalf("%d pictures are called %s", len(matches), name)
	}
	return matches[0]
}

// editSheet replaces some text in captions.csv, as someone with a spreadsheet would.
func (c curator) editSheet(from, to string) {
	c.t.Helper()
	sheet, err := os.ReadFile(filepath.Join(c.kiosk.PicturesDir, "captions.csv"))
	rig.Must(c.t, err)
	if !strings.Contains(string(sheet), from) {
		c.t.Fatalf("no %q in the sheet", from)
	}
	c.kiosk.Put("captions.csv", []byte(strings.Replace(string(sheet), from, to, 1)))
	c.kiosk.Refresh()
}

func expectEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// secondTab is in the same browser, and so is signed in too.
func (c curator) secondTab() curator {
	c.t.Helper()
	ctx, closeTab := chromedp.NewContext(c.ctx)
	c.t.Cleanup(closeTab)
	rig.Must(c.t, chromedp.Do(ctx, phoneSize))
	c.ctx = ctx
	return c
}

// toFront is needed before a tab is used again, since one at the back draws nothing.
func (c curator) toFront() {
	c.t.Helper()
	_, err := chromedp.Call(c.ctx, page.BringToFront, struct{}{})
	rig.Must(c.t, err)
}

// settle settles a clash.
func (c curator) settle(field, whose string) {
	c.t.Helper()
	c.tap(fmt.Sprintf(`[name="choose.%s"][value=%s]`, field, whose))
}

func (c curator) chooseFile(input, path string) {
	c.t.Helper()
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name="+input+"]"), []string{path}))
}
