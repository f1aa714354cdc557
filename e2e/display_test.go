//go:build vm

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// The emulator's screens are always plugged in, so each connector's status is forced in the kernel.
func TestPiFindsItsDisplay(t *testing.T) {
	e := openExhibit(t)
	hardware := landscape
	hardware.SecondCard = true
	hardware.CommandLine = "video=Virtual-1:d video=Virtual-2:d"
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(hardware)
	switchDisplay := func(card int, state string) {
		t.Helper()
		e.Run(fmt.Sprintf("echo %s | tee /sys/class/drm/card*-Virtual-%d/status", state, card+1))
	}
	// The wait is long enough for an unfed watchdog to restart the kiosk.
	expectQuietLog := func() {
		t.Helper()
		before := e.log()
		e.Run("sleep 35")
		if said := strings.TrimPrefix(e.log(), before); strings.Count(said, "\n") > 1 {
			t.Errorf("with no display it said:\n%s", said)
		}
	}

	t.Log("no display at boot, and then one on the first of two cards")
	e.awaitLog("waiting for a display")
	expectQuietLog()
	switchDisplay(0, "on")
	visitor := e.visit(0)
	visitor.Step(e.fingers())

	t.Log("switched off while the kiosk is drawing, and on again")
	e.Key("esc")
	switchDisplay(0, "off")
	expectQuietLog()
	switchDisplay(0, "on")
	e.awaitStart(2)
	visitor = e.visit(0)
	visitor.Step(e.fingers())

	t.Log("moved to the other card in mid-game")
	switchDisplay(0, "off")
	switchDisplay(1, "on")
	e.LookAt(1)
	e.awaitStart(3)
	visitor.Step(e.fingers())
	e.expect(unit, "NRestarts=0")
}
