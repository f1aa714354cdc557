// Package jigsaw holds the jigsaw's rules: where its pieces lie, and how they join.
// Lengths are in cells, from the top left corner of the frame. A piece goes by the number of its cell.
package jigsaw

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"puzzlekiosk/input"
	"puzzlekiosk/puzzle"
)

// Group is loose pieces that have been joined, or one alone.
type Group struct {
	// Pieces is never changed, so copies of a Table can share it.
	Pieces []int
	// Offset is the way from where they belong to where they lie.
	Offset input.Point
	// Held is true between Lift and Drop. A held group joins no other.
	Held bool

	lifted input.Point // its Offset at Lift
}

// Table is a jigsaw in progress. Every loose group is within its Room, and some of each can be seen.
type Table struct {
	size   puzzle.Size
	room   Room
	placed []int   // locked in the frame
	loose  []Group // from back to front
}

// Scatter deals the pieces round the frame.
func Scatter(size puzzle.Size, room Room, rng *rand.Rand) *Table {
	t := &Table{size: size, room: room}
	slots, spare := room.slots(size)
	rng.Shuffle(len(slots), func(i, j int) { slots[i], slots[j] = slots[j], slots[i] })
	for i, piece := range rng.Perm(size.Cells()) {
		stray := input.Point{X: rng.Float64() - .5, Y: rng.Float64() - .5}.Mul(spare)
		g := Group{Pieces: []int{piece}}
		g.Offset = t.confined(g, slots[i].Add(stray).Sub(t.Home(piece)))
		t.loose = append(t.loose, g)
	}
	return t
}

// Home returns the middle of a piece's cell in the frame.
func (t *Table) Home(piece int) input.Point {
	return input.Point{X: float64(piece%t.size.Cols) + .5, Y: float64(piece/t.size.Cols) + .5}
}

// Placed returns the pieces that are locked in the frame. It must not be changed.
func (t *Table) Placed() []int { return t.placed }

// Loose returns the other pieces, from back to front. It must not be changed.
func (t *Table) Loose() []Group { return t.loose }

// Joins counts from 0 at the deal to the number of pieces at the end.
func (t *Table) Joins() int { return t.size.Cells() - len(t.loose) }

// GroupOf returns a piece's group, or false if it is not loose.
func (t *Table) GroupOf(piece int) (Group, bool) {
	if i := t.find(piece); i >= 0 {
		return t.loose[i], true
	}
	return Group{}, false
}

func (t *Table) find(piece int) int {
	return slices.IndexFunc(t.loose, func(g Group) bool { return slices.Contains(g.Pieces, piece) })
}

// OnBorder reports whether a piece has a straight side.
func (t *Table) OnBorder(piece int) bool { return t.straightSides(piece) > 0 }

func (t *Table) straightSides(piece int) (sides int) {
	for d := range puzzle.Right + 1 {
		if _, inside := t.size.Step(piece, d); !inside {
			sides++
		}
	}
	return sides
}

// Interlock reports whether any of some pieces belongs next to any of some others.
func (t *Table) Interlock(some, others []int) bool {
	for _, piece := range some {
		for d := range puzzle.Right + 1 {
			if next, inside := t.size.Step(piece, d); inside && slices.Contains(others, next) {
				return true
			}
		}
	}
	return false
}

// Lift takes up a loose piece's group, unless it is held already, and brings it to the front.
func (t *Table) Lift(piece int) {
	g := t.remove(t.find(piece))
	if !g.Held {
		g.Held = true
		g.lifted = g.Offset
	}
	t.loose = append(t.loose, g)
}

func (t *Table) remove(i int) Group {
	g := t.loose[i]
	t.loose = slices.Delete(t.loose, i, i+1)
	return g
}

// Carry moves a held group as near to an offset as the room allows.
func (t *Table) Carry(piece int, offset input.Point) {
	g := &t.loose[t.find(piece)]
	g.Offset = t.confined(*g, offset)
}

// Leave lets go of a held group where it is, without joining it to anything.
func (t *Table) Leave(piece int) {
	t.loose[t.find(piece)].Held = false
	t.settle()
}

// PutBack returns a held group to where it was lifted.
func (t *Table) PutBack(piece int) {
	t.Carry(piece, t.loose[t.find(piece)].lifted)
	t.Leave(piece)
}

// Drop lets go of a held group. It joins each true neighbour that is within reach, and
// locks if the frame is. The last group locks wherever it is.
func (t *Table) Drop(piece int, reach float64) {
	g := t.remove(t.find(piece))
	g.Held = false
	for {
		if distance(g.Offset, input.Point{}) <= reach {
			g.Offset = input.Point{}
		}
		i := slices.IndexFunc(t.loose, func(other Group) bool {
			return !other.Held && distance(g.Offset, other.Offset) <= reach && t.Interlock(g.Pieces, other.Pieces)
		})
		if i < 0 {
			break
		}
		other := t.remove(i)
		if len(other.Pieces) >= len(g.Pieces) && g.Offset != (input.Point{}) { // the smaller moves
			g.Offset = other.Offset
		}
		g.Pieces = slices.Concat(other.Pieces, g.Pieces)
		g.Offset = t.confined(g, g.Offset)
	}
	if g.Offset == (input.Point{}) || len(g.Pieces) == t.size.Cells() {
		t.placed = slices.Concat(t.placed, g.Pieces)
	} else {
		t.loose = append(t.loose, g)
	}
	t.settle()
}

// distance is along whichever axis it is longer, so that all of a cell is within half of its middle.
func distance(a, b input.Point) float64 { return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y)) }

// Resting returns a copy in which every held group is back where it was lifted.
func (t *Table) Resting() *Table {
	rest := *t
	rest.loose = slices.Clone(t.loose)
	for i, g := range rest.loose {
		if g.Held {
			rest.loose[i] = Group{Pieces: g.Pieces, Offset: g.lifted}
		}
	}
	return &rest
}

// Resize gives the table another room, and moves in whatever is outside it.
func (t *Table) Resize(room Room) {
	t.room = room
	for i, g := range t.loose {
		t.loose[i].Offset = t.confined(g, g.Offset)
	}
	t.settle()
}

// settle puts small groups above large ones, and held ones above all, and then frees any that are buried.
func (t *Table) settle() {
	depth := func(g Group) int {
		if g.Held {
			return 0
		}
		return len(g.Pieces)
	}
	slices.SortStableFunc(t.loose, func(a, b Group) int { return cmp.Compare(depth(b), depth(a)) })
	for i := range slices.Backward(t.loose) {
		if t.buried(i) {
			t.unbury(i)
		}
	}
}
