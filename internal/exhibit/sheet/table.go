package sheet

import (
	"io"
	"os"
	"slices"

	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/files"
)

// table is a CSV or a worksheet, from its header down. It has no empty rows.
type table struct {
	// name is a worksheet's.
	name   string
	header line
	rows   []line
	// skipped counts the rows of a long table that have been left out, as they name no picture.
	skipped int
}

// extract is what is kept of a sheet's file.
type extract struct {
	tables       []table
	usedCodePage bool
}

// extractText reads a CSV as a stream.
func extractText(file io.ReaderAt, codePage files.CodePage, sieve *sieve) (extract, error) {
	text, err := files.NewTextReader(file, codePage)
	if err != nil {
		return extract{}, err
	}
	s := scanner{more: text.Next}
	s.fill()
	s.rest = s.rest[len(separatorLine.FindString(s.rest)):]
	var h header
	s.separator, h = findSeparator(s.rest)
	s.isRow = rowTest(s.separator, slices.Index(h.columns, fileColumn), sieve.index)
	for l := range s.rows() {
		if err := sieve.add(l); err != nil {
			return extract{}, err
		}
	}
	return extract{sieve.finish(nil, ""), text.UsedCodePage}, text.Err
}

// findSeparator returns the one that gives the best header.
func findSeparator(top string) (separator string, best header) {
	separator = ","
	for _, candidate := range []string{",", ";", "\t", "|"} {
		var rows []line
		for r := range (&scanner{rest: top, separator: candidate}).rows() {
			rows = append(rows, r)
			if len(rows) == headerWithin {
				break
			}
		}
		if h := bestHeader(rows); h.isBetter(&best) {
			separator, best = candidate, h
		}
	}
	return separator, best
}

// rowTest returns a test of whether a line names a picture in the file column.
func rowTest(separator string, fileAt int, x *index) func(line string) bool {
	return func(line string) bool {
		if fileAt < 0 {
			return false
		}
		cells := (&scanner{separator: separator}).split(line)
		return len(cells) > 1 && len(x.find(cellAt(cells, fileAt))) > 0
	}
}

// extractWorkbook has a table for each worksheet that is not empty.
func extractWorkbook(file *os.File, scratch string, sieve *sieve) (x extract, err error) {
	name := ""
	err = workbook.Read(file, scratch, func(row workbook.Row) error {
		if row.Worksheet != name {
			x.tables = sieve.finish(x.tables, name)
			name = row.Worksheet
		}
		return sieve.add(line{number: row.Number, cells: row.Cells, links: row.Links})
	})
	x.tables = sieve.finish(x.tables, name)
	for _, t := range x.tables {
		for i, l := range t.rows { // a cell beside the table is a remark, and has moved no other
			t.rows[i].cells = l.cells[:min(len(l.cells), len(t.header.cells))]
		}
	}
	return x, err
}
