package sheet

import (
	"cmp"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/words/phrase"
)

func (r *reader) readCaptions(t table) error {
	r.header = asHeader(t.header)
	defer r.listColumns(t.rows)
	if err := r.settleColumns(t.rows); err != nil {
		return err
	}
	var claims []claim
	for _, l := range t.rows {
		e := r.newEntry(l)
		named := r.index.find(e.given)
		own := r.claimsOf(e, len(named) > 0 && !e.byKey)
		claims = append(claims, own...)
		if len(own) == 0 || own[0].isExtra {
			r.apply(e, named)
		}
	}
	r.applyClaims(claims)
	r.hideOtherViews(t.rows)
	r.describeColumns()
	return nil
}

func (r *reader) settleColumns(rows []line) error {
	if r.known() == 0 && (countFilled(r.cells) < 2 || slices.ContainsFunc(r.cells, r.isPicture)) {
		r.header = header{}
		return errNoHeader
	}
	chosen := r.all.Choices.choosing(r.header)
	_, r.titleIsChosen = chosen.places[titleField]
	for _, err := range r.settle(rows, chosen) {
		r.mistake(r.number, err)
	}
	at, isChosen := chosen.places[FileRole]
	switch {
	case !isChosen:
		r.keys = r.findKeys(rows)
	case at != noColumn:
		r.keys = []int{at}
	}
	for _, key := range r.keys {
		r.columns[key] = column{}
	}
	if len(r.keys) == 0 && !r.has(fileColumn) {
		return phrase.Errorf(`the header has no column "file" for the pictures' file names, and no other column's values name the pictures`)
	}
	if r.fault != sound {
		r.misread = true
		r.report(r.number, r.fault.err())
	}
	r.fields = fieldsOf(r.columns)
	r.centreIsUnset = r.isEarlierExport(rows)
	r.isExport = !r.has(fingerprintColumn) && (len(r.keys) > 0 || r.has(column{field: artistField}) && r.has(column{}))
	return nil
}

// isEarlierExport is true of a sheet as releases up to 0.2.0 wrote it, with "centre" for each picture that had no crop.
func (r *reader) isEarlierExport(rows []line) bool {
	if len(r.cells) < len(usualFields) || !slices.Equal(r.cells[:len(usualFields)], usualFields) {
		return false
	}
	return !slices.ContainsFunc(rows, func(l line) bool {
		return !allBlank(l.cells) && (r.cell(l.cells, column{field: cropField}) == "" || r.cell(l.cells, column{field: orderField}) == "")
	})
}

func (r *reader) isPicture(cell string) bool {
	return metadata.TrimExtension(cell) != cell && len(r.index.find(clean(cell))) > 0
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
	sent, isReturned := r.fingerprintOf(e)
	if err != nil {
		if isReturned { // it neither waits nor hides
			r.passOverReturned(e, matches, err)
		} else if r.passOver(e, matches, err) {
			r.wait(e, func(waiting *Record) { *waiting = r.parse(e.line, func(error) {}) })
		}
		return nil
	}
	r.Matched++
	if len(r.usedRows) < sampleRows {
		r.usedRows = append(r.usedRows, e.line)
	}
	p.labelledBy = r
	p.rowNumber = e.number
	row := &Row{Record: r.parse(e.line, func(err error) { r.mistake(e.number, err) }), Fields: r.fields}
	row.Shows = !row.Hidden && r.hasWholeHidingCells(e.line)
	r.givesTitles = r.givesTitles || slices.ContainsFunc(r.fields, func(f exhibit.Field) bool { return f.Name == exhibit.FieldTitle && row.Values[f] != "" })
	if isReturned {
		r.takeBack(p, e, row, sent)
	} else {
		r.give(p, e, row)
	}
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

// parse reports each cell that cannot be used, and goes on without it.
func (r *reader) parse(l line, report func(error)) Record {
	b := newRecordBuilder()
	for i, c := range r.columns {
		if !c.isOfRecord() {
			continue
		}
		if err := b.set(c, r.textAt(l, i)); err != nil {
			report(phrase.Errorf("%s: %w", columnName(r.cells[i]), err))
		}
	}
	return b.finish()
}

// textAt returns what a cell stands for. An empty one is filled from a column that may stand in for it.
func (r *reader) textAt(l line, at int) string {
	c := r.columns[at]
	usable := func(at int) string {
		if text := cellAt(l.cells, at); c.hides() || !r.isFromExifTool() || !metadata.IsBoilerplate(text) {
			return text
		}
		return ""
	}
	text := usable(at)
	for _, alt := range r.alternatives {
		if text == "" && alt.column == c {
			text = usable(alt.at)
		}
	}
	switch {
	case text == "" && r.blankHides[at]:
		return "no"
	case c.field == cropField && r.centreIsUnset && text == exhibit.Centre.String():
		return ""
	case c.field == linkField && !isURL(text):
		return cmp.Or(l.links[at], text)
	case r.isExport:
		return c.unbarred(text)
	}
	return text
}

func cellAt(cells []string, at int) string {
	if at < 0 || at >= len(cells) {
		return ""
	}
	return clean(cells[at])
}
