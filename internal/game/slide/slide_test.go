package slide

import (
	"image"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/boardtest"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

// In start, 7 and 8 can go right, 3 and 6 down, and the middle tile nowhere.
const start = "2 1 3/5 4 6/7 8 0"

const ms = time.Millisecond

// sliding returns a game at a given position.
func sliding(t *testing.T, text string) (*boardtest.Table, *board) {
	t.Helper()
	position, err := puzzle.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	r := boardtest.NewTable(uitest.Panel(800, 480, 7))
	g := r.Deal(New, position.Size(), puzzle.Easy).(*board)
	g.position = position
	g.dealt = position
	return r, g
}

func (b *board) centre(cell int) image.Point { return ui.Middle(b.At(cell)) }

func (b *board) expect(t *testing.T, position string, moves int) {
	t.Helper()
	if b.position.String() != position || b.moves != moves {
		t.Errorf("the board is %v after %d moves, want %s after %d", b.position, b.moves, position, moves)
	}
}

func TestTapPushesTheWholeLine(t *testing.T) {
	r, g := sliding(t, start)
	r.Tap(g.centre(6))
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
			r.Drag(c.takes, g.centre(7), g.centre(7).Add(c.by))
			if c.moves {
				g.expect(t, "2 1 3/5 4 6/7 0 8", 1)
			} else {
				g.expect(t, start, 0)
			}
			r.Wait(time.Second)
			for cell := range 9 {
				if g.rect(cell) != g.At(cell) {
					t.Errorf("cell %d has not come to rest", cell)
				}
			}
		})
	}
}

func TestTileFollowsTheFingerAlongItsTrack(t *testing.T) {
	r, g := sliding(t, start)
	r.Trace(0, time.Second, g.centre(6), g.centre(6).Add(image.Pt(40, 15)))
	for _, cell := range []int{6, 7} {
		if got := g.rect(cell).Min.Sub(g.At(cell).Min); got != image.Pt(40, 0) {
			t.Errorf("cell %d is drawn %v from its place", cell, got)
		}
	}
}

func TestOneFingerCarriesOn(t *testing.T) {
	r, g := sliding(t, start)
	r.Drag(300*ms, g.centre(7), g.centre(8), g.centre(5), g.centre(4), g.centre(7))
	g.expect(t, "2 1 3/5 0 6/7 4 8", 2)
}

func TestBlockedTileNudges(t *testing.T) {
	for name, try := range map[string]func(*boardtest.Table, *board) int{
		"tap":   func(r *boardtest.Table, g *board) int { r.Tap(g.centre(4)); return 4 },
		"drag":  func(r *boardtest.Table, g *board) int { r.Drag(50*ms, g.centre(4), g.centre(5)); return 4 },
		"arrow": func(r *boardtest.Table, _ *board) int { r.Press(input.KeyLeft); return 7 },
	} {
		r, g := sliding(t, start)
		if cell := try(r, g); g.rect(cell) == g.At(cell) {
			t.Errorf("%s: no nudge", name)
		}
		g.expect(t, start, 0)
	}
}

func TestPalmAndLostFingerBlockNothing(t *testing.T) {
	r, g := sliding(t, start)
	r.Finger(input.Down, 5, g.centre(2))
	r.Trace(6, time.Second, g.centre(5), g.centre(5).Add(image.Pt(0, 30))) // and never lifts
	r.Drag(time.Second, g.centre(7), g.centre(8))
	r.Tap(g.centre(8))
	r.Wait(3 * time.Second)
	r.Finger(input.Up, 5, g.centre(2))
	r.Wait(time.Minute)
	r.Wait(game.GlideTime)
	g.expect(t, start, 2)
	if g.rect(5) != g.At(5) {
		t.Error("the lost finger still holds its tile")
	}
}

func TestArrowsNeverWaitAndHoldingMovesOnce(t *testing.T) {
	r, g := sliding(t, start)
	r.Press(input.KeyRight, input.KeyDown, input.KeyDown, input.KeyLeft)
	g.expect(t, "2 3 0/5 1 6/7 4 8", 4)
	r.Stream.Feed(input.Event{Kind: input.Press, Source: input.Buttons, Time: r.Now, Key: input.KeyUp})
	for range 20 {
		r.Wait(100 * ms)
	}
	g.expect(t, "2 3 6/5 1 0/7 4 8", 5)
}

func TestInvertSteersTheGap(t *testing.T) {
	r, g := sliding(t, start)
	g.SteerGap = true
	r.Press(input.KeyLeft)
	g.expect(t, "2 1 3/5 4 6/7 0 8", 1)
}

func TestAMoveShowsInItsFirstFrame(t *testing.T) {
	r, g := sliding(t, start)
	r.Stream.Feed(input.Event{Kind: input.Press, Source: input.Keyboard, Time: r.Now, Key: input.KeyRight})
	if at := g.rect(8); at == g.At(7) || at == g.At(8) {
		t.Errorf("the tile is at %v, not on its way", at)
	}
}

func TestLookAlikesGetNumbers(t *testing.T) {
	r, g := sliding(t, "2 3 1/4 5 6/7 0 8")
	r.Render = uitest.LookAlike(0, 1, 2)
	numbered := func(wanted game.Numbers) bool {
		r.Numbers = wanted
		r.Host.Invalidate()
		r.Wait(0)
		return g.Numbered()
	}
	r.Host.Views = ui.Views{}
	if !numbered(game.NumbersIfNeeded) || numbered(game.NumbersOff) {
		t.Fatal("there are no numbers, or they cannot be taken off")
	}
	r.Press(input.KeyLeft)
	if !numbered(game.NumbersOff) || g.Solved() {
		t.Error("a board that looks finished is refused with no visible reason")
	}
}

func TestHintsAreRightAfterAnUndo(t *testing.T) {
	r := boardtest.NewTable(uitest.Panel(800, 480, 7))
	g := r.Deal(New, puzzle.Size{Cols: 3, Rows: 3}, puzzle.Normal).(*board)
	plan := g.plan.path
	r.Press(input.Key(plan[0]))
	g.Undo(1)
	r.Press(input.Key(plan[1]))
	best, _ := puzzle.Solve(g.position)
	for range best {
		r.FollowHint(t, g)
	}
	if !g.Solved() {
		t.Errorf("%d hints left %v, though that many would do", len(best), g.position)
	}
}

func TestUndo(t *testing.T) {
	boardtest.CheckUndo(t, New, func(b game.Board) any { return b.(*board).position })
}

func TestTwoOnScreen(t *testing.T) { boardtest.CheckTwoOnScreen(t, New) }

func TestMashingKeepsTheBoardLegal(t *testing.T) {
	for level := range puzzle.Hard + 1 {
		r := boardtest.NewTable(uitest.Panel(800, 480, 7))
		g := r.Deal(New, puzzle.Size{Cols: 3, Rows: 3}, level).(*board)
		r.Mash(100_000, uint64(level), func() {
			// Each move takes the gap one step from its corner, or towards it.
			gap := g.position.GapCell()
			steps := 4 - gap%3 - gap/3
			if _, err := puzzle.ParseBoard(g.position.String()); err != nil || !g.position.Solvable() || g.moves%2 != steps%2 {
				t.Fatalf("the board is %v after %d moves", g.position, g.moves)
			}
		})
	}
}
