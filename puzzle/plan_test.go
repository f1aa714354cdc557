package puzzle

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func TestPlansFinishEveryShape(t *testing.T) {
	lengths := []int{12, 60, 999}
	for _, size := range everySize() {
		for seed := range uint64(6) {
			b := walk(size, lengths[seed%3], seeded(seed))
			b, _ = b.Move(Right)
			path, shortest, err := Plan(b)
			if err != nil || !finishes(b, path) || !finishes(b, solveByLines(b)) {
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
	all := byDistance(Size{3, 3})
	for distance := 29; distance < len(all); distance++ {
		for _, b := range all[distance] {
			s := newSearch(b, exactBudget)
			if path, ok := s.run(distance); !ok || len(path) != distance {
				t.Fatalf("%v is not solved within the budget", b)
			}
		}
	}
}

func TestTilesTakesOnlyTheRightPieceOrItsLike(t *testing.T) {
	size := Size{4, 3}
	var like Likeness
	like.Join(0, 1)
	like.Join(5, 11)
	like.Join(11, 1)
	family := map[int]bool{0: true, 1: true, 5: true, 11: true}
	for seed := range uint64(50) {
		rng := seeded(seed)
		j := DealTiles(size, rng)
		for tries := 0; j.Left() > 0; tries++ {
			if tries == 100_000 {
				t.Fatalf("%v cannot be finished", j)
			}
			slot, cell := rng.IntN(12), rng.IntN(14)-1
			home, inTray := j.Piece(slot)
			want := inTray && (home == cell || family[home] && family[cell]) && !j.Filled(cell)
			next, ok := j.Place(slot, cell, like)
			_, stillInTray := next.Piece(slot)
			placed := !stillInTray && next.Left() == j.Left()-1 && next.Filled(cell)
			if ok != want || ok && !placed || !ok && next != j {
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

// BenchmarkPlan takes hard deals, and for 3×3 the boards that are farthest from solved too.
func BenchmarkPlan(b *testing.B) {
	measure := func(name string, boards []Board) {
		b.Run(name, func(b *testing.B) {
			var total, slowest time.Duration
			for _, board := range boards {
				best := time.Hour // of three, since the machine may have been busy
				for range 3 {
					began := b.Elapsed()
					_, _, _ = Plan(board)
					best = min(best, b.Elapsed()-began)
				}
				total += best
				slowest = max(slowest, best)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total.Seconds()*1000/float64(len(boards)), "ms-mean")
			b.ReportMetric(slowest.Seconds()*1000, "ms-slowest")
		})
	}
	measure("farthest", slices.Concat(byDistance(Size{3, 3})[28:]...))
	for side := 3; side <= MaxSide; side++ {
		size := Size{side, side}
		rng := seeded(1)
		deals := make([]Board, 200)
		for i := range deals {
			deals[i] = Deal(size, Hard, rng)
		}
		measure(fmt.Sprint(size), deals)
	}
}
