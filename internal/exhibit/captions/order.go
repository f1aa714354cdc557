package captions

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// Move gives a picture a place in the order, or the nearest that there is, and numbers them all from 1.
func (ed *Editor) Move(name string, to int) error {
	moved := ed.pictures[name]
	if moved == nil {
		return missingError(name)
	}
	order := ed.ordered()
	from := slices.Index(order, moved)
	to = max(0, min(to, len(order)-1))
	if from == to {
		return nil
	}
	if err := ed.put(moved, Row{orderCell(to)}); err != nil {
		return err
	}
	order = slices.Delete(order, from, from+1)
	ed.number(slices.Insert(order, to, moved))
	return nil
}

// IndexOf returns a picture's index in the order, or -1.
func (ed *Editor) IndexOf(name string) int { return slices.Index(ed.ordered(), ed.pictures[name]) }

// number sets the order cells to 1, 2, 3 and so on.
func (ed *Editor) number(order []*picture) {
	for i, p := range order {
		if p.order != float64(i+1) {
			_ = ed.put(p, Row{orderCell(i)}) // one whose name cannot be written stays unnumbered, at the end
		}
	}
}

func orderCell(place int) Cell { return Cell{Column: orderField, Text: strconv.Itoa(place + 1)} }

// Place is where a picture was before it was taken. The zero Place is not known, and fits anywhere.
type Place struct {
	Index int `json:"index"`
	// Previous and Next are the nearest pictures that stayed, if any.
	Previous string `json:"previous,omitempty"`
	Next     string `json:"next,omitempty"`
}

// Places returns those of pictures that are about to be taken together.
func (ed *Editor) Places(names []string) map[string]Place {
	places := map[string]Place{}
	for _, name := range names {
		places[name] = Place{}
	}
	var previous string
	var since []string // those taken since previous
	for i, p := range ed.ordered() {
		if _, taken := places[p.Name]; taken {
			places[p.Name] = Place{Index: i, Previous: previous}
			since = append(since, p.Name)
			continue
		}
		for _, name := range since {
			places[name] = Place{Index: places[name].Index, Previous: previous, Next: p.Name}
		}
		previous = p.Name
		since = nil
	}
	return places
}

// RestorePlaces follows Restore. A picture's own row puts it back between its
// neighbours, unless the others have been numbered again. It then goes back to its index.
func (ed *Editor) RestorePlaces(places map[string]Place) {
	order := ed.ordered()
	indices := map[string]int{}
	for i, p := range order {
		indices[p.Name] = i
	}
	astray := maps.Clone(places)
	maps.DeleteFunc(astray, func(name string, place Place) bool { return place.fits(indices[name], indices) })
	if len(astray) == 0 {
		return
	}
	order = slices.DeleteFunc(order, func(p *picture) bool {
		_, isAstray := astray[p.Name]
		return isAstray
	})
	byIndex := func(a, b string) int { return cmp.Or(cmp.Compare(astray[a].Index, astray[b].Index), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(astray), byIndex) {
		at := max(0, min(astray[name].Index, len(order)))
		order = slices.Insert(order, at, ed.pictures[name])
	}
	ed.number(order)
}

// fits reports whether an index lies between those of the neighbours that are still there.
func (p Place) fits(index int, indices map[string]int) bool {
	previous, hasPrevious := indices[p.Previous]
	next, hasNext := indices[p.Next]
	return (!hasPrevious || previous < index) && (!hasNext || index < next)
}
