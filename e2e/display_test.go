//go:build vm

package e2e

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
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
		said := strings.TrimPrefix(e.log(), before)
		untimed := regexp.MustCompile(`time=\S+`).ReplaceAllString(said, "")
		lines := slices.Sorted(strings.SplitSeq(untimed, "\n"))
		if len(slices.Compact(lines)) < len(lines) {
			t.Errorf("with no display it repeated itself:\n%s", said)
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

func TestPiChoosesItsScreen(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	hardware := landscape
	hardware.SecondSocket = true
	hardware.CommandLine = "video=Virtual-2:640x480e"
	e := newInstallation(t, hardware)
	e.Run("mkdir -p " + picturesPath + " " + path.Dir(settingsPath))
	e.configure(0)
	e.install(deb)
	starts := 0
	expectStart := func(want ...string) (ready string) {
		t.Helper()
		starts++
		e.awaitStart(starts)
		log := e.log()
		ready = log[strings.LastIndex(log, "msg=ready "):]
		t.Log(ready)
		e.expectOutput("the log", ready, want...)
		return ready
	}
	expectStart("size=800x480", "connector=Virtual-1", `gpu="llvmpipe`)

	if *suite == "bookworm" { // this way of replacing an EDID is its kernel's
		t.Log("an EDID that comes late is read, and an aspect ratio in it is not taken for a size")
		const override = "cat /tmp/edid | tee /sys/kernel/debug/dri/[0-9]/Virtual-1/edid_override >/dev/null"
		e.Put("/tmp/edid", edidOfSize(16, 9))
		e.Run(override)
		expectStart("inches=0 ")
		e.Put("/tmp/edid", edidOfSize(95, 54))
		e.Run(override)
		expectStart("inches=43 ")
	}

	t.Log("the card's other screen is used when it is named, at the size that video= gives it")
	e.Run(`sed -i '1i connector = "virtual-2"' ` + settingsPath + "; systemctl restart " + unit)
	if strings.Contains(expectStart("size=640x480", "connector=Virtual-2"), "inches=43 ") {
		t.Error("it has the first screen's inches")
	}
	e.LookAt(1)
	player.New(t, e, threeByThree, 0).AwaitInvitation()
	e.expectOutput("doctor", e.Run("kiosk doctor"), "on Virtual-2; also connected: Virtual-1")
}

// edidOfSize returns the least EDID that the kernel takes, for a screen of so many centimetres.
func edidOfSize(width, height byte) []byte {
	edid := make([]byte, 128)
	copy(edid, "\x00\xff\xff\xff\xff\xff\xff\x00")
	edid[18], edid[19] = 1, 3 // the version
	edid[21], edid[22] = width, height
	for _, b := range edid[:127] {
		edid[127] -= b // the checksum
	}
	return edid
}
