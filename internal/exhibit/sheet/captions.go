package sheet

import (
	"iter"
	"slices"

	"puzzlekiosk/internal/words/phrase"
)

// readCaptions is the rowsReader for a sheet of captions.
func (r *reader) readCaptions(h header, rows iter.Seq[line]) error {
	if err := r.useHeader(h, rows); err != nil {
		return err
	}
	var claims []claim
	for l := range rows {
		if r.isFull(l) {
			break
		}
		e := r.newEntry(l)
		if keyed := r.matchByKey(e); len(keyed) > 0 {
			claims = append(claims, keyed...)
		} else {
			r.apply(e, r.index.find(e.given))
		}
	}
	r.applyClaims(claims)
	return nil
}

func (r *reader) useHeader(h header, rows iter.Seq[line]) error {
	if !h.score().isHeader() {
		return errNoHeader
	}
	for _, err := range h.check() {
		r.mistake(h.number, err)
	}
	r.header = h
	if r.needsKey(rows) {
		r.key = r.findKey(rows)
	}
	if r.key != noKey && r.columns[r.key] == linkColumn {
		r.columns[r.key] = column{}
	}
	if r.key == noKey && !h.has(fileColumn) {
		return phrase.Errorf(`the header has no column "file" for the pictures' file names, and no other column's values name the pictures`)
	}
	if h.err != nil {
		r.misread = true
		r.report(h.number, h.err)
	}
	if columns := h.describe(r.key); !columns.IsZero() {
		r.Plain = false
		r.note(phrase.New("%s: %v", r.File, columns))
	}
	r.fields = fieldsOf(r.columns)
	return nil
}

// apply returns the Row that an entry has become, or nil if it is passed over.
func (r *reader) apply(e entry, matches []*picture) *Row {
	if len(matches) == 0 && r.isIgnorable(e.line, e.given) {
		return nil
	}
	p, err := r.pictureOf(e, matches)
	if err == nil {
		err = r.checkUnlabelled(p)
	}
	if err != nil {
		if r.passOver(e, matches, err) {
			r.wait(e, func(waiting *Record) { *waiting = r.parse(e.line, func(error) {}) })
		}
		return nil
	}
	r.matched++
	p.labelledBy = r
	p.rowNumber = e.number
	row := &Row{Record: r.parse(e.line, func(err error) { r.mistake(e.number, err) }), Fields: r.fields}
	row.Shows = !row.Hidden && r.hasWholeHiddenCell(e.line)
	r.give(p, e, row)
	return row
}

func (r *reader) checkUnlabelled(p *picture) error {
	switch p.labelledBy {
	case nil:
		return nil
	case r:
		return phrase.Errorf("%s already has row %d, which is the one used", p.name, p.rowNumber)
	}
	return phrase.Errorf("%s already has row %d of %s, which is the one used", p.name, p.rowNumber, p.labelledBy.File)
}

// hasWholeHiddenCell is false if the file may have been cut off before the cell's word.
func (r *reader) hasWholeHiddenCell(l line) bool {
	at := slices.Index(r.columns, hiddenColumn)
	mayBeCut := l.unfinished && len(l.cells) <= at+1 && r.cell(l.cells, hiddenColumn) == ""
	return at >= 0 && !mayBeCut
}

// parse reports each cell that cannot be used, and goes on without it.
func (r *reader) parse(l line, report func(error)) Record {
	b := newRecordBuilder()
	for i, c := range r.columns {
		if c.field == "" || c == fileColumn {
			continue
		}
		if err := b.set(c, r.cellOrAlternative(l.cells, i)); err != nil {
			report(phrase.Errorf("%s: %w", columnName(r.cells[i]), err))
		}
	}
	return b.finish()
}

// cellOrAlternative fills an empty cell from a column that may stand in for it.
func (r *reader) cellOrAlternative(cells []string, at int) string {
	text := cellAt(cells, at)
	for _, alt := range r.alternatives {
		if text == "" && alt.column == r.columns[at] {
			text = cellAt(cells, alt.at)
		}
	}
	return text
}

func cellAt(cells []string, at int) string {
	if at < 0 || at >= len(cells) {
		return ""
	}
	return clean(cells[at])
}
