//go:build vm

package e2e

import (
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
)

// From a bare card to a won game, with nobody logging in.
func TestPiBootsIntoThePuzzle(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := newInstallation(t, landscape)
	// Each kernel keeps a different amount for itself: trixie's leaves 403 MB.
	if megabytes := e.number("awk '/^MemTotal/ { print $2 / 1024 }' /proc/meminfo"); megabytes < 396 || megabytes > 426 {
		t.Errorf("the virtual Pi has %.0f MB, want about a Zero 2 W's 416", megabytes)
	}
	e.install(deb)
	e.expect(unit, "ActiveState=active")
	e.configure(0)

	e.PowerOff()
	e.PowerOn(vpi.Hardware{Panel: landscape.Panel, Offline: true})
	e.watchSplash()
	e.Connect()
	visitor := e.visit(0)
	e.keep("dealt")
	e.expect(getty, "ActiveState=inactive")
	if user := e.Run("ps -o user:32= -p " + e.property(unit, "MainPID")); user != "puzzle-kiosk" {
		t.Errorf("the kiosk runs as %q", user)
	}

	byTouch := visitor.Win(e.fingers())
	e.keep("won-by-touch")
	visitor.Again(e.buttons())
	byButtons := visitor.Win(e.buttons())
	e.keep("won-by-buttons")
	visitor.Again(e.buttons())
	visitor.Step(player.Typing(e))
	awaitWins(t, e.log, "slide", byTouch, byButtons)
	e.expect(unit, "NRestarts=0")

	e.configure(90)
	e.PowerOff()
	e.PowerOn(portrait)
	visitor = e.visit(90)
	if got := e.Screenshot().Bounds().Size(); got != portrait.Panel {
		t.Errorf("the screen runs at %v, want %v", got, portrait.Panel)
	}
	e.keep("rotated-dealt")
	rotated := visitor.Win(e.fingers())
	e.keep("rotated-won")
	awaitWins(t, e.log, "slide", rotated)
	e.expect(unit, "NRestarts=0")
}
