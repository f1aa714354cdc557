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
	// Number is its place in staff's order, from 1, or else the number that a sheet gave it, if any.
	Number *float64 `json:"number,omitempty"`
}

// numbers returns each picture's Number, or sheet.Unordered.
func (e *Exhibit) numbers() map[*Picture]float64 {
	numbers := make(map[*Picture]float64, len(e.Pictures))
	for i, p := range e.Pictures {
		numbers[p] = p.Number()
		if len(e.Catalogue.Order.Places) > 0 {
			numbers[p] = float64(i + 1)
		}
	}
	return numbers
}

// Delete leaves a marker for each picture. The caller adds the Moves that take their files away.
func (d *Draft) Delete(pictures []*Picture) (removals []Removal) {
	numbers := d.exhibit.numbers()
	for _, p := range pictures {
		r := d.record(p)
		removal := Removal{Record: *r.clone(), Values: d.exhibit.cellsOf(p).values()}
		if numbers[p] != sheet.Unordered {
			removal.Number = new(numbers[p])
		}
		if p.HiddenBy == exhibit.AsLogo {
			removal.Record.By = exhibit.AsLogo
		}
		d.forgetLogo(p.Name)
		removals = append(removals, removal)

		r.Deleted = &Deletion{At: d.tick()}
		for _, row := range p.rows {
			r.Deleted.Values = append(r.Deleted.Values, row.Values)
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
		values, _ = describe(p.File, values, "")
		d.setAll(p, values, func(field exhibit.Field) bool { return had.Edits[field].Value != nil })
	}
	d.restorePlaces(removals)
}

// restorePlaces goes by Number for the pictures whose places neither the Order nor a row still has.
func (d *Draft) restorePlaces(removals map[*Picture]Removal) {
	isPlaced := setOf(placeNames(d.Order.Places))
	numbers := d.exhibit.numbers()
	astray := map[*Picture]bool{}
	for p, removal := range removals {
		if removal.Number != nil && !isPlaced[p.Name] && p.Number() == sheet.Unordered {
			astray[p] = true
			numbers[p] = *removal.Number
		}
	}
	if len(astray) == 0 {
		return
	}
	order := slices.Clone(d.exhibit.Pictures)
	slices.SortStableFunc(order, func(a, b *Picture) int {
		if numbers[a] == numbers[b] && astray[a] != astray[b] && astray[a] {
			return -1
		}
		return cmp.Compare(numbers[a], numbers[b])
	})
	d.Arrange(namesOf(order))
}
