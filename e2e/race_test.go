package e2e

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/puzzle"
)

// racePanel has room for two boards.
var racePanel = image.Pt(1280, 800)

// A seat shows a player half of a screen. Their moves are in its pixels.
type seat struct {
	player.Console
	left int
}

func (s seat) Screenshot() image.Image {
	half := image.NewRGBA(image.Rect(0, 0, racePanel.X/2, racePanel.Y))
	draw.Draw(half, half.Rect, s.Console.Screenshot(), image.Pt(s.left, 0), draw.Src)
	return half
}

// winRace starts a sliding race by keyboard, on a kiosk with one card, one language and two levels.
// It has both players make each move at once, and returns how many each made.
func winRace(t *testing.T, console player.Console, moveBoth func(left, right player.Move)) int {
	t.Helper()
	player.New(t, console, threeByThree, 0).AwaitInvitation()
	// Wake it, go back past Access to "2 players", go on to the card, and start.
	for _, key := range []string{"ret", "left", "left", "ret", "right", "right", "ret", "ret"} {
		pressAndWait(t, console, key)
	}
	middle := image.Pt(racePanel.X/2, 0)
	left, right := player.New(t, seat{console, 0}, threeByThree, 0), player.New(t, seat{console, middle.X}, threeByThree, 0)
	left.Resume()
	right.Resume()
	rig.Keep(t, "race", console.Screenshot())
	if left.View().Board != right.View().Board {
		t.Fatalf("the deals are %v and %v", left.View().Board, right.View().Board)
	}
	path, err := puzzle.Solve(left.View().Board)
	rig.Must(t, err)
	move := func(l, r player.Move) {
		moveBoth(l, player.Move{Direction: r.Direction, From: r.From.Add(middle), To: r.To.Add(middle)})
	}
	for range len(path) - 1 {
		left.Step(func(l player.Move) { right.Step(func(r player.Move) { move(l, r) }) })
	}
	move(left.Next(), right.Next())
	return len(path)
}

func TestRaceOfMouseAndKeys(t *testing.T) {
	t.Parallel()
	k := window{panel: racePanel, size: threeByThree, flags: []string{"--level", "easy,normal", "--languages", "en"}}.open(t, "slide")
	moves := winRace(t, k.screen, func(left, right player.Move) {
		player.Dragging(k.screen)(left)
		player.Typing(k.screen)(right)
	})
	awaitWins(t, k.log, "slide", moves, moves)
	awaitMatch(t, k.log, `(?s)players=2.*players=2`)
}

// pressAndWait waits for the screen to change, as a slow machine may lose keys that come together.
func pressAndWait(t *testing.T, console player.Console, key string) {
	t.Helper()
	before := rig.RGBA(console.Screenshot())
	console.Key(key)
	rig.Await(t, "the screen to answer "+key, func() error {
		if bytes.Equal(rig.RGBA(console.Screenshot()).Pix, before.Pix) {
			return errors.New("it has not changed")
		}
		return nil
	})
}
