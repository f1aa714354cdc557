//go:build vm

package e2e

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestPiRestartsAfterAnyCrash(t *testing.T) {
	plantBugs(t,
		bug{"internal/visit/label.go", "	return a.config.Translate(a.say, p.Captions", `p.Name == "screen.png"`},
		bug{"internal/picture/raster/view.go", "	size := v.Size", `picture.Bounds().Dx() == 303`})
	e := openExhibit(t)
	e.visit(0).Step(e.fingers())
	e.expect(unit, "RestartUSec=2s", "TimeoutAbortUSec=2s", "WatchdogUSec=30s")

	e.Run("kill -KILL " + e.property(unit, "MainPID"))
	e.awaitStart(2)
	t.Logf("the restart began %.1f s after SIGKILL", e.loggedAt("Starting puzzle")-e.loggedAt("status=9/KILL"))
	e.visit(0).Step(e.fingers())

	e.Run("kill -STOP " + e.property(unit, "MainPID"))
	e.awaitStart(3)
	t.Logf("after SIGSTOP, it began %.1f s after the watchdog", e.loggedAt("Starting puzzle")-e.loggedAt("Watchdog timeout"))
	e.visit(0).Step(e.fingers())

	t.Log("pictures that panic a screen and the painter are set aside")
	for name, side := range map[string]int{"screen.png": 300, "painter.png": 303} {
		card := player.Card(threeByThree).(*image.RGBA)
		e.Put(picturesPath+"/"+name, rig.PNG(t, card.SubImage(image.Rect(0, 0, side, side))))
	}
	e.Key("esc")
	e.Run("mv " + cardPath + " /root") // so that the invitation need not come round to them
	for _, name := range []string{"painter.png", "screen.png"} {
		e.awaitLog(`msg="picture left out" picture=` + name + ` reason="the kiosk crashed twice`)
	}
	t.Log(e.Run("journalctl --boot --output=short-monotonic --unit=" + unit + " | grep -E 'panic: |Starting |left out'"))
	e.Run("mv /root/card.png " + cardPath + " && sync")
	e.PowerOff()
	e.PowerOn(landscape)
	e.awaitLog("files=3 playable=1")
	e.visit(0).Step(e.fingers())
	e.expect(unit, "NRestarts=0")
}

// awaitStart waits for the kiosk's nth first frame since power-on.
func (e installation) awaitStart(n int) {
	e.t.Helper()
	rig.Await(e.t, fmt.Sprint("start number ", n), func() error {
		if got := strings.Count(e.log(), "msg=ready "); got != n {
			return fmt.Errorf("there have been %d", got)
		}
		return nil
	})
}

// A bug is a panic, on some condition, before a line of the program.
type bug struct{ file, line, condition string }

// plantBugs affects what the test builds from now on. The program itself has no test mode.
func plantBugs(t *testing.T, bugs ...bug) {
	t.Helper()
	dir, replace := t.TempDir(), map[string]string{}
	for i, b := range bugs {
		original, patched := filepath.Join(rig.Root(t), b.file), filepath.Join(dir, fmt.Sprint(i, ".go"))
		source, err := os.ReadFile(original)
		rig.Must(t, err)
		before, after, found := strings.Cut(string(source), b.line)
		if !found {
			t.Fatalf("%s has no line %q", b.file, b.line)
		}
		rig.Must(t, os.WriteFile(patched, fmt.Appendf(nil, "%sif %s { panic(%q) }\n%s%s", before, b.condition, b.file, b.line, after), 0o644))
		replace[original] = patched
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	rig.Must(t, err)
	rig.Must(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o644))
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -overlay="+filepath.Join(dir, "overlay.json"))
}
