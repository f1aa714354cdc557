package captions

import (
	"math"
	"slices"
)

// Names returns the pictures in the order of the exhibit, as it was read.
func (ed *Editor) Names() (names []string) {
	for _, p := range ed.ordered() {
		names = append(names, p.Name)
	}
	return names
}

// Arrange puts all the pictures in an order. It leaves alone a sheet that cannot be read, whose own order is not known.
func (ed *Editor) Arrange(names []string) {
	if slices.Equal(ed.Names(), names) || ed.topSheet().unreadable {
		return
	}
	last := 0.0
	for _, name := range names {
		p := ed.pictures[name]
		if p.order > last && p.order < math.MaxInt32 {
			last = p.order // the curator's own number will do
			continue
		}
		place := int(last)
		last = float64(place + 1)
		_ = ed.put(p, Row{orderCell(place)}) // a picture that can have no row stays unnumbered, at the end
	}
}

func isOrder(cell Cell) bool { return !cell.Ignored && columnOf(cell.Column).field == orderField }

// IsBare reports whether a row says nothing but whether its picture is hidden, and where it comes.
func (r Row) IsBare() bool {
	return !slices.ContainsFunc(r, func(cell Cell) bool { return cell.Text != "" && isNotHiding(cell) && !isOrder(cell) })
}
