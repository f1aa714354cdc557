package jigsaw

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/boardtest"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

func playing(cols, rows int) (*boardtest.Table, *board) {
	r := boardtest.NewTable(uitest.Panel(1280, 800, 15))
	return r, r.Deal(New, puzzle.Size{Cols: cols, Rows: rows}, puzzle.Easy).(*board)
}

func (b *board) middle(piece int) image.Point { return ui.Middle(b.body(piece)) }
func (b *board) home(piece int) image.Point   { return ui.Middle(b.At(piece)) }

func TestTwoOnScreen(t *testing.T) { boardtest.CheckTwoOnScreen(t, New) }

func TestUndo(t *testing.T) {
	boardtest.CheckUndo(t, New, func(dealt game.Board) any {
		b := dealt.(*board)
		var offsets []input.Point
		for piece := range b.size.Cells() {
			offsets = append(offsets, b.group(piece).Offset)
		}
		return fmt.Sprint(offsets)
	})
}

func TestNeighboursSnapAndMoveAsOne(t *testing.T) {
	r, g := playing(4, 3)
	away := image.Pt(g.Cell.X, g.Cell.Y/2)
	r.Drag(time.Second, g.middle(0), g.home(0).Add(away))
	r.Drag(time.Second, g.middle(1), g.home(1).Add(away).Add(g.Cell.Div(6)))
	r.Wait(time.Second)
	r.Drag(time.Second, g.middle(1), g.middle(1).Add(image.Pt(0, 40)))
	if g.Moves() != 1 || g.shift(0) != g.shift(1) || g.shift(0) != away.Add(image.Pt(0, 40)) {
		t.Errorf("after %d joins they are off by %v and %v", g.Moves(), g.shift(0), g.shift(1))
	}
}

func TestTenFingersCarryTenGroups(t *testing.T) {
	r, g := playing(4, 3)
	for piece := range 10 {
		r.Finger(input.Down, int64(piece), g.middle(piece))
	}
	for piece := range 10 {
		r.Finger(input.Move, int64(piece), g.home(piece))
	}
	for piece := range 10 {
		r.Finger(input.Up, int64(piece), g.home(piece))
	}
	if len(g.table.Placed()) != 10 {
		t.Errorf("%v are placed", g.table.Placed())
	}
}

func TestOfTwoFingersOnAGroupTheLatestLeads(t *testing.T) {
	r, g := playing(4, 3)
	start := g.home(6)
	r.Trace(0, time.Second, g.middle(5), start)
	r.Trace(1, time.Second, start, start.Add(image.Pt(0, 30)))
	r.Finger(input.Move, 0, start.Add(image.Pt(-50, 0)))
	if got := g.middle(5).Sub(start); got != image.Pt(0, 30) {
		t.Errorf("with both down it moved by %v", got)
	}
	r.Finger(input.Up, 1, start.Add(image.Pt(0, 30)))
	r.Finger(input.Move, 0, start.Add(image.Pt(-40, 0)))
	if got := g.middle(5).Sub(start); got != image.Pt(10, 30) || !g.group(5).Held {
		t.Errorf("the first finger carried it on to %v", got)
	}
}

func TestALostFingerDropsItsGroupWhereItIs(t *testing.T) {
	r, g := playing(4, 3)
	r.Trace(0, time.Second, g.middle(5), g.home(7))
	r.Wait(time.Minute)
	if g.group(5).Held || g.middle(5) != g.home(7) {
		t.Errorf("it is at %v, want %v; held is %v", g.middle(5), g.home(7), g.group(5).Held)
	}
}

func TestAFingerTakesTheShapeUnderIt(t *testing.T) {
	r, g := playing(4, 3)
	r.Drag(time.Second, g.middle(5), g.home(6))
	r.Drag(time.Second, g.middle(10), g.home(6).Add(g.Cell.Div(2)))
	for y := range 2 * g.Cell.Y {
		for x := range 2 * g.Cell.X {
			at := g.body(5).Min.Add(image.Pt(x, y))
			covers := func(piece int) bool { return g.pieces.Covers(piece, at.Sub(g.Origin).Sub(g.shift(piece))) }
			if got := g.pieceAt(at); covers(10) && got != 10 || covers(5) && !covers(10) && got != 5 {
				t.Fatalf("at %v it takes %d", at, got)
			}
		}
	}
	if got := g.pieceAt(g.body(5).Min.Sub(image.Pt(5, 5))); got != 5 {
		t.Errorf("a near miss takes %d", got)
	}
}

func TestTapsAloneWin(t *testing.T) {
	r, g := playing(4, 3)
	tap := func(at image.Point) {
		r.Tap(at)
		r.Wait(time.Second)
	}
	tap(g.middle(0))
	tap(g.home(5)) // the wrong place, where it stays
	tap(g.middle(1))
	tap(g.middle(0)) // a piece that it fits
	if !g.together(0, 1) || len(g.table.Placed()) != 0 {
		t.Fatalf("the groups are %v", g.table.Loose())
	}
	for piece := 1; piece < 12; piece++ {
		tap(g.middle(piece))
		tap(g.home(piece).Add(g.Cell.Mul(2).Div(5)))
	}
	if !g.Solved() {
		t.Errorf("%v are loose", g.table.Loose())
	}
}

func TestArrowsAndSelectWin(t *testing.T) {
	r, g := playing(5, 4)
	steer := func(to int) {
		for range 10 {
			if way := g.home(to).Sub(g.home(g.aim)); way != (image.Point{}) {
				r.Press(input.Key(towards(way)))
			}
		}
	}
	dealt := g.group(g.cursor).Offset
	r.Press(input.KeySelect)
	steer((g.picked + 1) % 20)
	r.Press(input.KeySelect)
	if g.Moves() != 0 || g.group(g.cursor).Offset != dealt {
		t.Fatal("a piece that was tried in the wrong place did not go back")
	}
	for i := range 20 {
		r.Press(input.Key(i%4), input.KeySelect)
		steer(g.picked)
		r.Press(input.KeySelect)
	}
	if !g.Solved() {
		t.Errorf("%v are loose", g.table.Loose())
	}
}

func TestArrowsReachEveryDealtPiece(t *testing.T) {
	for _, side := range []int{2, 4, 9} {
		_, g := playing(side+1, side)
		reached := []int{g.cursor}
		for i := 0; i < len(reached); i++ {
			for d := range puzzle.Right + 1 {
				g.cursor = reached[i]
				if next := g.nextLoose(d); !slices.Contains(reached, next) {
					reached = append(reached, next)
				}
			}
		}
		if len(reached) != g.size.Cells() {
			t.Errorf("%v: they reach %d", g.size, len(reached))
		}
	}
}

func TestEdgesFirstDimsTheRestUntilTheEdgesAreDone(t *testing.T) {
	r, g := playing(6, 3)
	aside := func() (pieces []int) {
		r.Host.Invalidate()
		r.Wait(time.Second)
		for piece := range 18 {
			if g.setAside(g.group(piece)) {
				pieces = append(pieces, piece)
			}
		}
		return pieces
	}
	g.tools()[0].Do()
	if got := aside(); !slices.Equal(got, []int{7, 8, 9, 10}) {
		t.Errorf("%v are set aside", got)
	}
	for _, piece := range []int{0, 1, 2, 3, 4, 5, 6, 11, 12, 13, 14, 15, 16, 17} {
		g.send(piece, input.Point{}, 0)
	}
	if got := aside(); got != nil {
		t.Errorf("with the edges done, %v are set aside", got)
	}
}

func TestTheEasyFrameHasAQuarterOfTheScreen(t *testing.T) {
	for _, p := range append(uitest.Panels(), uitest.Panel(1280, 800, 10.1), uitest.Panel(1920, 1080, 22)) {
		photo := image.Pt(1500, 1000)
		if p.Size.Y > p.Size.X {
			photo = image.Pt(1000, 1500)
		}
		for _, shape := range []image.Point{p.Size, photo} {
			picture := exhibit.Picture{Key: "picture", Size: shape, Crop: exhibit.Whole}
			r := boardtest.NewTable(p)
			r.Picture, r.Serve = picture, func() bool { return false }
			g := r.Deal(New, Fit(ui.NewMetrics(p.Size, p.Inches, 1, 1), picture, puzzle.Cut{}, puzzle.Easy), puzzle.Easy).(*board)
			if share := 100 * g.Cell.X * g.Cell.Y * g.size.Cells() / (p.Size.X * p.Size.Y); share < 25 && p.Inches >= 5 {
				t.Errorf("%s, %v: the frame has %d%%", uitest.Name(p), shape, share)
			}
			if len(g.tools()) > 0 {
				t.Errorf("%s, %v: %v pieces have tools", uitest.Name(p), shape, g.size)
			}
		}
	}
}

// Whatever the screen and the picture, pieces can be touched, are nearly square, and are dealt apart on the table.
func TestEveryDealFits(t *testing.T) {
	for _, p := range uitest.Panels() {
		for _, shape := range []image.Point{{1, 1}, {3, 2}, {2, 1}, {1, 2}} {
			picture := exhibit.Picture{Key: "picture", Size: shape.Mul(500), Crop: exhibit.Whole}
			m, counts := ui.NewMetrics(p.Size, p.Inches, 1, 1), []int{}
			if !HasRoom(m) {
				if p.Inches > 4 {
					t.Errorf("%s has no room", uitest.Name(p))
				}
				continue
			}
			for level := range puzzle.Hard + 1 {
				r := boardtest.NewTable(p)
				r.Picture, r.Serve = picture, func() bool { return false } // nothing need be cut
				g := r.Deal(New, Fit(m, picture, puzzle.Cut{}, level), level).(*board)
				targets := map[string]image.Rectangle{}
				for i, target := range g.Targets() {
					targets[fmt.Sprint(i)] = target
				}
				faults := uitest.TargetFaults(m, targets)
				if long, short := max(g.Cell.X, g.Cell.Y), min(g.Cell.X, g.Cell.Y); 100*long > 142*short {
					faults = append(faults, fmt.Sprint("a cell is ", g.Cell))
				}
				if len(faults) > 0 {
					t.Errorf("%s, %v, %v: %v", uitest.Name(p), shape, g.size, faults[0])
				}
				counts = append(counts, g.size.Cells())
			}
			if !slices.IsSorted(counts) || p.Inches >= 43 && counts[puzzle.Hard] < 150 || p.Inches >= 7 && len(slices.Compact(slices.Clone(counts))) < 3 {
				t.Errorf("%s, %v: the levels have %v pieces", uitest.Name(p), shape, counts)
			}
		}
	}
}

func TestRandomFingersNeverLoseDuplicateOrStrandAPiece(t *testing.T) {
	for seed, size := range []puzzle.Size{{Cols: 2, Rows: 2}, {Cols: 3, Rows: 3}, {Cols: 4, Rows: 3}, {Cols: 6, Rows: 5}} {
		r, g := playing(size.Cols, size.Rows)
		rng := rand.New(rand.NewPCG(uint64(seed), 3))
		joins := 0
		r.Mash(40_000, uint64(seed), func() {
			if err := g.check(); err != nil {
				t.Fatalf("%v: %v", size, err)
			}
			joins = max(joins, g.Moves())
			if rng.IntN(400) == 0 {
				[]func(){g.tidy, func() { g.Undo(1 + rng.IntN(6)) }, func() { g.LetGo() }}[rng.IntN(3)]()
			}
		})
		if joins < size.Cells()/2 {
			t.Errorf("%v: at most %d pieces were ever joined", size, joins)
		}
		r.Wait(time.Minute)
		r.Tap(image.Pt(-1, -1)) // so that hints are for a finger
		for range size.Cells() {
			if !g.Solved() {
				r.FollowHint(t, g)
			}
		}
		if !g.Solved() {
			t.Errorf("%v: hints left %v", size, g.table.Loose())
		}
	}
}

// check finds each piece once, on the table, and each group either in someone's hand or where a finger can take it.
func (b *board) check() error {
	all := slices.Clone(b.table.Placed())
	for i, group := range b.table.Loose() {
		all = append(all, group.Pieces...)
		first := group.Pieces[0]
		if carried := b.leader(first) != nil; group.Held != carried && (carried || !b.together(first, b.picked)) {
			return fmt.Errorf("%v: held is %v, but carried is %v", group.Pieces, group.Held, carried)
		}
		for _, piece := range group.Pieces {
			if at := ui.Centred(image.Rectangle{}, b.Cell).Add(b.restingAt(piece)); !at.In(b.area) || b.glides[piece].to != group.Offset {
				return fmt.Errorf("piece %d is at %v, off the table or away from its group", piece, at)
			}
		}
		if b.Ready() && !b.shows(i) {
			return fmt.Errorf("%v is hidden", group.Pieces)
		}
	}
	slices.Sort(all)
	if len(all) != b.size.Cells() || len(slices.Compact(all)) != b.size.Cells() {
		return fmt.Errorf("the pieces are %v", all)
	}
	return nil
}

// shows goes by the pieces' real shapes, where they will come to rest.
func (b *board) shows(i int) bool {
	loose := b.table.Loose()
	covers := func(group int, at image.Point) bool {
		return slices.ContainsFunc(loose[group].Pieces, func(piece int) bool { return b.pieces.Covers(piece, at.Sub(b.inPixels(loose[group].Offset))) })
	}
	const samples = 7
	for _, piece := range loose[i].Pieces {
		for n := range samples * samples {
			at := b.At(piece).Min.Sub(b.Origin).Add(b.inPixels(loose[i].Offset))
			at = at.Add(image.Pt(b.Cell.X*(n%samples*2+1), b.Cell.Y*(n/samples*2+1)).Div(2 * samples))
			seen := covers(i, at)
			for above := i + 1; seen && above < len(loose); above++ {
				seen = loose[above].Held || !covers(above, at)
			}
			if seen {
				return true
			}
		}
	}
	return false
}
