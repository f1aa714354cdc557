package game

import (
	"image"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
)

// In start, 7 and 8 can go right, 3 and 6 down, and the middle tile nowhere.
const start = "2 1 3/5 4 6/7 8 0"

func (g *slide) centre(cell int) image.Point { return ui.Middle(g.set.At(cell)) }

func (g *slide) expect(t *testing.T, position string, moves int) {
	t.Helper()
	if g.board.String() != position || g.count != moves {
		t.Errorf("the board is %v after %d moves, want %s after %d", g.board, g.count, position, moves)
	}
}

func TestTapPushesTheWholeLine(t *testing.T) {
	r, g := sliding(t, start)
	r.tap(g.centre(6))
	g.expect(t, "2 1 3/5 4 6/0 7 8", 2)
}

func TestDrag(t *testing.T) {
	for name, c := range map[string]struct {
		by    image.Point // a cell is 136 pixels
		takes time.Duration
		moves bool
	}{
		"past a third":     {image.Pt(50, 0), time.Second, true},
		"short of a third": {image.Pt(40, 0), time.Second, false},
		"flick":            {image.Pt(30, 0), 40 * ms, true},
		"askew":            {image.Pt(100, -80), time.Second, true},
		"overshoot":        {image.Pt(300, 0), 200 * ms, true},
		"across the track": {image.Pt(20, -60), time.Second, false},
		"backwards":        {image.Pt(-60, 0), time.Second, false},
	} {
		t.Run(name, func(t *testing.T) {
			r, g := sliding(t, start)
			r.drag(c.takes, g.centre(7), g.centre(7).Add(c.by))
			if c.moves {
				g.expect(t, "2 1 3/5 4 6/7 0 8", 1)
			} else {
				g.expect(t, start, 0)
			}
			r.wait(time.Second)
			for cell := range 9 {
				if g.rect(cell) != g.set.At(cell) {
					t.Errorf("cell %d has not come to rest", cell)
				}
			}
		})
	}
}

func TestTileFollowsTheFingerAlongItsTrack(t *testing.T) {
	r, g := sliding(t, start)
	r.trace(0, time.Second, g.centre(6), g.centre(6).Add(image.Pt(40, 15)))
	for _, cell := range []int{6, 7} {
		if got := g.rect(cell).Min.Sub(g.set.At(cell).Min); got != image.Pt(40, 0) {
			t.Errorf("cell %d is drawn %v from its place", cell, got)
		}
	}
}

func TestOneFingerCarriesOn(t *testing.T) {
	r, g := sliding(t, start)
	r.drag(300*ms, g.centre(7), g.centre(8), g.centre(5), g.centre(4), g.centre(7))
	g.expect(t, "2 1 3/5 0 6/7 4 8", 2)
}

func TestBlockedTileNudges(t *testing.T) {
	for name, try := range map[string]func(*rig, *slide) int{
		"tap":   func(r *rig, g *slide) int { r.tap(g.centre(4)); return 4 },
		"drag":  func(r *rig, g *slide) int { r.drag(50*ms, g.centre(4), g.centre(5)); return 4 },
		"arrow": func(r *rig, _ *slide) int { r.press(input.KeyLeft); return 7 },
	} {
		r, g := sliding(t, start)
		if cell := try(r, g); g.rect(cell) == g.set.At(cell) {
			t.Errorf("%s: no nudge", name)
		}
		g.expect(t, start, 0)
	}
}

func TestPalmAndLostFingerBlockNothing(t *testing.T) {
	r, g := sliding(t, start)
	r.finger(input.Down, 5, g.centre(2))
	r.trace(6, time.Second, g.centre(5), g.centre(5).Add(image.Pt(0, 30))) // and never lifts
	r.drag(time.Second, g.centre(7), g.centre(8))
	r.tap(g.centre(8))
	r.wait(3 * time.Second)
	r.finger(input.Up, 5, g.centre(2))
	r.wait(time.Minute)
	r.wait(glideTime)
	g.expect(t, start, 2)
	if g.rect(5) != g.set.At(5) {
		t.Error("the lost finger still holds its tile")
	}
}

func TestArrowsNeverWaitAndHoldingMovesOnce(t *testing.T) {
	r, g := sliding(t, start)
	r.press(input.KeyRight, input.KeyDown, input.KeyDown, input.KeyLeft)
	g.expect(t, "2 3 0/5 1 6/7 4 8", 4)
	r.stream.Feed(input.Event{Kind: input.Press, Source: input.Buttons, Time: r.now, Key: input.KeyUp})
	for range 20 {
		r.wait(100 * ms)
	}
	g.expect(t, "2 3 6/5 1 0/7 4 8", 5)
}

func TestInvertSteersTheGap(t *testing.T) {
	r, g := sliding(t, start)
	r.config.Invert = true
	r.press(input.KeyLeft)
	g.expect(t, "2 1 3/5 4 6/7 0 8", 1)
}

func TestAMoveShowsInItsFirstFrame(t *testing.T) {
	r, g := sliding(t, start)
	r.stream.Feed(input.Event{Kind: input.Press, Source: input.Keyboard, Time: r.now, Key: input.KeyRight})
	if at := g.rect(8); at == g.set.At(7) || at == g.set.At(8) {
		t.Errorf("the tile is at %v, not on its way", at)
	}
}

func TestArrowsAloneWinAndPlayAgain(t *testing.T) {
	r, g := sliding(t, "1 2 3/4 5 6/0 7 8")
	r.press(input.KeyLeft)
	r.wait(2*time.Second - 62*ms) // the touch that woke it took the rest
	r.press(input.KeyLeft, input.KeyRight)
	g.expect(t, "1 2 3/4 5 6/7 8 0", 2)
	if len(r.records) != 1 || r.records[0].Moves != 2 || r.records[0].Duration != 2*time.Second {
		t.Errorf("records: %+v", r.records)
	}
	r.wait(3 * time.Second)
	r.press(input.KeyUp)
	if r.game().board.solved() {
		t.Error("no new deal")
	}
}
