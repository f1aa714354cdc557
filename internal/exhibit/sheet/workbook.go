package sheet

import (
	"cmp"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// worksheet is a table in a workbook.
type worksheet struct {
	name string
	header
	rows []line // below the header
	// named is the number of pictures that its cells name.
	named int
}

// readWorkbook applies the worksheet that names the most pictures, and says which others look like captions.
func (r *reader) readWorkbook(data []byte, readRows rowsReader) error {
	parsed, err := r.all.Workbooks.Read(data, r.Sum)
	if err != nil {
		return err
	}
	var all []worksheet
	for _, w := range parsed {
		if table, ok := findTable(w); ok {
			all = append(all, table)
		}
	}
	if len(all) == 0 {
		return errNoHeader
	}
	if len(all) > 1 {
		r.sortBestFirst(all)
		r.Plain = false
	}
	for _, other := range all[1:] {
		if other.named > 0 {
			r.mentionUnread(other, all[0].name)
		}
	}
	return readRows(all[0].header, slices.Values(all[0].rows))
}

// findTable reports false for a worksheet that has no header.
func findTable(w workbook.Worksheet) (worksheet, bool) {
	var rows []line
	for _, row := range w.Rows {
		if !allBlank(row.Cells) {
			rows = append(rows, line{number: row.Number, cells: row.Cells})
		}
	}
	h, at := bestHeader(rows)
	if !h.score().isHeader() {
		return worksheet{}, false
	}
	table := worksheet{name: w.Name, header: h, rows: rows[at+1:]}
	for i, l := range table.rows { // a cell beside the table is a remark, and has moved no other
		table.rows[i].cells = l.cells[:min(len(l.cells), len(h.cells))]
	}
	for _, m := range w.Merges {
		table.fill(m)
	}
	return table, true
}

// fill gives a merged cell's text to each row that it spans.
func (w worksheet) fill(m workbook.Merge) {
	if m.Column < 1 || m.Column > len(w.columns) || m.Top <= w.number {
		return
	}
	from, _ := slices.BinarySearchFunc(w.rows, m.Top+1, func(l line, number int) int { return l.number - number })
	for i := from; i < len(w.rows) && w.rows[i].number <= m.Bottom; i++ {
		l := &w.rows[i]
		l.cells = append(l.cells, make([]string, len(w.columns)-len(l.cells))...)
		l.cells[m.Column-1] = m.Text
	}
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
	}
	canHide := func(w worksheet) bool { return w.named > 0 && w.has(hiddenColumn) }
	slices.SortStableFunc(all, func(a, b worksheet) int {
		return cmp.Or(compareBools(canHide(b), canHide(a)), b.named-a.named, b.score().known-a.score().known)
	})
}

func (r *reader) mentionUnread(w worksheet, chosen string) {
	text := phrase.New("only the worksheet %q is read, and not %q", suggest.Clip(chosen), suggest.Clip(w.name))
	unread := reader{header: w.header}
	if slices.ContainsFunc(w.rows, unread.asksToHide) {
		r.misread = true
		r.report(0, phrase.Errorf("%v, which hides pictures; put all the rows in one", text))
	} else {
		r.note(phrase.New("%s: %v.", r.File, text))
	}
}
