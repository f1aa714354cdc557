package puzzle

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func everySize() (sizes []Size) {
	for cols := MinSide; cols <= MaxSide; cols++ {
		for rows := MinSide; rows <= MaxSide; rows++ {
			sizes = append(sizes, Size{cols, rows})
		}
	}
	return sizes
}

func mustParse(t testing.TB, text string) Board {
	t.Helper()
	b, err := ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// byDistance returns the boards that moves can reach, by distance from the goal.
func byDistance(size Size) (all [][]Board) {
	seen := map[Board]bool{Solved(size): true}
	for boards := []Board{Solved(size)}; len(boards) > 0; {
		all = append(all, boards)
		var next []Board
		for _, b := range boards {
			for d := range Direction(directions) {
				if moved, _ := b.Move(d); !seen[moved] {
					seen[moved] = true
					next = append(next, moved)
				}
			}
		}
		boards = next
	}
	return all
}

func finishes(b Board, path Path) bool {
	for _, d := range path {
		var ok bool
		b, ok = b.Move(d)
		if !ok {
			return false
		}
	}
	return b.IsSolved()
}

func swapTwoTiles(b Board) Board {
	i, j := (b.gap+1)%b.size.Cells(), (b.gap+2)%b.size.Cells()
	b.tiles[i], b.tiles[j] = b.tiles[j], b.tiles[i]
	return b
}

func TestPublishedDistances(t *testing.T) {
	twoByThree := []int{1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1}
	for size, want := range map[Size][]int{ // OEIS A089473, A090034 and A090035
		{3, 3}: {
			1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
			10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
		},
		{2, 3}: twoByThree,
		{3, 2}: twoByThree,
		{2, 4}: {
			1, 2, 3, 6, 10, 14, 19, 28, 42, 61, 85, 119, 161, 215, 293, 396, 506, 632, 788, 985,
			1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88, 39, 19, 7, 1,
		},
	} {
		var got []int
		for distance, boards := range byDistance(size) {
			got = append(got, len(boards))
			for i, b := range boards {
				if !b.Solvable() || swapTwoTiles(b).Solvable() {
					t.Fatalf("%v: wrong about solvability", b)
				}
				if i%50 > 1 {
					continue
				}
				if path, err := Solve(b); err != nil || len(path) != distance || !finishes(b, path) {
					t.Fatalf("Solve(%v) = %v, %v; want %d moves", b, path, err, distance)
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: boards by distance = %v, want %v", size, got, want)
		}
	}
}

func TestFarthestBoards(t *testing.T) {
	for _, text := range []string{"8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"} {
		b := mustParse(t, text)
		if path, _ := Solve(b); len(path) != 31 || !finishes(b, path) {
			t.Errorf("Solve(%v) = %v, want 31 moves", b, path)
		}
	}
}

func TestSolvabilityOfEveryShape(t *testing.T) {
	rng := seeded(1)
	for _, size := range everySize() {
		b := Solved(size)
		for range 2000 {
			b, _ = b.Move(Direction(rng.IntN(directions)))
			if !b.Solvable() {
				t.Fatalf("%v was reached by moves but is called unsolvable", b)
			}
			if _, err := Solve(swapTwoTiles(b)); !errors.Is(err, errUnsolvable) {
				t.Fatalf("%v with two tiles swapped: error %v", b, err)
			}
		}
	}
}

func TestDeals(t *testing.T) {
	for _, size := range everySize() {
		for level := Easy; level <= Hard; level++ {
			for seed := range uint64(30) {
				b := Deal(size, level, seeded(seed))
				if !b.Solvable() || b.IsSolved() || b.GapCell() != size.Cells()-1 {
					t.Fatalf("%v deal %v breaks a rule", level, b)
				}
				if again := Deal(size, level, seeded(seed)); again != b {
					t.Fatalf("one seed dealt %v and %v", b, again)
				}
			}
		}
	}
}

func TestLevelsAreExactDistances(t *testing.T) {
	for level, want := range map[Level][]int{Easy: {6, 8, 10}, Normal: {12, 14, 16}, Hard: {20, 22, 24, 26, 28}} {
		var seen []int
		for seed := range uint64(300) {
			path, _ := Solve(Deal(Size{3, 3}, level, seeded(seed)))
			seen = append(seen, min(len(path), 28))
		}
		slices.Sort(seen)
		seen = slices.Compact(seen)
		if !slices.Equal(seen, want) {
			t.Errorf("%v deals need %v moves, want %v", level, seen, want)
		}
	}
}

func TestPushMovesTheWholeLine(t *testing.T) {
	b := mustParse(t, "1 2 3/4 5 6/7 8 0")
	for cell, want := range map[int]string{
		6: "1 2 3/4 5 6/0 7 8", 7: "1 2 3/4 5 6/7 0 8", 2: "1 2 0/4 5 3/7 8 6", 4: b.String(), 8: b.String(),
	} {
		got := b
		d, tiles := b.Push(cell)
		for range tiles {
			got, _ = got.Move(d)
		}
		if got.String() != want {
			t.Errorf("pushing cell %d gave %v, want %v", cell, got, want)
		}
	}
	if _, ok := mustParse(t, "1 2 0/3 4 5").Move(Left); ok {
		t.Error("a tile wrapped round the edge")
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "rows with",
		"1 2 3/4 5":                   "row 2 has 2 cells",
		"1 2/3 3":                     "3 appears twice",
		"1 2/3 4":                     `"4" is not a number from 0 to 3`,
		"1 x/3 0":                     `"x" is not`,
		"1 -2/3 0":                    `"-2" is not`,
		"1/0":                         "each side must be 2 to 6",
		"1 2 3 4 5 6 7/8 9 1 1 1 1 0": "each side must be 2 to 6",
	} {
		if _, err := ParseBoard(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseBoard(%q): error %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{"3", "1x3", "3x7", "3x3x3", "axb"} {
		if size, err := ParseSize(text); err == nil {
			t.Errorf("ParseSize(%q) = %v", text, size)
		}
	}
	if size, err := ParseSize("4 × 3"); err != nil || size != (Size{4, 3}) {
		t.Errorf("ParseSize = %v, %v", size, err)
	}
}

func BenchmarkDeal(b *testing.B) {
	for level := Easy; level <= Hard; level++ {
		b.Run(level.String(), func(b *testing.B) {
			rng := seeded(1)
			for b.Loop() {
				Deal(Size{3, 3}, level, rng)
			}
		})
	}
}

func FuzzNotation(f *testing.F) {
	f.Add("1 2 3/4,5,6/7 8 0")
	f.Add("4 × 3")
	f.Fuzz(func(t *testing.T, text string) {
		if board, err := ParseBoard(text); err == nil {
			if again, err := ParseBoard(board.String()); again != board {
				t.Errorf("%v is read back as %v (%v)", board, again, err)
			}
		}
		if size, err := ParseSize(text); err == nil {
			if again, err := ParseSize(size.String()); again != size {
				t.Errorf("%v is read back as %v (%v)", size, again, err)
			}
		}
	})
}
