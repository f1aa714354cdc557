package e2e

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzlekiosk/internal/kiosktest/rig"
)

// Each of these is a way in which a curator could lose what they have typed.

func TestWebSavesOnlyWhatWasChanged(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 5), harbourView(1)
	c.click("#picture-1")
	c.editSheet("Musée du Port, 1801", "Lent by a friend")
	c.enter("[name=title]", "Honey bee")
	c.enter("[name=place]", "3")
	c.click("#save")
	picture := c.stored(name).Entry
	expectEqual(t, "the title", picture.Captions[""].Title, "Honey bee")
	expectEqual(t, "the credit", picture.Captions[""].Credit, "Lent by a friend")
	expectEqual(t, "the place", c.stored(name).Place, 3)

	c.click("#picture-3")
	c.editSheet("Harbour view 1", "Their title")
	c.editSheet("Lent by a friend", "Their credit")
	c.enter("[name=title]", "My title")
	c.enter("[name=credit]", "My credit")
	c.click("#save")
	c.await("Their title")
	c.checkPage("clash")
	expectEqual(t, "the field", c.value("[name=title]"), "My title")
	c.await("changed 2 fields")
	c.tap("#save") // a second tap settles nothing
	c.open("/")
	c.click("#picture-3")
	c.click("#save") // nor does coming back
	expectEqual(t, "the title", c.stored(name).Entry.Captions[""].Title, "Their title")
	c.settle("title", "mine")
	c.settle("credit", "theirs")
	c.click("#save")
	picture = c.stored(name).Entry
	expectEqual(t, "the title", picture.Captions[""].Title, "My title")
	expectEqual(t, "the credit", picture.Captions[""].Credit, "Their credit")
}

func TestWebKeepsTextThatCouldNotBeSaved(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 2), harbourView(1)
	long := strings.Repeat("Twenty-one letters… ✓", 100)
	c.click("#picture-1")
	c.enter("[name=description]", long)
	c.await("2100 / 2000")
	c.click("#save")
	c.await("limit is 2000")
	c.checkPage("too-long")
	expectEqual(t, "the field", c.value("[name=description]"), long)

	c.enter("[name=description]", "Typed with care")
	c.kiosk.SetPassword(webPassword) // which signs everyone out
	c.click("#save")
	c.await("no longer signed in")
	c.checkPage("signed-out")
	c.givePassword()
	c.await("back in the form")
	c.checkPage("restored")
	expectEqual(t, "the field", c.value("[name=description]"), "Typed with care")

	// Someone who signs in by a new code arrives at the list.
	c.open("/")
	c.checkPage("drafts")
	c.click("#drafts a")
	c.tap("[name=hidden][value=true]")
	tickets, err := c.kiosk.Exhibit.Delete(t.Context(), name)
	rig.Must(t, err)
	c.click("#save")
	c.await("no longer in the exhibit")
	c.checkPage("gone")
	_, err = c.kiosk.Exhibit.Undelete(t.Context(), tickets...)
	rig.Must(t, err)
	c.click("#save")
	picture := c.stored(name).Entry
	expectEqual(t, "the description", picture.Captions[""].Description, "Typed with care")
	expectEqual(t, "whether it is hidden", picture.Hidden(), true)
	expectEqual(t, "the drafts", evaluate(c.browser, chromedp.Evaluate[int]("localStorage.length")), 0)

	c.click("#picture-1")
	c.enter("[name=title]", "A slip")
	c.enter("[name=title]", "Harbour view 1")
	expectEqual(t, "the drafts", evaluate(c.browser, chromedp.Evaluate[int]("localStorage.length")), 0)
	c.enter("[name=title]", "A slip")
	c.click("#cancel")
	c.click("#picture-1")
	expectEqual(t, "the field", c.value("[name=title]"), "Harbour view 1")
}

func TestWebCropByDragAndPinch(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 5), harbourView(1)
	c.click("#picture-1")
	c.tap("#drag")
	c.do(chromedp.WaitVisible(chromedp.CSS(".cropper-view-box .tiles")))
	middle := c.middle(".cropper-face")
	if stage := c.middle(".stage"); math.Hypot(middle.x-stage.x, middle.y-stage.y) > 2 {
		t.Fatalf("the centre crop opens at %v, and not %v", middle, stage)
	}
	c.gesture(finger{middle.plus(-20, 0), middle.plus(-40, 0)}, finger{middle.plus(20, 0), middle.plus(40, 0)})
	c.tap("[name=shape][value=any]")
	c.do(chromedp.WaitVisible(chromedp.CSS(".cropper-view-box .tiles")))
	corner := c.middle(".point-se")
	c.gesture(finger{corner, corner.plus(0, -60)})
	c.checkPhone("cropper")
	c.tap("[value=use]")
	c.do(chromedp.WaitVisible(chromedp.CSS(".numbers")))
	c.checkPage("part")
	c.click("#save")

	picture := c.stored(name).Entry
	shape := picture.Crop.Shape(picture.Size)
	zoomed, oblong := shape.X < picture.Size.Y*3/4, shape.Y < shape.X*9/10
	if !picture.Crop.IsRectangle() || !zoomed || !oblong {
		t.Errorf("the crop is %v, which is %v of %v", picture.Crop, shape, picture.Size)
	}

	c.click("#picture-5") // which is plain grey
	c.tap("[name=crop][value=whole]")
	c.await("nearly blank")
	c.checkPage("blank")
	c.click("#save")
	picture = c.stored(harbourView(5)).Entry
	expectEqual(t, "the crop", picture.Crop.String(), "whole")
}

func TestWebBackShowsWhatIsStored(t *testing.T) {
	t.Parallel()
	c := newCurator(t, 2)
	c.click("#picture-1")
	c.tap("[name=hidden][value=true]")
	c.click("#save")
	evaluate(c.browser, chromedp.Evaluate[bool]("history.back(), true"))
	rig.Await(t, "the form to know that the picture is hidden", func() error {
		if was, err := chromedp.Run(c.ctx, chromedp.Evaluate[string](`document.querySelector("[name='was.hidden']").value`)); was != "true" {
			return fmt.Errorf("it has %q (%w)", was, err)
		}
		return nil
	})
}

func TestWebTheCropperLeavesAPartAlone(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 1), harbourView(1)
	for _, crop := range []string{"50 40 30 40", "50 40 10 12", "2 1 3 60", "90 90 10 10"} {
		c.kiosk.Edit(name, "crop", crop)
		c.do(phoneSize)
		c.open("/picture?name=" + name)
		before := c.stored(name).Entry
		c.tap("#drag")
		c.do(chromedp.WaitVisible(chromedp.CSS(".cropper-view-box .tiles")))
		c.on(".cropper-view-box .tiles", "it.remove();")
		c.do(chromedp.EmulateViewport(740, 360, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.WaitVisible(chromedp.CSS(".cropper-view-box .tiles")))
		c.checkPhone("sideways " + crop)
		shown := c.on("#frame .tiles", `return it.getAttribute("viewBox");`)
		c.tap("[value=use]")
		c.click("#save")
		after, whole := c.stored(name).Entry, image.Rectangle{Max: before.Size}
		var want image.Rectangle
		_, err := fmt.Sscan(shown, &want.Min.X, &want.Min.Y, &want.Max.X, &want.Max.Y)
		rig.Must(t, err)
		want.Max = want.Max.Add(want.Min)
		if got := after.Crop.Part(whole, after.Crop.Shape(after.Size)); !got.In(want.Inset(-2)) || !want.In(got.Inset(-2)) {
			t.Errorf("%s became %v", crop, after.Crop)
		}
	}
}
