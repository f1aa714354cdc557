package e2e

import (
	"math"
	"testing"
)

func TestWebMarksADetailByTouch(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 2), harbourView(1)
	c.click("#picture-1")
	c.click("#add-detail")
	c.enter("[name=x]", "10")
	c.tap("#spot") // in its middle
	c.enter("[name=title]", "A ship")
	c.checkPage("new-detail")
	c.click("#save")
	details := c.stored(name).Entry.Details
	if len(details) != 1 || math.Abs(float64(details[0].X)-50) > 1 || details[0].Captions[""].Title != "A ship" {
		t.Fatalf("the details are %+v", details)
	}

	c.checkPage("details")
	c.click("#details a")
	c.tap(".danger summary")
	c.checkPage("detail")
	c.click("#delete")
	expectEqual(t, "the details left", len(c.stored(name).Entry.Details), 0)
}
