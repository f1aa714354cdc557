package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestWebLosesNoRecording(t *testing.T) {
	t.Parallel()
	c, name := newCurator(t, 1), harbourView(1)
	recordings := func() exhibit.Recordings { return c.stored(name).Entry.Recordings }
	send := func(file string) {
		t.Helper()
		memo := filepath.Join(t.TempDir(), file)
		rig.Run(t, "ffmpeg", "-loglevel", "error", "-f", "lavfi", "-i", "sine=d=1", memo)
		c.chooseFile("file", memo)
		c.click("#save")
		c.await("The recording is saved.")
	}
	c.click("#picture-1")
	c.click("#add-recording")
	send("New Recording 3.m4a")
	send("second.wav")
	expectEqual(t, "the recordings", len(recordings()), 2)
	rig.Await(t, "a recording to be playable", func() error {
		if length := c.on("audio[src*='language=ja']", "return it.duration;"); length != "1" {
			return fmt.Errorf("it lasts %s", length)
		}
		return nil
	})
	c.checkPage("recordings")

	c.enter("select[name=language]", "en")
	send("third.wav")
	expectEqual(t, "the English one", filepath.Base(recordings()["en"]), name+".en.wav")
	c.open("/deleted")
	c.checkPage("replaced")
	c.click(".rows button")
	expectEqual(t, "the English one", filepath.Base(recordings()["en"]), name+".en.m4a")
	c.await(name + ".en.wav")

	c.open("/picture/recordings?name=" + name)
	c.click("button.wrong")
	expectEqual(t, "the recordings left", len(recordings()), 1)
	expectEqual(t, "those in the trash", len(c.kiosk.Exhibit.Trash().Pictures), 2)
}
