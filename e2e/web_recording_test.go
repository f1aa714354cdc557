package e2e

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"puzzlekiosk/internal/kiosktest/rig"
)

func TestWebTakesARecording(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 1), harbourView(1)
	memo := filepath.Join(t.TempDir(), "New Recording 3.m4a")
	rig.Run(t, "ffmpeg", "-loglevel", "error", "-f", "lavfi", "-i", "sine=d=1", memo)
	c.click("#picture-1")
	c.click("#add-recording")
	c.enter("[name=language]", "fr")
	c.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{memo}))
	c.click("#save")
	expectEqual(t, "the French recording", filepath.Base(c.stored(name).Entry.Recordings["fr"]), name+".fr.m4a")

	c.tap(".danger summary")
	c.checkPage("recordings")
	c.click(".danger button")
	expectEqual(t, "the recordings left", len(c.stored(name).Entry.Recordings), 0)
}
