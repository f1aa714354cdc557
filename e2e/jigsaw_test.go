//go:build vm

package e2e

import (
	"image"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
)

func TestPiPlaysTheJigsawAndARace(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := newExhibit(t, vpi.Hardware{Panel: racePanel})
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
