package sheet

import (
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// A sheet of details is read as one of captions is, but has its own columns, and several rows for a picture.

const (
	xField    = "x"
	yField    = "y"
	textField = "text"
)

// DetailsName is the name of the sheet of details for the folder it is in.
const DetailsName = "details.csv"

var detailFields = []string{fileField, xField, yField, titleField, textField}

// detailColumnOf returns what a heading means in a details sheet.
func detailColumnOf(heading string) column {
	name := columnName(heading)
	switch word, rest, _ := strings.Cut(name, "_"); {
	case foldHeading(name) == xField || foldHeading(name) == yField: // as in "x (%)"
		return column{field: foldHeading(name)}
	case word == textField:
		name = strings.TrimSuffix(descriptionField+"_"+rest, "_")
	}
	switch c := columnOf(name); c.field {
	case fileField, titleField:
		return c
	case descriptionField:
		return column{textField, c.language}
	}
	return column{}
}

func (r *reader) readDetails(t table) error {
	h := header{line: t.header}
	for _, heading := range h.cells {
		c := detailColumnOf(heading)
		if c == (column{}) && clean(heading) != "" {
			r.Plain = false
			r.note(phrase.New("%s: the column %q is not used.", r.File, suggest.Clip(plain.OneLine(clean(heading)))))
		} else if c != (column{}) && h.has(c) {
			r.mistake(h.number, phrase.Errorf("the column %q repeats an earlier one, and is ignored", columnName(heading)))
			c = column{}
		}
		h.columns = append(h.columns, c)
	}
	if !h.has(fileColumn) || !h.has(column{field: xField}) || !h.has(column{field: yField}) {
		return phrase.Errorf("no header was found; the first row must name the columns %s", strings.Join(detailFields, ","))
	}
	r.header = h
	for _, l := range t.rows {
		r.applyDetail(r.newEntry(l))
	}
	return nil
}

func (r *reader) applyDetail(e entry) {
	matches := r.index.find(e.given)
	if len(matches) == 0 && r.isIgnorable(e.line, e.given) {
		return
	}
	p, err := r.pictureOf(e, matches)
	if err != nil {
		for _, p := range matches {
			p.hasBadDetail = true
		}
		if r.passOver(e, matches, err) {
			r.wait(e, func(waiting *Record) { r.addWaitingDetail(waiting, e) })
		}
		return
	}
	mistake := func(err error) {
		p.hasBadDetail = true
		r.mistake(e.number, err)
	}
	detail, err := parseDetail(r.columns, e.cells, mistake)
	if err == nil && len(p.details) == exhibit.MaxDetails {
		err = phrase.Errorf("%s has %d details already, which is the limit", p.name, exhibit.MaxDetails)
	}
	if err != nil {
		mistake(phrase.Errorf("%w, so the row is left out", err))
		return
	}
	r.Detailed++
	if p.detailsRow == nil && r.all.labels.Returned[p.name] == nil {
		p.detailsRow = &Row{Record: Record{Order: Unordered}, Fields: []exhibit.Field{detailsField}}
		r.give(p, e, p.detailsRow)
	}
	p.details = append(p.details, detail)
}

// giveDetails hands over a picture's, once all the sheets have been read.
func (l *labelling) giveDetails(p *picture) {
	if p.detailsRow != nil {
		p.detailsRow.Values = exhibit.Values{detailsField: exhibit.EncodeDetails(p.details)}
	}
	if returned := l.labels.Returned[p.name]; returned != nil && !p.hasBadDetail && (returned.expectsDetails || len(p.details) > 0) {
		returned.Fields = append(returned.Fields, detailsField)
		returned.Values.Set(detailsField, exhibit.EncodeDetails(p.details))
	}
}

func (r *reader) addWaitingDetail(waiting *Record, e entry) {
	details := waiting.Values.Details()
	if detail, err := parseDetail(r.columns, e.cells, func(error) {}); err == nil && len(details) < exhibit.MaxDetails {
		waiting.Values[detailsField] = exhibit.EncodeDetails(append(details, detail))
	}
}

// parseDetail reports a text that cannot be used, and goes on without it.
func parseDetail(columns []column, cells []string, report func(error)) (d exhibit.Detail, err error) {
	if d.X, err = exhibit.ParsePercent(cellAt(cells, slices.Index(columns, column{field: xField}))); err != nil {
		return d, phrase.Errorf("%s: %w", xField, err)
	}
	if d.Y, err = exhibit.ParsePercent(cellAt(cells, slices.Index(columns, column{field: yField}))); err != nil {
		return d, phrase.Errorf("%s: %w", yField, err)
	}
	texts := exhibit.Values{}
	for i, c := range columns {
		text := plain.FromHTML(cellAt(cells, i))
		if c.field != titleField && c.field != textField || strings.ContainsRune(text, files.Replacement) {
			continue
		}
		if err := checkText(text); err != nil {
			report(phrase.Errorf("%s: %w", c.heading(), err))
		} else if c.field == titleField {
			texts.Set(exhibit.Field{Name: exhibit.FieldTitle, Language: c.language}, plain.OneLine(text))
		} else {
			texts.Set(exhibit.Field{Name: exhibit.FieldDescription, Language: c.language}, text)
		}
	}
	if len(texts) == 0 {
		return d, exhibit.ErrEmptyDetail
	}
	d.Captions = texts.Captions()
	return d, nil
}
