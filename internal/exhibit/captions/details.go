package captions

import (
	"iter"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// A details sheet is read and written as a captions sheet is, but has its own columns, and several rows for a picture.

// DetailsName is the name of the sheet of details for the folder it is in.
const DetailsName = "details.csv"

const (
	xField    = "x"
	yField    = "y"
	textField = "text"
)

var detailFields = []string{fileField, xField, yField, titleField, textField}

// detailRow is a row that names a picture. Its detail is nil if a mistake leaves it out.
type detailRow struct {
	*entry
	detail *exhibit.Detail
}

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

func (s *sheet) readDetailRows(h header, rows iter.Seq[row]) error {
	h.columns = nil
	for _, heading := range h.cells {
		c := detailColumnOf(heading)
		if c == (column{}) && clean(heading) != "" {
			s.notes = append(s.notes, phrase.New("%s: the column %q is not used.", s.file, suggest.Clip(oneLine(clean(heading)))))
		} else if c != (column{}) && h.has(c) {
			s.report(h.number, phrase.Errorf("the column %q repeats an earlier one, and is ignored", columnName(heading)))
			c = column{}
		}
		h.columns = append(h.columns, c)
	}
	if !h.has(fileColumn) || !h.has(column{field: xField}) || !h.has(column{field: yField}) {
		return phrase.Errorf("no header was found; the first row must name the columns %s", strings.Join(detailFields, ","))
	}
	s.header = h
	for r := range rows {
		if s.isFull(r) {
			break
		}
		e := s.newEntry(r)
		s.entries = append(s.entries, e)
		s.applyDetail(e, s.index.find(e.given))
	}
	return nil
}

func (s *sheet) applyDetail(e *entry, matches []*picture) {
	if len(matches) == 0 && s.isIgnorable(e.row, e.given) {
		return
	}
	if err := s.whyNoPicture(e.row, e.given, matches); err != nil {
		s.passOver(e, matches, err)
		return
	}
	p := matches[0]
	detail, err := s.parseDetail(e)
	if err == nil && len(p.details()) == exhibit.MaxDetails {
		err = phrase.Errorf("%s has %d details already, which is the limit", p.Name, exhibit.MaxDetails)
	}
	if err != nil {
		s.report(e.number, phrase.Errorf("%w, so the row is left out", err))
		detail = nil
	}
	p.detailRows = append(p.detailRows, detailRow{e, detail})
}

// parseDetail reports a text that cannot be used, and goes on without it.
func (s *sheet) parseDetail(e *entry) (*exhibit.Detail, error) {
	d := &exhibit.Detail{Captions: exhibit.Captions{}}
	var err error
	if d.X, err = exhibit.ParsePercent(s.cell(e.cells, column{field: xField})); err != nil {
		return nil, phrase.Errorf("%s: %w", xField, err)
	}
	if d.Y, err = exhibit.ParsePercent(s.cell(e.cells, column{field: yField})); err != nil {
		return nil, phrase.Errorf("%s: %w", yField, err)
	}
	for _, c := range s.columns {
		text := plainText(s.cell(e.cells, c))
		if c.field != titleField && c.field != textField || text == "" || strings.ContainsRune(text, files.Replacement) {
			continue
		}
		if err := checkText(text); err != nil {
			s.report(e.number, phrase.Errorf("%s: %w", c.heading(), err))
		} else if c.field == titleField {
			d.Captions[c.language] = d.Captions[c.language].Or(exhibit.Caption{Title: oneLine(text)})
		} else {
			d.Captions[c.language] = d.Captions[c.language].Or(exhibit.Caption{Description: text})
		}
	}
	if len(d.Captions) == 0 {
		return nil, ErrEmptyDetail
	}
	return d, nil
}

// ErrEmptyDetail is the error for a detail with nothing to say.
var ErrEmptyDetail = phrase.Errorf("a detail needs a title or a text")

func (p *picture) details() (details []exhibit.Detail) {
	for _, r := range p.detailRows {
		if r.detail != nil {
			details = append(details, *r.detail)
		}
	}
	return details
}

// detailCells returns the cells that turn one detail into another.
func detailCells(before, after exhibit.Detail) Row {
	cells := Row{{Column: xField, Text: after.X.String()}, {Column: yField, Text: after.Y.String()}}
	for _, cell := range difference(Label{Captions: before.Captions}, Label{Captions: after.Captions}) {
		cell.Column = detailColumnOf(cell.Column).heading()
		cells = append(cells, cell)
	}
	return cells
}

// rowOfDetail returns the index among a picture's rows of the one for its i-th detail, or -1.
func (p *picture) rowOfDetail(i int) int {
	return slices.IndexFunc(p.detailRows, func(r detailRow) bool {
		if r.detail != nil {
			i--
		}
		return r.detail != nil && i == -1
	})
}
