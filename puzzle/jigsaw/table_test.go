package jigsaw

import (
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlekiosk/input"
	"puzzlekiosk/puzzle"
)

const reach = .25

// The pieces are
//
//	0 1 2
//	3 4 5
//	6 7 8
func threeByThree() *Table {
	room := Room{Min: input.Point{X: -6, Y: -4}, Max: input.Point{X: 9, Y: 7}}
	return Scatter(puzzle.Size{Cols: 3, Rows: 3}, room, rand.New(rand.NewPCG(1, 0)))
}

func (t *Table) move(piece int, x, y float64) {
	t.Lift(piece)
	t.Carry(piece, input.Point{X: x, Y: y})
	t.Drop(piece, reach)
}

func (t *Table) expectGroup(tb testing.TB, offset input.Point, pieces ...int) {
	tb.Helper()
	g, _ := t.GroupOf(pieces[0])
	if !slices.Equal(slices.Sorted(slices.Values(g.Pieces)), pieces) || g.Offset != offset {
		tb.Errorf("the group is %v at %v, want %v at %v", g.Pieces, g.Offset, pieces, offset)
	}
}

func TestOnlyTrueNeighboursWithinReachJoin(t *testing.T) {
	table := threeByThree()
	table.move(0, 1, 1)
	table.move(4, 1, 1)   // it only touches at a corner
	table.move(1, 1.3, 1) // too far
	if table.Joins() != 0 {
		t.Fatalf("%d joined", table.Joins())
	}
	table.move(1, 1.2, .8)
	table.expectGroup(t, input.Point{X: 1, Y: 1}, 0, 1, 4)
	table.move(4, -2, 1)
	table.expectGroup(t, input.Point{X: -2, Y: 1}, 0, 1, 4)
}

func TestAGroupLocksInItsPlace(t *testing.T) {
	table := threeByThree()
	table.move(0, 1, 1)
	table.move(1, 1, 1)
	table.move(1, .2, -.2)
	if _, loose := table.GroupOf(0); loose || len(table.Placed()) != 2 || table.Joins() != 2 {
		t.Errorf("%v are placed, after %d joins", table.Placed(), table.Joins())
	}
}

func TestAPictureFinishedElsewhereGoesHome(t *testing.T) {
	table := threeByThree()
	for piece := range 9 {
		table.move(piece, 1, 1)
	}
	if len(table.Loose()) > 0 {
		t.Errorf("%v are loose", table.Loose())
	}
}

func TestAHeldGroupJoinsNothingUntilItIsDropped(t *testing.T) {
	table := threeByThree()
	dealt, _ := table.GroupOf(0)
	table.Lift(0)
	table.Carry(0, input.Point{X: 1, Y: 1})
	table.move(1, 1, 1)
	table.Resting().expectGroup(t, dealt.Offset, 0)
	table.expectGroup(t, input.Point{X: 1, Y: 1}, 1)
	table.Drop(0, reach)
	table.expectGroup(t, input.Point{X: 1, Y: 1}, 0, 1)
}

func TestAPieceSlidesOutFromUnderAnother(t *testing.T) {
	table := threeByThree()
	table.move(0, 1, 1)
	table.move(8, -1, -1)
	table.expectGroup(t, input.Point{X: -1, Y: -1}, 8)
	under, _ := table.GroupOf(0)
	if moved := distance(under.Offset, input.Point{X: 1, Y: 1}); moved < .25 || moved > 1 {
		t.Errorf("the piece underneath moved by %.2f", moved)
	}
}

func TestTidyingLeavesGroupsAndClearsTheFrame(t *testing.T) {
	table := threeByThree()
	table.move(0, -4, 0)
	table.move(1, -4, 0)
	for piece := 2; piece < 9; piece++ {
		table.move(piece, .4*float64(piece%2*2-1), .4)
	}
	table.Tidy()
	table.expectGroup(t, input.Point{X: -4}, 0, 1)
	for i, g := range table.Loose()[1:] {
		at := table.Home(g.Pieces[0]).Add(g.Offset)
		others := slices.Delete(slices.Clone(table.Loose()), i+1, i+2)
		if table.nearest(others, at) < 1 || distance(at, table.Home(4)) < 2 {
			t.Errorf("piece %v is at %v, on another or on the frame", g.Pieces, at)
		}
	}
}
