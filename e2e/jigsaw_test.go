//go:build vm

package e2e

import (
	"encoding/json"
	"image"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestPiPlaysTheJigsawAndARace(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := newInstallation(t, vpi.Hardware{Panel: racePanel})
	e.install(deb)
	e.configureGame("jigsaw", 0)
	e.Run("systemctl restart " + unit)
	visitor := player.NewAssembler(t, e, threeByThree, 0)
	visitor.Start()
	e.keep("dealt")

	t.Log("by touch, with two fingers joining two pieces")
	visitor.JoinTwo(func(from, to []image.Point) func() {
		lift := e.Hold(from, to)
		return func() {
			e.keep("two-fingers")
			lift()
		}
	})
	visitor.Win(visitor.Dragging, visitor.Tapping)

	t.Log("by bouncing buttons")
	visitor.Again(e.button)
	visitor.Win(visitor.Steering(e.button))
	awaitWins(t, e.log, "jigsaw", threeByThree.Cells(), threeByThree.Cells())

	t.Log("a race is won by two fingers at once")
	e.configure(0)
	e.Run(`sed -i 's/^level.*/level = "easy, normal"\nlanguages = "en"/' ` + settingsPath + " && systemctl restart " + unit)
	moves := winRace(t, e, func(left, right player.Move) {
		lift := e.Hold([]image.Point{left.From, right.From}, []image.Point{left.To, right.To})
		lift()
	})
	awaitWins(t, e.log, "slide", moves, moves)
	e.keep("race-won")
	e.awaitTrue("systemctl stop " + unit + " && kiosk stats | grep 'Played in races: 2'")
}

func TestPiKeepsALargeJigsaw(t *testing.T) {
	const pieces, jigsawPath = 36, dataPath + "/jigsaw.json"
	deb := buildPackage(t, "arm64", "1.0")
	hardware := vpi.Hardware{Panel: racePanel}
	e := newInstallation(t, hardware)
	e.install(deb)
	e.configureGame("jigsaw", 0)
	e.Run(`sed -i 's/^size.*/size = "6x6"\nscreen_inches = 32/' ` + settingsPath + " && systemctl restart " + unit)
	visitor := player.NewAssembler(t, e, threeByThree, 0)
	visitor.AwaitInvitation()
	pressAndWait(t, e, "ret")
	visitor.AwaitFrame()
	for range 10 { // every other one makes a move
		pressAndWait(t, e, "h")
	}
	e.keep("left")
	pressAndWait(t, e, "esc")
	e.awaitTrue("ls " + jigsawPath)
	awaitMatch(t, e.log, `msg=left game=jigsaw`)
	var stored struct {
		Jigsaw struct{ Pieces struct{ Placed []int } }
	}
	rig.Must(t, json.Unmarshal([]byte(e.Run("cat "+jigsawPath)), &stored))
	placed := len(stored.Jigsaw.Pieces.Placed)
	if placed == 0 {
		t.Fatal("no piece is stored as placed")
	}

	e.PowerOff()
	e.PowerOn(hardware)
	visitor.AwaitFrame()
	e.keep("carry-on")
	pressAndWait(t, e, "ret")
	rig.Await(t, "hints to finish it", func() error {
		for range 8 {
			e.Key("h")
		}
		_, err := e.Try("! ls " + jigsawPath)
		return err
	})
	awaitWins(t, e.log, "jigsaw", pieces-placed)
	e.expectNoWarning()
}
