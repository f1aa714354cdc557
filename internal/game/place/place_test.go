package place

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

const ms = time.Millisecond

func placing(level puzzle.Level) (*boardtest.Table, *board) {
	r := boardtest.NewTable(uitest.Panel(800, 480, 7))
	return r, r.Deal(New, puzzle.Size{Cols: 3, Rows: 3}, level).(*board)
}

func TestOnlyEasyHasTheFaintPicture(t *testing.T) {
	for level := range puzzle.Hard + 1 {
		if _, g := placing(level); g.faint != (level == puzzle.Easy) {
			t.Errorf("%v: the faint picture is %v", level, g.faint)
		}
	}
}

// ends returns the middles of a slot and of its piece's own cell.
func (b *board) ends(slot int) (from, to image.Point) {
	home, _ := b.tiles.Piece(slot)
	return ui.Middle(b.tray.piece(slot)), ui.Middle(b.At(home))
}

func TestADropCountsByFingerOrByCentre(t *testing.T) {
	for name, c := range map[string]struct {
		aside  int // in hundredths of a cell; the piece is held near its left edge
		placed bool
	}{"both": {-30, true}, "the finger": {40, true}, "the centre": {-70, true}, "neither": {60, false}} {
		r, g := placing(puzzle.Easy)
		from, to := g.ends(0)
		r.Drag(time.Second, from.Sub(image.Pt(g.tray.size.X*2/5, 0)), to.Add(image.Pt(g.Cell.X*c.aside/100, 0)))
		if g.holds(0) == c.placed {
			t.Errorf("with %s over the cell, placed is %v", name, !c.placed)
		}
	}
}

func TestAFamilyCarriesAPieceEach(t *testing.T) {
	r, g := placing(puzzle.Easy)
	for slot := range 9 {
		from, to := g.ends(slot)
		r.Trace(int64(slot), 200*ms, from, to)
	}
	if got := g.carriedRect(&g.fingers[0]).Size(); got != g.Cell {
		t.Errorf("a carried piece is %v, and a cell %v", got, g.Cell)
	}
	for slot := range 9 {
		_, to := g.ends(slot)
		r.Finger(input.Up, int64(slot), to)
	}
	if !g.Solved() {
		t.Errorf("%d pieces are left", g.tiles.Left())
	}
}

func TestAPalmOrALostFingerGivesUpItsPiece(t *testing.T) {
	r, g := placing(puzzle.Easy)
	palm, _ := g.ends(0)
	lost, _ := g.ends(1)
	r.Finger(input.Down, 5, palm)
	r.Trace(6, time.Second, lost, image.Pt(3, 3))
	r.Wait(abandoned)
	for slot := range 2 {
		from, to := g.ends(slot)
		r.Drag(time.Second, from, to)
	}
	if g.Moves() != 2 {
		t.Errorf("%d pieces were placed", g.Moves())
	}
}

func TestTapAPieceThenACell(t *testing.T) {
	r, g := placing(puzzle.Easy)
	from, to := g.ends(0)
	_, wrong := g.ends(1)
	for _, at := range []image.Point{from, wrong, to} { // the wrong cell puts the piece down
		r.Tap(at)
	}
	if g.Moves() != 0 {
		t.Fatal("placed by a wrong tap")
	}
	r.Tap(from)
	r.Tap(to)
	if g.holds(0) {
		t.Error("not placed")
	}
}

func TestALookAlikeFitsEitherCell(t *testing.T) {
	r, g := placing(puzzle.Easy)
	first, _ := g.tiles.Piece(0)
	second, _ := g.tiles.Piece(1)
	r.Render = uitest.LookAlike(first, second)
	r.Host.Views = ui.Views{}
	r.Host.Invalidate()
	a, aHome := g.ends(0)
	b, bHome := g.ends(1)
	r.Drag(time.Second, a, bHome)
	r.Drag(time.Second, b, aHome)
	if g.Moves() != 2 {
		t.Errorf("%d pieces were placed", g.Moves())
	}
}

func TestButtonsWinAcrossPages(t *testing.T) {
	const cols = 4
	r := boardtest.NewTable(uitest.Panel(480, 320, 3.5))
	g := r.Deal(New, puzzle.Size{Cols: cols, Rows: 3}, puzzle.Hard).(*board)
	if g.tray.perPage >= g.pieces() {
		t.Fatalf("all %d pieces are on one page", g.pieces())
	}
	for placed := range g.pieces() {
		r.Press(input.KeyLeft, input.KeySelect)
		home, _ := g.tiles.Piece(g.picked)
		for range g.pieces() {
			switch {
			case g.cell/cols < home/cols:
				r.Press(input.KeyDown)
			case g.cell/cols > home/cols:
				r.Press(input.KeyUp)
			case g.cell < home:
				r.Press(input.KeyRight)
			case g.cell > home:
				r.Press(input.KeyLeft)
			}
		}
		r.Press(input.KeySelect)
		if g.Moves() != placed+1 {
			t.Fatal("select did not place the piece")
		}
	}
}

func TestATremblingPalmLetsGoInTheEnd(t *testing.T) {
	r, g := placing(puzzle.Easy)
	r.Stream.Matrix = input.Scale(r.Host.Panel().Size)
	toPanel, _ := r.Stream.Matrix.Inverse()
	slot, _ := g.ends(0)
	palm := input.Event{Kind: input.Down, At: toPanel.Apply(ui.Exact(slot))}
	for second := range 20 {
		palm.Time = r.Now
		r.Stream.Feed(palm)
		if second == 0 && !g.carried(0) {
			t.Fatal("the palm missed the piece")
		}
		palm.Kind = input.Move
		palm.At.X += .004 * float64(second%3-1)
		r.Wait(time.Second)
	}
	if g.carried(0) {
		t.Error("it still holds the piece")
	}
}

func TestUndo(t *testing.T) {
	boardtest.CheckUndo(t, New, func(b game.Board) any { return b.(*board).tiles })
}

func TestTwoOnScreen(t *testing.T) { boardtest.CheckTwoOnScreen(t, New) }

func TestMashingLosesNoPiece(t *testing.T) {
	for level := range puzzle.Hard + 1 {
		r := boardtest.NewTable(uitest.Panel(800, 480, 7))
		side := 3 + int(level)
		g := r.Deal(New, puzzle.Size{Cols: side, Rows: side}, level).(*board)
		r.Mash(100_000, uint64(level), func() {
			carried := map[int]bool{}
			for _, f := range g.fingers {
				if !f.carrying() {
					continue
				}
				if carried[f.slot] || !g.holds(f.slot) {
					t.Fatalf("slot %d is carried twice, or has no piece", f.slot)
				}
				carried[f.slot] = true
			}
			if g.picked != none && !g.holds(g.picked) || !g.Solved() && !g.holds(g.slot) || len(g.history) != g.Moves() {
				t.Fatalf("picked %d, cursor %d and %d undos in %v", g.picked, g.slot, len(g.history), g.tiles)
			}
		})
	}
}
