package game

import (
	"image"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

func placing(t *testing.T, level puzzle.Level) (*rig, *place) {
	t.Helper()
	r := playing(t, only(exhibit.Place, level))
	return r, r.game().board.(*place)
}

// ends returns the middles of a slot and of its piece's own cell.
func (g *place) ends(slot int) (from, to image.Point) {
	home, _ := g.jigsaw.Piece(slot)
	return ui.Middle(g.tray.piece(slot)), ui.Middle(g.set.At(home))
}

func TestLevelsSetThePieces(t *testing.T) {
	for level, want := range map[puzzle.Level]int{puzzle.Easy: 9, puzzle.Normal: 16, puzzle.Hard: 25} {
		if _, g := placing(t, level); g.cells() != want || g.faint != (level == puzzle.Easy) {
			t.Errorf("%v: %d pieces, faint picture %v", level, g.cells(), g.faint)
		}
	}
}

func TestADropCountsByFingerOrByCentre(t *testing.T) {
	for name, c := range map[string]struct {
		aside  int // in hundredths of a cell; the piece is held near its left edge
		placed bool
	}{"both": {-30, true}, "the finger": {40, true}, "the centre": {-70, true}, "neither": {60, false}} {
		r, g := placing(t, puzzle.Easy)
		from, to := g.ends(0)
		r.drag(time.Second, from.Sub(image.Pt(g.tray.size.X*2/5, 0)), to.Add(image.Pt(g.set.Cell.X*c.aside/100, 0)))
		if g.holds(0) == c.placed {
			t.Errorf("with %s over the cell, placed is %v", name, !c.placed)
		}
	}
}

func TestAFamilyCarriesAPieceEach(t *testing.T) {
	r, g := placing(t, puzzle.Easy)
	for slot := range 9 {
		from, to := g.ends(slot)
		r.trace(int64(slot), 200*ms, from, to)
	}
	if got := g.carriedRect(&g.fingers[0]).Size(); got != g.set.Cell {
		t.Errorf("a carried piece is %v, and a cell %v", got, g.set.Cell)
	}
	for slot := range 9 {
		_, to := g.ends(slot)
		r.finger(input.Up, int64(slot), to)
	}
	if !g.solved() {
		t.Errorf("%d pieces are left", g.jigsaw.Left())
	}
}

func TestAPalmOrALostFingerGivesUpItsPiece(t *testing.T) {
	r, g := placing(t, puzzle.Easy)
	palm, _ := g.ends(0)
	lost, _ := g.ends(1)
	r.finger(input.Down, 5, palm)
	r.trace(6, time.Second, lost, image.Pt(3, 3))
	r.wait(abandoned)
	for slot := range 2 {
		from, to := g.ends(slot)
		r.drag(time.Second, from, to)
	}
	if g.moves() != 2 {
		t.Errorf("%d pieces were placed", g.moves())
	}
}

func TestTapAPieceThenACell(t *testing.T) {
	r, g := placing(t, puzzle.Easy)
	from, to := g.ends(0)
	_, wrong := g.ends(1)
	for _, at := range []image.Point{from, wrong, to} { // the wrong cell puts the piece down
		r.tap(at)
	}
	if g.moves() != 0 {
		t.Fatal("placed by a wrong tap")
	}
	r.tap(from)
	if r.tap(to); g.holds(0) {
		t.Error("not placed")
	}
}

func TestALookAlikeFitsEitherCell(t *testing.T) {
	r, g := placing(t, puzzle.Easy)
	first, _ := g.jigsaw.Piece(0)
	second, _ := g.jigsaw.Piece(1)
	alike(r, first, second)
	a, aHome := g.ends(0)
	b, bHome := g.ends(1)
	r.drag(time.Second, a, bHome)
	if r.drag(time.Second, b, aHome); g.moves() != 2 {
		t.Errorf("%d pieces were placed", g.moves())
	}
}

func TestButtonsWinAcrossPagesAndHoldingOpensTheMenu(t *testing.T) {
	r := newRig(t, only(exhibit.Place, puzzle.Hard), panel(480, 320, 3.5), somePictures(1))
	r.press(input.KeySelect)
	g := r.game().board.(*place)
	if g.picked != none || g.tray.perPage >= g.cells() {
		t.Fatalf("picked %d on waking, with %d to a page", g.picked, g.tray.perPage)
	}
	r.key(input.Press, input.KeySelect)
	r.wait(holdTime)
	r.key(input.Release, input.KeySelect)
	r.expectScreen("menu")
	r.press(input.KeyBack)

	cols := g.jigsaw.Size().Cols
	for !g.solved() {
		r.press(input.KeyLeft, input.KeySelect)
		home, _ := g.jigsaw.Piece(g.picked)
		for g.cell != home {
			switch {
			case g.cell/cols < home/cols:
				r.press(input.KeyDown)
			case g.cell/cols > home/cols:
				r.press(input.KeyUp)
			case g.cell < home:
				r.press(input.KeyRight)
			default:
				r.press(input.KeyLeft)
			}
		}
		left := g.jigsaw.Left()
		if r.press(input.KeySelect); g.jigsaw.Left() != left-1 {
			t.Fatal("select did not place the piece")
		}
	}
}
