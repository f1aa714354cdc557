package catalogue

import (
	"cmp"
	"maps"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
)

// Removal is what a deleted picture takes to the trash, so that it can come back whole to any exhibit.
type Removal struct {
	Record Record `json:"record"`
	// Values is what the sheets said of it.
	Values exhibit.Values `json:"values,omitempty"`
	// Position is where it came in the order, from 1, or 0 if that is not known. Number is the one that a sheet gave it, if any.
	Position int      `json:"position"`
	Number   *float64 `json:"number,omitempty"`
}

// Delete leaves a marker for each picture. The caller adds the Moves that take their files away.
func (d *Draft) Delete(pictures []*Picture) (removals []Removal) {
	for _, p := range pictures {
		r := d.record(p)
		removal := Removal{Record: *r.clone(), Values: d.exhibit.cellsOf(p).values(), Position: slices.Index(d.order, p.Name) + 1}
		if p.Number() != sheet.Unordered {
			removal.Number = new(p.Number())
		}
		if p.HiddenBy == exhibit.AsLogo {
			removal.Record.By = exhibit.AsLogo
		}
		d.forgetLogo(p.Name)
		removals = append(removals, removal)

		r.Deleted = &Deletion{At: d.tick()}
		for _, row := range p.rows {
			own := maps.Clone(row.Values)
			maps.DeleteFunc(own, func(field exhibit.Field, _ string) bool { return d.exhibit.isLeftOver(p, row, field) })
			r.Deleted.Values = append(r.Deleted.Values, own)
			if row.Key != "" {
				r.Deleted.Keys = append(r.Deleted.Keys, row.Key)
			}
		}
	}
	return removals
}

// Restore gives pictures that are coming back what they had. Each follows
// its rows again, and keeps as edits what was said by rows that have gone.
func (d *Draft) Restore(removals map[*Picture]Removal) {
	d.tick()
	for p, removal := range removals {
		had := removal.Record
		r := d.record(p)
		r.Edits = maps.Clone(had.Edits)
		r.By = had.By
		r.Inherited = had.Inherited
		r.ShownAfter = had.ShownAfter
		if had.By == exhibit.AsLogo {
			r.By = exhibit.Shown
			d.MarkLogo(p.Name)
		}

		decided := d.exhibit.cellsOf(p)
		values := decided.values()
		for field, value := range removal.Values {
			if _, ok := decided[field]; !ok {
				values[field] = value
			}
		}
		values, _ = describe(*p.File, values, "")
		d.setAll(p, values, func(field exhibit.Field) bool { return had.Edits[field].Value != nil })
	}
	if len(d.Order.Places) > 0 {
		d.restorePositions(removals)
	} else {
		d.restoreNumbers(removals)
	}
}

// restorePositions is for the pictures that staff's order has no place for, as it was set after they were deleted.
func (d *Draft) restorePositions(removals map[*Picture]Removal) {
	isPlaced := setOf(placeNames(d.Order.Places))
	isAstray := func(p *Picture) bool { return removals[p].Position > 0 && !isPlaced[p.Name] }
	order := slices.DeleteFunc(slices.Clone(d.exhibit.Pictures), isAstray)
	astray := slices.DeleteFunc(slices.Clone(d.exhibit.Pictures), func(p *Picture) bool { return !isAstray(p) })
	slices.SortStableFunc(astray, func(a, b *Picture) int { return removals[a].Position - removals[b].Position })
	for _, p := range astray {
		order = slices.Insert(order, min(removals[p].Position-1, len(order)), p)
	}
	d.Arrange(namesOf(order))
}

// restoreNumbers is for the pictures whose numbered rows have gone.
func (d *Draft) restoreNumbers(removals map[*Picture]Removal) {
	number := func(p *Picture) float64 {
		if had := removals[p].Number; had != nil && p.Number() == sheet.Unordered {
			return *had
		}
		return p.Number()
	}
	order := slices.Clone(d.exhibit.Pictures)
	slices.SortStableFunc(order, func(a, b *Picture) int {
		// If another has its number now, it goes before that one.
		return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(b.Number(), a.Number()))
	})
	d.Arrange(namesOf(order))
}
