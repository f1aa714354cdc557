package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// describeColumns tells staff which are used and which are not, unless each has the kiosk's own name for it.
func (r *reader) describeColumns() {
	const mostListed = 60
	var used, unused []any
	isPlain := true
	for i, heading := range r.headings() {
		c := r.columns[i]
		alt := slices.IndexFunc(r.alternatives, func(alt alternative) bool { return alt.at == i })
		switch {
		case slices.Contains(r.keys, i):
			used = append(used, phrase.New("%s (to find the pictures)", heading))
			isPlain = false
		case heading == "" || c == fingerprintColumn:
		case alt >= 0:
			used = append(used, phrase.New("%s (where %s is empty)", heading, r.alternatives[alt].column.heading()))
			isPlain = false
		case c.field == "":
			unused = append(unused, heading)
		case columnName(heading) == columnName(c.heading()):
			used = append(used, heading)
			isPlain = isPlain && (r.has(fingerprintColumn) || !slices.Contains(partFields, c.field) && c != publicColumn)
		default:
			used = append(used, phrase.New("%s (as %s)", heading, c.heading()))
			isPlain = false
		}
	}
	columns := phrase.New("Columns used: %v. Not used: %v.", phrase.List(used, mostListed), phrase.List(unused, mostListed))
	switch {
	case len(unused) == 0 && isPlain:
		return
	case len(unused) == 0:
		columns = phrase.New("Columns used: %v.", phrase.List(used, mostListed))
	case r.Matched > 0 && !r.givesTitles && !r.titleIsChosen:
		r.report(0, phrase.Errorf("it gives no titles, and these columns were not understood: %v", phrase.List(unused, mostListed)))
	}
	r.Plain = false
	r.note(phrase.New("%s: %v", r.File, columns))
}

// listColumns fills in the Sheet's.
func (r *reader) listColumns(rows []line) {
	r.IsDownload = r.has(fingerprintColumn)
	rows = slices.Concat(r.usedRows, rows[:min(len(rows), sampleRows)])
	for i, heading := range r.headings() {
		c := Column{Heading: heading, Role: r.columns[i].role()}
		if !r.has(fileColumn) && slices.Index(r.keys, i) == 0 {
			c.Role = FileRole
		}
		if at := slices.IndexFunc(rows, func(l line) bool { return cellAt(l.cells, i) != "" }); at >= 0 {
			c.Sample = strings.Clone(suggest.Clip(plain.OneLine(cellAt(rows[at].cells, i))))
		}
		r.Columns = append(r.Columns, c)
	}
}

// lettersOf returns a few cells that have letters outside ASCII.
func lettersOf(t table) (samples []string) {
	const most = 4
	for _, l := range slices.Concat([]line{t.header}, t.rows) {
		for _, cell := range l.cells {
			if len(cell) != utf8.RuneCountInString(cell) {
				samples = append(samples, strings.Clone(suggest.Clip(plain.OneLine(clean(cell)))))
			}
			if len(samples) == most {
				return samples
			}
		}
	}
	return samples
}
