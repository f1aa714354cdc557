package jigsaw

import (
	"slices"

	"puzzlekiosk/input"
	"puzzlekiosk/puzzle"
)

// Arrangement is how a Table's pieces lie, as it can be stored.
type Arrangement struct {
	Placed []int   `json:"placed"`
	Loose  []Lying `json:"loose"`
}

// Lying is a Group at rest.
type Lying struct {
	Pieces []int   `json:"pieces"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
}

// Arrangement has every held group back where it was lifted.
func (t *Table) Arrangement() Arrangement {
	a := Arrangement{Placed: t.placed}
	for _, g := range t.Resting().loose {
		a.Loose = append(a.Loose, Lying{g.Pieces, g.Offset.X, g.Offset.Y})
	}
	return a
}

// Fits reports whether it has each piece of a size once, and is unfinished.
func (a Arrangement) Fits(size puzzle.Size) bool {
	pieces := slices.Clone(a.Placed)
	for _, g := range a.Loose {
		if len(g.Pieces) == 0 {
			return false
		}
		pieces = append(pieces, g.Pieces...)
	}
	slices.Sort(pieces)
	for i, piece := range pieces {
		if piece != i {
			return false
		}
	}
	return len(pieces) == size.Cells() && len(a.Loose) > 0
}

// Table returns one that has no room until it is resized.
func (a Arrangement) Table(size puzzle.Size) *Table {
	t := &Table{size: size, placed: a.Placed}
	for _, g := range a.Loose {
		t.loose = append(t.loose, Group{Pieces: g.Pieces, Offset: input.Point{X: g.X, Y: g.Y}})
	}
	return t
}
