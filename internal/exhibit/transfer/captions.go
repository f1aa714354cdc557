package transfer

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
)

// Captions returns the exhibit's, for staff to edit and send back.
func (x Exhibit) Captions() sheet.Download {
	l := x.folder.Listing()
	d := sheet.Download{Exhibit: x.id(), At: l.Catalogue.Clock}
	for _, tag := range x.folder.Settings().Translations() {
		if key, err := sheet.LanguageKey(tag); err == nil && !slices.Contains(d.Translations, key) {
			d.Translations = append(d.Translations, key)
		}
	}
	for i, p := range l.Pictures {
		record := l.Export(p)
		record.Order = float64(i + 1)
		record.Credit = l.CreditParts(p)
		if sheet.CanName(p.Name) {
			d.Records = append(d.Records, sheet.NamedRecord{Name: p.Name, Size: p.Size, Record: record})
		}
	}
	return d
}

var ordering = exhibit.Field{Name: "order"}

// takeReturned makes staff's edits of the cells that were changed in a downloaded sheet. It returns an order with the pictures that were moved in their new places.
func (a *assembly) takeReturned(d *catalogue.Draft, l *folder.Listing, returned map[string]*sheet.Returned, order []string) []string {
	var listed []placing
	a.settled = map[CellID]bool{}
	for _, p := range l.Pictures {
		row := returned[p.Name]
		if row == nil {
			continue
		}
		isSamePicture, values := row.IsOf(p.Size), l.Values(p)
		for _, field := range row.Fields {
			value := row.Means(field)
			// A credit or the details are edited in part, so taking them whole would undo a colleague's change to the rest.
			clashes := (field.Name == exhibit.FieldCredit && row.Credit != nil || field.Name == exhibit.FieldDetails) && !row.Had(field, values[field])
			switch {
			case hasOnlyLostLetters(value, values[field], row.Sheet.UsedCodePage):
				a.settled[CellID{p.Name, field}] = true
			case row.IsEdited(field) && isSamePicture && !clashes && d.Receive(p, row.Receipt(field, value)):
				a.settled[CellID{p.Name, field}] = true
				d.Set(p, field, value)
			}
		}
		if row.HidingIsEdited && (row.Hidden || isSamePicture && d.Receive(p, row.Receipt(Hiding, ""))) {
			a.settled[CellID{p.Name, Hiding}] = true
			d.SetHidden(p, row.Hidden)
		}
		place := placing{name: p.Name, number: row.Order}
		if row.OrderIsEdited && d.Receive(p, row.Receipt(ordering, fmt.Sprint(row.Order))) {
			place.way = -1
			if row.WasRaised() {
				place.way = 1
			}
		}
		listed = append(listed, place)
	}
	return rearranged(order, listed)
}

// hasOnlyLostLetters reports whether a cell is a value as a code page has it, with question marks or plain letters for those that it lacks.
func hasOnlyLostLetters(cell, value string, usedCodePage bool) bool {
	return cell != value && slices.EqualFunc([]rune(cell), []rune(value), func(got, had rune) bool {
		return got == had || had > unicode.MaxASCII && (got == '?' || usedCodePage && had > unicode.MaxLatin1 && got <= unicode.MaxASCII)
	})
}

// placing is a picture's number in a returned sheet.
type placing struct {
	name   string
	number float64
	// way is -1 if it has been moved up, and 1 if down.
	way int
}

// rearranged has each picture that has been moved follow the one that it follows in the sheet. Given another's number, it takes that one's place.
func rearranged(order []string, listed []placing) []string {
	slices.SortStableFunc(listed, func(a, b placing) int { return cmp.Or(cmp.Compare(a.number, b.number), a.way-b.way) })
	followers, isMoved, last := map[string][]string{}, map[string]bool{}, ""
	for _, place := range listed {
		if place.way == 0 {
			last = place.name
			continue
		}
		isMoved[place.name] = true
		followers[last] = append(followers[last], place.name)
	}
	next := followers[""]
	for _, name := range order {
		if !isMoved[name] {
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
				isEmptied := row.returned != nil && row.returned.IsEdited(field)
				if repeat.Now == repeat.Was || row.Values[field] == "" && !isEmptied || a.settled[repeat.CellID] {
					continue
				}
				a.repeats = append(a.repeats, repeat)
				if isTaken[repeat.CellID] {
					d.Set(p, field, repeat.Now)
				}
			}
			if showing := (CellID{p.Name, Hiding}); row.Shows && p.HiddenBy != exhibit.Shown && !a.settled[showing] {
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
