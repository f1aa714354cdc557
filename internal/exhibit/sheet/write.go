package sheet

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// ErrTooLarge is the error for a sheet that could not be read back.
var ErrTooLarge = phrase.Errorf("the captions are too many for one sheet")

// byteOrderMark tells Excel that a sheet is UTF-8.
const byteOrderMark = "\uFEFF"

// NamedRecord is a row to be written.
type NamedRecord struct {
	Name string
	// Size is that of its picture's file, in a Download.
	Size int64
	Record
}

// WriteCaptions returns a sheet that reads back as the records, without their details.
func WriteCaptions(records []NamedRecord) ([]byte, error) {
	return captionGrid(records, usualFields).csv()
}

// WriteDetails returns a sheet of the records' details, or nil if they have none.
func WriteDetails(records []NamedRecord) ([]byte, error) {
	if details := detailGrid(records, detailFields); len(details.rows) > 0 {
		return details.csv()
	}
	return nil, nil
}

// grid is a table to be written. Its cells are by their headings.
type grid struct {
	headings []string
	rows     []map[string]string
}

// newGrid puts the usual columns first.
func newGrid(usual []string, rows []map[string]string) grid {
	others := map[string]bool{}
	for _, row := range rows {
		for heading := range row {
			if !slices.Contains(usual, heading) {
				others[heading] = true
			}
		}
	}
	return grid{slices.Concat(usual, slices.Sorted(maps.Keys(others))), rows}
}

func captionGrid(records []NamedRecord, usual []string) grid {
	var rows []map[string]string
	for _, record := range records {
		row := cellsOf(record.Name, record.Values)
		delete(row, detailsField.String())
		if row[cropField] == exhibit.Centre.String() {
			row[cropField] = "Centre" // see isEarlierExport
		}
		if record.Order != Unordered {
			row[orderField] = strconv.FormatFloat(record.Order, 'f', -1, 64)
		}
		if record.Hidden {
			row[hiddenField] = "yes"
		} else if record.SaysShown {
			row[hiddenField] = "no"
		}
		rows = append(rows, row)
	}
	return newGrid(usual, rows)
}

func detailGrid(records []NamedRecord, usual []string) grid {
	var rows []map[string]string
	for _, record := range records {
		for _, detail := range record.Values.Details() {
			row := map[string]string{xField: detail.X.String(), yField: detail.Y.String()}
			for heading, text := range cellsOf(record.Name, detail.Captions.Values()) {
				row[strings.Replace(heading, descriptionField, textField, 1)] = text
			}
			rows = append(rows, row)
		}
	}
	return newGrid(usual, rows)
}

// cellsOf returns cells by their headings.
func cellsOf(name string, values exhibit.Values) map[string]string {
	cells := map[string]string{fileField: escapeFormula(name)}
	for field, text := range values {
		if field.Name != exhibit.FieldLink {
			text = textCell(text)
		}
		cells[field.String()] = text
	}
	return cells
}

func textCell(text string) string { return escapeFormula(plain.EscapeHTML(text)) }

// csv writes Excel's "CSV UTF-8".
func (g grid) csv() ([]byte, error) {
	var names []string
	for _, row := range g.rows {
		names = append(names, clean(row[fileField]))
	}
	isRow := rowTest(",", 0, indexOfNames("", names))
	out := bytes.NewBufferString(byteOrderMark + strings.Join(g.headings, ",") + "\r\n")
	for _, row := range g.rows {
		var cells []string
		for _, heading := range g.headings {
			cells = append(cells, quote(row[heading], isRow))
		}
		out.WriteString(strings.Join(cells, ",") + "\r\n")
	}
	if out.Len()+cellOverhead*len(g.rows)*len(g.headings) > maxKeptBytes || len(g.headings) > maxColumns {
		return nil, ErrTooLarge
	}
	return out.Bytes(), nil
}

// quote is not left to csv.Writer, which quotes only its own separator. A spreadsheet set to
// another one would split an unquoted Sea;=1+1 into two cells, and run the second as a formula.
func quote(cell string, isRow func(string) bool) string {
	if (&scanner{isRow: isRow}).containsRow(cell) {
		// The scanner would take this cell for an unclosed quote, so it gets Unicode's line separator instead.
		cell = strings.ReplaceAll(cell, "\n", "\u2028")
	}
	if strings.ContainsAny(cell, "\",;\t|\n") {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}

// CheckText says why a caption's text would not be read back from an export.
func CheckText(text string) error { return checkCell(textCell(text)) }

// CanName reports whether a file's name can be written in a sheet and read back.
func CanName(name string) bool { return checkCell(escapeFormula(plain.Text(name))) == nil }

func checkCell(text string) error {
	if lostItsLetters(text) {
		return phrase.Errorf("it has question marks and no letters, which is what a damaged sheet has")
	}
	if err := checkText(plain.FromHTML(clean(text))); err != nil {
		return err
	}
	if strings.ContainsRune(text, files.Replacement) {
		return phrase.Errorf("some of its characters are damaged; type them again")
	}
	if clean(text) == "" && text != "" {
		return phrase.Errorf("%s stands for an empty cell", text)
	}
	return nil
}
