package sheet

import (
	"cmp"
	"slices"
	"strings"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// worksheet is a table that may be the one of captions.
type worksheet struct {
	table
	heading header
	// named is the number of pictures that its cells name.
	named int
}

// chooseTables returns nil for one that the sheet does not have. It says which others look like captions.
func (r *reader) chooseTables(tables []table) (captions, details *table) {
	isNamedForDetails := IsDetails(r.File)
	isNamedForCaptions := IsCaptions(r.File) && !isNamedForDetails && len(tables) == 1
	var others []worksheet
	for _, t := range tables {
		if h := asHeader(t.header); details == nil && h.isOfDetails() && !isNamedForCaptions {
			details = &t
		} else {
			others = append(others, worksheet{table: t, heading: h})
		}
	}
	if isNamedForDetails || len(others) == 0 {
		return nil, cmp.Or(details, &tables[0])
	}
	if len(others) > 1 {
		r.sortBestFirst(others)
		r.Plain = false
	}
	for _, other := range others[1:] {
		if other.named > 0 {
			r.mentionUnread(other, others[0].name)
		}
	}
	return &others[0].table, details
}

// sortBestFirst prefers a worksheet that can hide pictures, then the one that names the most, and then the one with the most known columns.
func (r *reader) sortBestFirst(all []worksheet) {
	for i, w := range all {
		named := map[*picture]bool{}
		for _, l := range w.rows {
			for _, cell := range l.cells {
				for _, p := range r.index.picturesByKey(strings.TrimSpace(cell)) {
					named[p] = true
				}
			}
		}
		all[i].named = len(named)
		_ = all[i].heading.settle(w.rows, r.all.Choices.choosing(w.heading)) // the mistakes of the one that is read are reported then
	}
	canHide := func(w worksheet) bool { return w.named > 0 && slices.ContainsFunc(w.heading.columns, column.hides) }
	isUnderstood := func(w worksheet) bool { return w.heading.known() > 0 }
	slices.SortStableFunc(all, func(a, b worksheet) int {
		return cmp.Or(compareBools(canHide(b), canHide(a)), compareBools(isUnderstood(b), isUnderstood(a)), b.named-a.named, b.heading.known()-a.heading.known())
	})
}

func (r *reader) mentionUnread(w worksheet, chosen string) {
	text := phrase.New("only the worksheet %q is read, and not %q", suggest.Clip(chosen), suggest.Clip(w.name))
	if slices.ContainsFunc(w.rows, w.heading.asksToHide) {
		r.misread = true
		r.report(0, phrase.Errorf("%v, which hides pictures; put all the rows in one", text))
	} else {
		r.note(phrase.New("%s: %v.", r.File, text))
	}
}
