//go:build vm

package e2e

import (
	"image"
	"regexp"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestPiPlaysTheTileGame(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := newInstallation(t, landscape)
	e.install(deb)
	e.configureGame("place", 0)
	e.Run("systemctl restart " + unit)
	visitor := player.NewTiles(t, e, threeByThree, 0)
	visitor.Start()
	e.keep("dealt")

	t.Log("by touch")
	visitor.CarryTwo(func(from, to []image.Point) func() {
		lift := e.Hold(from, to)
		return func() {
			e.keep("two-fingers")
			lift()
		}
	})
	visitor.Win(visitor.Dragging, visitor.Tapping)
	e.keep("won-by-touch")

	t.Log("by bouncing buttons")
	visitor.Again(e.button)
	visitor.Step(visitor.Steering(e.button))
	e.keep("buttons")
	visitor.Win(visitor.Steering(e.button))
	e.keep("won-by-buttons")
	awaitWins(t, e.log, "place", threeByThree.Cells(), threeByThree.Cells())

	t.Log("by a joystick that is plugged in during a game")
	visitor.Again(e.button)
	device := e.PlugJoystick()
	pid := e.property(unit, "MainPID")
	rig.Await(t, "the kiosk to open "+device, func() error {
		_, err := e.Try("readlink /proc/" + pid + "/fd/* | grep -x " + device)
		return err
	})
	visitor.Step(visitor.Steering(e.Joystick))
	e.keep("joystick")
	e.expect(unit, "NRestarts=0")

	t.Log("a 4K screen is run at 1080p")
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(vpi.Hardware{Panel: image.Pt(3840, 2160)})
	visitor.Start() // first, as the graphics driver may load after the shell answers
	if mode := e.Run("head -qn1 /sys/class/drm/card*-*/modes"); mode != "3840x2160" {
		t.Fatalf("the screen prefers %q, so this would show nothing", mode)
	}
	e.keep("4k-dealt")
	if log := e.log(); !regexp.MustCompile(`msg=ready .*size=1920x1080`).MatchString(log) {
		t.Errorf("the log has no start at 1920x1080:\n%s", log)
	}
	if got := e.Screenshot().Bounds().Size(); got != image.Pt(1920, 1080) {
		t.Errorf("the screen runs at %v", got)
	}
	e.expect(unit, "NRestarts=0")
}
