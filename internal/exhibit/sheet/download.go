package sheet

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/workbook"
)

// Download is an exhibit's captions, for staff to edit and send back.
type Download struct {
	Records []NamedRecord
	// Exhibit is what Options.Exhibit will be then.
	Exhibit string
	// At tells it from one that is made after a change.
	At int
	// Translations are the tags of the languages that get columns, even if those are empty.
	Translations []string
}

// captions has every column that can be filled in.
func (d Download) captions() grid {
	usual := []string{fileField, titleField, artistField, dateField, mediumField, creditField, copyrightField, rightsField, descriptionField,
		whereField, linkField, altField, cropField, orderField, hiddenField}
	g := captionGrid(d.Records, d.withTranslations(usual, captionFields))
	g.headings = append(g.headings, fingerprintField)
	for i, record := range d.Records {
		for field, part := range record.creditCells() {
			g.rows[i][field] = textCell(part)
		}
		g.rows[i][fingerprintField] = record.fingerprint(d)
	}
	return g
}

func (d Download) withTranslations(headings, translated []string) []string {
	headings = slices.Clone(headings)
	for _, tag := range d.Translations {
		for _, field := range translated {
			headings = append(headings, column{field, tag}.heading())
		}
	}
	return headings
}

// CSV has no details.
func (d Download) CSV() ([]byte, error) { return d.captions().csv() }

// Workbook has the details in a second worksheet.
func (d Download) Workbook(ctx context.Context) ([]byte, error) {
	details := detailGrid(d.Records, d.withTranslations(detailFields, []string{titleField, textField}))
	return workbook.Write(ctx, []workbook.Worksheet{d.captions().worksheet("captions"), details.worksheet("details")})
}

// widths are in characters.
var widths = map[string]float64{fileField: 24, titleField: 32, creditField: 32, descriptionField: 56, textField: 56, cropField: 10, orderField: 8, hiddenField: 8, xField: 8, yField: 8}

func (g grid) worksheet(name string) workbook.Worksheet {
	w := workbook.Worksheet{Name: name}
	for _, heading := range g.headings {
		field, _, _ := strings.Cut(heading, "_")
		w.Columns = append(w.Columns, workbook.Column{Heading: heading, Width: cmp.Or(widths[field], 20), IsNumber: field == orderField, IsAside: heading == fingerprintField})
	}
	for _, row := range g.rows {
		var cells []string
		for _, heading := range g.headings {
			cell := row[heading]
			if looksLikeFormula(cell) && !strings.HasPrefix(cell, "''") { // a workbook's text is never run
				cell = strings.TrimPrefix(cell, "'")
			}
			cells = append(cells, cell)
		}
		w.Rows = append(w.Rows, cells)
	}
	return w
}

// creditCells has the parts of the credit by their headings.
func (r Record) creditCells() map[string]string {
	c := cmp.Or(r.Credit, &exhibit.Credit{Line: r.Values[creditValue]})
	return map[string]string{artistField: c.Artist, dateField: c.Date, mediumField: c.Medium, creditField: c.Line, copyrightField: c.Copyright, rightsField: c.Rights}
}
