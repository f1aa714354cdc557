//go:build vm

package e2e

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestPiReadsAnyPanel(t *testing.T) {
	e := openExhibit(t)
	e.Touch("unplug")
	e.Run("systemctl restart " + unit)

	t.Log("it comes late")
	player.New(t, e, threeByThree, 0).AwaitInvitation()
	e.plugPanel("multi")
	visitor := e.visit(0)

	var wins []int
	for _, next := range []string{"single", "mouse", "multi"} {
		t.Log("it is unplugged in mid-drag, and comes back as", next)
		move := visitor.Next()
		dealt := visitor.View().Board
		e.Hold([]image.Point{move.From}, []image.Point{move.From.Add(move.To).Div(2)})
		rig.Await(t, "the tile to follow the finger", func() error {
			if _, err := player.Read(rig.RGBA(e.Screenshot()), threeByThree); err == nil {
				return errors.New("every tile is at rest")
			}
			return nil
		})
		e.Touch("unplug")
		visitor.Resume()
		// The kernel lifts a single-touch panel's finger, which completes the move.
		moved := 0
		if visitor.View().Board != dealt {
			moved = 1
		}
		e.plugPanel(next)
		wins = append(wins, moved+visitor.Win(e.fingers()))
		visitor.Again(player.Typing(e))
	}
	awaitWins(t, e.log, "slide", wins...)
	e.expect(unit, "NRestarts=0")
}

// plugPanel returns once the kiosk has opened the panel, both through SDL and for itself.
func (e installation) plugPanel(kind string) {
	e.t.Helper()
	e.Touch("plug " + kind)
	device := e.Run("grep -lx 'vpi touchscreen' /sys/class/input/event*/device/name | cut -d/ -f5")
	e.awaitTrue(fmt.Sprintf("test $(ls -l /proc/%s/fd | grep -c '/%s$') -ge 2", e.property(unit, "MainPID"), device))
}

func TestPiOutlastsRoughHands(t *testing.T) {
	e := openExhibit(t)
	e.Put(picturesPath+"/exhibit.toml", []byte(`level = "hard"`)) // which chance will not solve
	e.Run("systemctl restart " + unit)
	visitor := e.visit(0)

	t.Log("ten fingers mash the board")
	rng := rand.New(rand.NewPCG(1, 1))
	board := visitor.View().Bounds
	anywhere := func() (points []image.Point) {
		for range 10 {
			points = append(points, board.Min.Add(image.Pt(rng.IntN(board.Dx()), rng.IntN(board.Dy()))))
		}
		return points
	}
	for range 30 {
		e.Hold(anywhere(), anywhere())()
	}
	e.Run("sleep 3")
	visitor.Resume() // it reads only a board that has each tile once, and solves only a legal one
	visitor.Step(e.fingers())

	t.Log("a palm stays on a tile, and a button stays down")
	palm := visitor.Next().From
	e.Touch("down 9 " + e.Position(palm))
	visitor.Step(e.fingers())
	e.Press("GPIO13", 4)
	e.awaitLog("it is stuck down")
	visitor.Resume()
	visitor.Step(e.fingers())

	t.Log("another button chatters, and the panel taps by itself")
	faults := func() {
		for range 130 {
			e.Press("GPIO6", 0)
			time.Sleep(40 * time.Millisecond)
			e.Release("GPIO6", 0)
			time.Sleep(40 * time.Millisecond)
		}
		steps := []string{"move 9 " + e.Position(palm.Add(image.Pt(rng.IntN(3), rng.IntN(3))))}
		for range 100 {
			steps = append(steps, "down 8 0.01 0.5", "wait 20", "up 8", "wait 20")
		}
		e.Touch(steps...)
	}
	repeatFaultsUntil := func(what string) {
		t.Helper()
		rig.Await(t, "the log to say "+what, func() error {
			faults()
			if !strings.Contains(e.log(), what) {
				return errors.New("it does not")
			}
			return nil
		})
	}
	repeatFaultsUntil(`msg="button ignored" button=down`)
	e.awaitLog(`msg="touch ignored"`)
	visitor.Resume()
	visitor.Step(e.fingers())

	t.Log("with all of that going on, the invitation returns, and the next visitor can play")
	e.Put(picturesPath+"/exhibit.toml", []byte("idle_seconds = 20"))
	repeatFaultsUntil("msg=left ")
	e.Put(picturesPath+"/exhibit.toml", nil)
	e.visit(0).Step(e.fingers())
	e.expect(unit, "NRestarts=0")
}
