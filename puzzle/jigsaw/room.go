package jigsaw

import (
	"cmp"
	"math"
	"slices"

	"puzzlekiosk/input"
	"puzzlekiosk/puzzle"
)

// Room is the rectangle that loose pieces' cells keep within. The frame is inside it.
type Room struct{ Min, Max input.Point }

// clearance is the room left between the frame and a slot, for a knob.
const clearance = .33

// LeastPitch is the nearest that pieces are dealt to each other, where they are drawn smaller until they are lifted.
const LeastPitch = .75

// Holds reports whether all the pieces can lie round the frame, a pitch apart.
func (r Room) Holds(size puzzle.Size, pitch float64) bool {
	return r.bands(size, pitch).capacity(pitch) >= size.Cells()
}

// bands are what is above, left of, right of and below the frame.
type bands [4]Room

func (b bands) capacity(pitch float64) (pieces int) {
	for _, band := range b {
		cols, rows := band.capacity(pitch)
		pieces += cols * rows
	}
	return pieces
}

// bands gives the corners to whichever pair holds more with them.
func (r Room) bands(size puzzle.Size, pitch float64) bands {
	type point = input.Point
	width, height := float64(size.Cols), float64(size.Rows)
	gap := clearance
	if pitch <= 1 { // they are drawn smaller, and so need less
		gap = pitch - .85
	}
	tall := bands{
		{point{Y: r.Min.Y}, point{X: width, Y: -gap}},
		{r.Min, point{X: -gap, Y: r.Max.Y}},
		{point{X: width + gap, Y: r.Min.Y}, r.Max},
		{point{Y: height + gap}, point{X: width, Y: r.Max.Y}},
	}
	wide := bands{
		{r.Min, point{X: r.Max.X, Y: -gap}},
		{point{X: r.Min.X}, point{X: -gap, Y: height}},
		{point{X: width + gap}, point{X: r.Max.X, Y: height}},
		{point{X: r.Min.X, Y: height + gap}, r.Max},
	}
	if wide.capacity(pitch) > tall.capacity(pitch) {
		return wide
	}
	return tall
}

func (r Room) capacity(pitch float64) (cols, rows int) {
	fit := func(length float64) int { return max(0, int(math.Floor((length-1)/pitch))+1) }
	return fit(r.Max.X - r.Min.X), fit(r.Max.Y - r.Min.Y)
}

// slots returns the middles of at least as many places as there are pieces, spread as widely as
// can be round the frame, or failing that over it too. spare is the least room between two pieces in them.
func (r Room) slots(size puzzle.Size) (middles []input.Point, spare float64) {
	for hundredths := 250; hundredths >= int(100*LeastPitch); hundredths -= 5 {
		if pitch := float64(hundredths) / 100; r.Holds(size, pitch) {
			for _, band := range r.bands(size, pitch) {
				middles = append(middles, band.grid(pitch)...)
			}
			return middles, max(0, min(pitch-1, clearance))
		}
	}
	return r.grid(1), 0
}

// grid spreads as many pieces as fit evenly over a room, and returns their middles.
func (r Room) grid(pitch float64) (middles []input.Point) {
	spread := func(i, count int, from, to float64) float64 {
		step := max(pitch, (to-from)/float64(count))
		return (from+to)/2 + step*(float64(i)-float64(count-1)/2)
	}
	cols, rows := r.capacity(pitch)
	for i := range cols * rows {
		middles = append(middles, input.Point{X: spread(i%cols, cols, r.Min.X, r.Max.X), Y: spread(i/cols, rows, r.Min.Y, r.Max.Y)})
	}
	return middles
}

// confined returns the offset nearest to another at which a group is in the room.
func (t *Table) confined(g Group, offset input.Point) input.Point { return t.within(t.room, g, offset) }

// InFrame returns the offset nearest to another at which a group is over the frame.
func (t *Table) InFrame(g Group, offset input.Point) input.Point {
	return t.within(Room{Max: input.Point{X: float64(t.size.Cols), Y: float64(t.size.Rows)}}, g, offset)
}

func (t *Table) within(r Room, g Group, offset input.Point) input.Point {
	for _, piece := range g.Pieces {
		home := t.Home(piece)
		offset.X = max(r.Min.X+.5-home.X, min(offset.X, r.Max.X-.5-home.X))
		offset.Y = max(r.Min.Y+.5-home.Y, min(offset.Y, r.Max.Y-.5-home.Y))
	}
	return offset
}

// Tidy lines up the single pieces round the frame, those with a straight side first, and clear of the
// joined ones if there is room. Among themselves they keep their order, which gives nothing away.
func (t *Table) Tidy() {
	var singles []*Group
	var others []Group
	for i, g := range t.loose {
		if len(g.Pieces) == 1 && !g.Held {
			singles = append(singles, &t.loose[i])
		} else {
			others = append(others, g)
		}
	}
	inner := func(g *Group) int { return 1 - min(t.straightSides(g.Pieces[0]), 1) }
	slices.SortStableFunc(singles, func(a, b *Group) int { return cmp.Compare(inner(a), inner(b)) })

	slots, _ := t.room.slots(t.size)
	taken := func(slot input.Point) float64 { return max(0, 1+clearance-t.nearest(others, slot)) }
	slices.SortStableFunc(slots, func(a, b input.Point) int { return cmp.Compare(taken(a), taken(b)) })
	for i, g := range singles {
		g.Offset = t.confined(*g, slots[i].Sub(t.Home(g.Pieces[0])))
	}
	t.settle()
}

// nearest returns the distance from a point to the middle of the nearest of some groups' pieces.
func (t *Table) nearest(groups []Group, to input.Point) float64 {
	least := math.Inf(1)
	for _, g := range groups {
		for _, piece := range g.Pieces {
			least = min(least, distance(t.Home(piece).Add(g.Offset), to))
		}
	}
	return least
}
