//go:build vm

package e2e

import (
	"testing"

	"puzzlekiosk/e2e/internal/player"
)

// A stopped process stands in for a slow frame.
func TestPiTimesTouchesDuringAStall(t *testing.T) {
	e := openExhibit(t)
	visitor := e.visit(0)
	stalled := func(steps ...string) {
		e.Run("systemctl kill --signal=STOP " + unit)
		e.Touch(steps...)
		e.Run("systemctl kill --signal=CONT " + unit)
	}
	for _, panel := range []string{"multi", "single"} {
		t.Log("on a panel of the kind", panel)
		e.Touch("unplug")
		e.plugPanel(panel)

		// A tap counts, however long ago it ended.
		moved := visitor.Next().To
		visitor.Step(func(m player.Move) {
			stalled("down 0 "+e.Position(m.From), "wait 80", "up 0", "wait 3000")
		})
		// A rest does not. If this one did, it would undo that move.
		visitor.Step(func(m player.Move) {
			stalled("down 0 "+e.Position(moved), "wait 3000", "up 0", "wait 100", "down 0 "+e.Position(m.From), "wait 80", "up 0")
		})
	}
	e.expect(unit, "NRestarts=0")
}
