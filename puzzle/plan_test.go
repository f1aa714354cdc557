package puzzle

import (
	"fmt"
	"testing"
)

func TestPlansFinishEveryShape(t *testing.T) {
	for _, size := range everySize() {
		for seed := range uint64(6) {
			b := walk(size, []int{12, 60, 999}[seed%3], seeded(seed))
			b, _ = b.Move(Right)
			path, shortest, err := Plan(b)
			if err != nil || !finishes(b, path) || !finishes(b, byHand(b)) {
				t.Fatalf("Plan(%v) = %v, %v", b, path, err)
			}
			if !shortest {
				continue
			}
			if best, _ := Solve(b); len(best) != len(path) {
				t.Fatalf("%v: a plan of %d is called shortest, but %d will do", b, len(path), len(best))
			}
		}
	}
}

// The search's work grows with the distance, so the far boards are the ones that could pass the budget.
func TestThreeByThreePlansAreShortest(t *testing.T) {
	all := rings(Size{3, 3})
	for distance := 29; distance < len(all); distance++ {
		for _, b := range all[distance] {
			s := newSearch(b, exactBudget/2)
			if path, ok := s.run(distance); !ok || len(path) != distance {
				t.Fatalf("%v is not solved in half the budget", b)
			}
		}
	}
}

func TestJigsawTakesOnlyTheRightPieceOrItsLike(t *testing.T) {
	size := Size{4, 3}
	var like Likeness
	like.Join(0, 1)
	like.Join(5, 11)
	like.Join(11, 1)
	family := map[int]bool{0: true, 1: true, 5: true, 11: true}
	for seed := range uint64(50) {
		rng := seeded(seed)
		for j := DealJigsaw(size, rng); j.Left() > 0; {
			slot, cell := rng.IntN(12), rng.IntN(14)-1
			home, inTray := j.Piece(slot)
			want := inTray && (home == cell || family[home] && family[cell]) && !j.Filled(cell)
			next, ok := j.Place(slot, cell, like)
			if _, still := next.Piece(slot); ok != want || ok && (still || !next.Filled(cell) || next.Left() != j.Left()-1) || !ok && next != j {
				t.Fatalf("piece %d to cell %d: %v, from %v to %v", home, cell, ok, j, next)
			}
			j = next
		}
	}
}

func TestLooksSolved(t *testing.T) {
	var like Likeness
	like.Join(0, 1)
	like.Join(1, 2)
	if !like.LooksSolved(mustParse(t, "2 3 1/4 5 0")) || like.LooksSolved(mustParse(t, "1 2 4/5 3 0")) || like.LooksSolved(mustParse(t, "1 2 3/4 0 5")) {
		t.Error("wrong about what looks finished")
	}
}

func BenchmarkPlan(b *testing.B) {
	for side := 3; side <= MaxSide; side++ {
		b.Run(fmt.Sprint(Size{side, side}), func(b *testing.B) {
			rng, moves := seeded(1), 0
			for b.Loop() {
				path, _, _ := Plan(Deal(Size{side, side}, Hard, rng))
				moves += len(path)
			}
			b.ReportMetric(float64(moves)/float64(b.N), "moves")
		})
	}
}
