package sheet

import (
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/files"
)

var (
	detailsField = exhibit.Field{Name: exhibit.FieldDetails}
	creditValue  = exhibit.Field{Name: exhibit.FieldCredit}
	cropValue    = exhibit.Field{Name: exhibit.FieldCrop}
)

// recordBuilder makes a Record of a row's cells.
type recordBuilder struct {
	Record
	// creditParts are the cells that are joined into the credits.
	creditParts map[column]string
}

func newRecordBuilder() *recordBuilder {
	return &recordBuilder{Record: Record{Values: exhibit.Values{}, Order: Unordered}, creditParts: map[column]string{}}
}

// set takes a clean cell.
func (b *recordBuilder) set(c column, text string) (err error) {
	switch {
	case text == "":
	case c.hides():
		var hidden bool
		hidden, err = c.parseHiding(text)
		b.Hidden = b.Hidden || hidden
		b.SaysShown = !b.Hidden
	case strings.ContainsRune(text, files.Replacement): // reported once, for the whole sheet
	case text == workbook.Unsaved:
		err = errUnsaved
	case c.field == cropField:
		var crop exhibit.Crop
		if crop, err = exhibit.ParseCrop(text); err == nil {
			b.Values[cropValue] = crop.String()
		}
	case c.field == orderField:
		b.Order, err = parseOrder(text)
	case c.field == linkField: // not HTML, whatever follows an ampersand in it
		if text, err = exhibit.ParseLink(text); err == nil {
			b.setText(c, text)
		}
	default:
		text = plain.FromHTML(text)
		if err = checkText(text); err == nil && text != "" {
			b.setText(c, text)
		}
	}
	return err
}

func (b *recordBuilder) setText(c column, text string) {
	if c.field != descriptionField {
		text = plain.OneLine(text)
	}
	text = strings.Clone(text) // or it would keep the whole sheet in memory
	if c.isCreditPart() {
		b.creditParts[c] = text
	} else {
		b.Values[c.labelField()] = text
	}
}

func (b *recordBuilder) finish() Record {
	for c := range b.creditParts {
		credit := b.credit(c.language)
		b.Values.Set(c.labelField(), credit.String())
		if c.language == "" && credit != (exhibit.Credit{Line: credit.Line}) {
			b.Credit = &credit
		}
	}
	return b.Record
}

// isOfRecord is true of a column whose cells go into a Record.
func (c column) isOfRecord() bool { return c.field != "" && c != fileColumn && c != fingerprintColumn }

func (c column) isCreditPart() bool {
	return c.field == creditField || c.field == wholeCreditField || slices.Contains(partFields, c.field)
}

// labelField returns the field that a column gives all or part of, or the zero Field.
func (c column) labelField() exhibit.Field {
	switch {
	case c.isCreditPart():
		return exhibit.Field{Name: exhibit.FieldCredit, Language: c.language}
	case c.field == cropField || slices.Contains(captionFields, c.field):
		return exhibit.Field{Name: exhibit.FieldName(c.field), Language: c.language}
	}
	return exhibit.Field{}
}

func fieldsOf(columns []column) (fields []exhibit.Field) {
	for _, c := range columns {
		if field := c.labelField(); field != (exhibit.Field{}) && !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	return fields
}

// Cell is a text under a heading, as releases up to 0.2.0 stored it outside its sheet.
type Cell struct {
	Column string `json:"column"`
	Text   string `json:"text"`
	// Ignored is set if the heading has a meaning, but another column of its sheet was used for that.
	Ignored bool `json:"ignored"`
}

// ParseCells reads a stored row of captions, and leaves out the cells that have mistakes.
func ParseCells(cells []Cell) Row {
	b := newRecordBuilder()
	var columns []column
	for _, cell := range cells {
		if c := columnOf(cell.Column); c.isOfRecord() && !cell.Ignored {
			columns = append(columns, c)
			_ = b.set(c, clean(cell.Text))
		}
	}
	row := Row{Record: b.finish(), Fields: fieldsOf(columns)}
	row.Shows = slices.Contains(columns, hiddenColumn) && !row.Hidden
	return row
}

// ParseDetailCells reads stored rows of details, and leaves out those that have mistakes.
func ParseDetailCells(rows [][]Cell) (details []exhibit.Detail) {
	for _, cells := range rows {
		var columns []column
		var texts []string
		for _, cell := range cells {
			columns = append(columns, detailColumnOf(cell.Column))
			texts = append(texts, cell.Text)
		}
		if detail, err := parseDetail(columns, texts, func(error) {}); err == nil {
			details = append(details, detail)
		}
	}
	return details
}
