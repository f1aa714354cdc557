package jigsaw

import (
	"cmp"
	"slices"

	"puzzlekiosk/input"
)

// How far from its middle a piece hides another: by its body, and at most, by a knob.
const (
	bodyReach = .55
	knobReach = .85
)

// glimpses are points of a piece, from its middle, that no socket ever takes away.
var glimpses = [...]input.Point{{}, {X: -.3, Y: -.3}, {X: .3, Y: -.3}, {X: -.3, Y: .3}, {X: .3, Y: .3}}

// above returns the groups that lie on top of one. Those that are held will move on.
func (t *Table) above(i int) []Group {
	above := t.loose[i+1:]
	for len(above) > 0 && above[len(above)-1].Held {
		above = above[:len(above)-1]
	}
	return above
}

// buried reports whether too little of a group shows for it to be found and taken.
func (t *Table) buried(i int) bool {
	g, above := t.loose[i], t.above(i)
	for _, piece := range g.Pieces {
		for _, glimpse := range glimpses {
			if t.nearest(above, t.Home(piece).Add(g.Offset).Add(glimpse)) > bodyReach {
				return false
			}
		}
	}
	return true
}

// unbury slides a group out to the nearest place where it shows.
func (t *Table) unbury(i int) {
	g := &t.loose[i]
	from, middle := g.Offset, t.Home(g.Pieces[0]).Add(g.Offset)
	places := t.room.grid(.6)
	slices.SortFunc(places, func(a, b input.Point) int { return cmp.Compare(a.Sub(middle).Length(), b.Sub(middle).Length()) })
	for _, place := range places {
		g.Offset = t.confined(*g, from.Add(place.Sub(middle)))
		if !t.buried(i) {
			return
		}
	}
}

// Suggest returns the piece that a person would be wise to place next: one whose middle shows,
// and best of all a corner, or one that has a straight side or continues what is in the frame. The table must not be solved.
func (t *Table) Suggest() (best int) {
	most := -1
	for i, g := range t.loose {
		for n, piece := range g.Pieces {
			worth := 2 * t.straightSides(piece)
			if t.Interlock(g.Pieces[n:n+1], t.placed) {
				worth += 3
			}
			better := worth > most || worth == most && piece < best
			if better && t.nearest(t.loose[i+1:], t.Home(piece).Add(g.Offset)) > knobReach {
				best, most = piece, worth
			}
		}
	}
	return best
}
