package transfer

import (
	"cmp"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
)

// Captions returns the exhibit's, for staff to edit and send back.
func (x Exhibit) Captions() sheet.Download {
	l := x.folder.Listing()
	d := sheet.Download{Exhibit: x.id()}
	for _, tag := range x.folder.Settings().Languages[1:] {
		if key, err := sheet.LanguageKey(tag); err == nil && !slices.Contains(d.Translations, key) {
			d.Translations = append(d.Translations, key)
		}
	}
	for i, p := range l.Pictures {
		record := l.Export(p)
		record.Order = float64(i + 1)
		if sheet.CanName(p.Name) {
			d.Records = append(d.Records, sheet.NamedRecord{Name: p.Name, Record: record})
		}
	}
	return d
}

// takeReturned makes staff's edits of the cells that were changed in a downloaded sheet. It returns an order with the pictures that were moved in their new places.
func takeReturned(d *catalogue.Draft, l *folder.Listing, returned map[string]*sheet.Returned, order []string) []string {
	var listed []string
	for _, p := range l.Pictures {
		row := returned[p.Name]
		if row == nil {
			continue
		}
		listed = append(listed, p.Name)
		for _, field := range row.Fields {
			if row.IsEdited(field) {
				d.Set(p, field, row.Means(field))
			}
		}
		if row.HidingIsEdited {
			d.SetHidden(p, row.Hidden)
		}
	}

	// Each that has been moved follows the picture that it follows in the sheet. Given another's number, it goes before that one.
	slices.SortStableFunc(listed, func(a, b string) int {
		if byNumber := cmp.Compare(returned[a].Order, returned[b].Order); byNumber != 0 || returned[a].OrderIsEdited == returned[b].OrderIsEdited {
			return byNumber
		}
		if returned[a].OrderIsEdited {
			return -1
		}
		return 1
	})
	followers, last := map[string][]string{}, ""
	for _, name := range listed {
		if returned[name].OrderIsEdited {
			followers[last] = append(followers[last], name)
		} else {
			last = name
		}
	}
	next := followers[""]
	for _, name := range order {
		if row := returned[name]; row == nil || !row.OrderIsEdited {
			next = append(append(next, name), followers[name]...)
			delete(followers, name) // an order may name a picture twice
		}
	}
	return next
}

// takeRepeats lists the cells of the Offer's sheets that say something other than the picture would, and makes edits of those that are Taken.
func (a *assembly) takeRepeats(d *catalogue.Draft, l *folder.Listing) {
	isTaken := map[CellID]bool{}
	for _, id := range a.decisions.Taken {
		isTaken[id] = true
	}
	for _, p := range l.Pictures {
		values := l.Values(p)
		for _, row := range a.rowsOf(p.Name) {
			for _, field := range row.Fields {
				repeat := Change{CellID{p.Name, field}, values[field], row.Means(field)}
				if repeat.Now == repeat.Was || row.Values[field] == "" || row.isEdited(field) {
					continue
				}
				a.repeats = append(a.repeats, repeat)
				if isTaken[repeat.CellID] {
					d.Set(p, field, repeat.Now)
				}
			}
			if showing := (CellID{p.Name, Hiding}); row.Shows && p.HiddenBy != exhibit.Shown && !row.isEdited(Hiding) {
				a.repeats = append(a.repeats, Change{CellID: showing})
				if isTaken[showing] {
					d.SetHidden(p, false)
				}
			}
		}
	}
}

// offeredRow is one of the Offer's. returned is nil unless it was downloaded from this exhibit.
type offeredRow struct {
	*sheet.Row
	returned *sheet.Returned
}

func (r offeredRow) isEdited(field exhibit.Field) bool {
	if r.returned != nil && field == Hiding {
		return r.returned.HidingIsEdited
	}
	return r.returned != nil && r.returned.IsEdited(field)
}

func (a *assembly) rowsOf(picture string) (rows []offeredRow) {
	for _, labels := range a.labels {
		for _, row := range labels.Rows[picture] {
			rows = append(rows, offeredRow{Row: row})
		}
		if returned := labels.Returned[picture]; returned != nil {
			rows = append(rows, offeredRow{returned.Row, returned})
		}
	}
	return rows
}
