package captions

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// workbookName is the sheet that is read where there is no CSV. The kiosk never writes it.
const workbookName = "captions.xlsx"

// worksheet is a table in a workbook. Its cells are as the spreadsheet shows them.
type worksheet struct {
	name string
	header
	rows []row // below the header
}

// readWorkbook applies the worksheet that names the most pictures, and says which others look like captions.
func (s *sheet) readWorkbook(file, cacheFile string) (err error) {
	s.edits, err = readEdits(filepath.Join(filepath.Dir(file), EditsName))
	if err != nil {
		s.misread = true
		s.problems = append(s.problems, Problem{File: path.Join(path.Dir(s.file), EditsName), Err: err})
	}
	all, err := readWorksheets(file, cacheFile)
	if err != nil {
		return err
	}
	if len(all) == 0 {
		return errNoHeader
	}
	if len(all) > 1 {
		all = s.bestFirst(all)
	}
	for _, other := range all[1:] {
		s.mentionUnread(other, all[0].name)
	}
	return s.readRows(all[0].header, slices.Values(all[0].rows))
}

// bestFirst sorts worksheets by how many pictures they name, and then by how many known columns
// they have. One with a hidden column comes before one without. It drops those that name no picture, unless all do.
func (s *sheet) bestFirst(all []worksheet) []worksheet {
	merit := map[string][]int{}
	for _, w := range all {
		named := map[*picture]bool{}
		for _, r := range w.rows {
			for _, cell := range r.cells {
				for _, p := range s.index.picturesByKey(strings.TrimSpace(cell)) {
					named[p] = true
				}
			}
		}
		hides := 0
		if len(named) > 0 && w.has(hiddenColumn) {
			hides = 1
		}
		merit[w.name] = []int{hides, len(named), w.score() % maxColumns}
	}
	slices.SortStableFunc(all, func(a, b worksheet) int { return slices.Compare(merit[b.name], merit[a.name]) })
	return append(all[:1], slices.DeleteFunc(all[1:], func(w worksheet) bool { return merit[w.name][1] == 0 })...)
}

func (s *sheet) mentionUnread(w worksheet, chosen string) {
	text := phrase.New("only the worksheet %q is read, and not %q", suggest.Clip(chosen), suggest.Clip(w.name))
	unread := sheet{header: w.header}
	if slices.ContainsFunc(w.rows, unread.asksToHide) {
		s.misread = true
		s.report(0, phrase.Errorf("%v, which hides pictures; put all the rows in one", text))
	} else {
		s.notes = append(s.notes, phrase.New("%s: %v.", s.file, text))
	}
}

// parseWorkbook returns the visible worksheets that have a header.
func parseWorkbook(data []byte) (all []worksheet, err error) {
	mergesFit, err := inspectWorkbook(data)
	if err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil { // a crash here would come again at every start
			err = notAWorkbook(phrase.Errorf("%v", cause))
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, notAWorkbook(err)
	}
	defer book.Close()

	reader := worksheetReader{book: book}
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		rows, err := reader.read(name)
		if err != nil {
			return nil, err
		}
		h, at := bestHeader(rows)
		if h.score() == 0 {
			continue
		}
		w := worksheet{name, h, rows[at+1:]}
		for i, r := range w.rows { // a cell beside the table is a remark, and has moved no other
			w.rows[i].cells = r.cells[:min(len(r.cells), len(h.cells))]
		}
		if mergesFit {
			merged, _ := book.GetMergeCells(name) // the rows were read without a mistake
			w.fillMerged(merged)
		}
		all = append(all, w)
	}
	return all, nil
}

// fillMerged gives a merged cell's text to each row that it spans.
func (w worksheet) fillMerged(merged []excelize.MergeCell) {
	for _, m := range merged {
		col, top, _ := excelize.CellNameToCoordinates(m.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(m.GetEndAxis())
		if col < 1 || col > len(w.columns) || top <= w.number {
			continue
		}
		from, _ := slices.BinarySearchFunc(w.rows, top+1, func(r row, number int) int { return r.number - number })
		for i := from; i < len(w.rows) && w.rows[i].number <= bottom; i++ {
			r := &w.rows[i]
			r.cells = append(r.cells, make([]string, len(w.columns)-len(r.cells))...)
			r.cells[col-1] = m.GetCellValue()
		}
	}
}

type worksheetReader struct {
	book  *excelize.File
	cells int // so far, in all worksheets
}

// read returns the rows that are not empty. It stops once there are more than a sheet may have.
func (w *worksheetReader) read(name string) (all []row, err error) {
	rows, err := w.book.Rows(name)
	if err != nil {
		return nil, notAWorkbook(err)
	}
	defer rows.Close()
	for number := 1; len(all) <= headerWithin+maxRows && rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return nil, notAWorkbook(err)
		}
		w.cells += len(cells)
		if w.cells > maxCells {
			return nil, phrase.Errorf("it has more than the limit of %d cells; %s", maxCells, shrinkWorkbook)
		}
		cells = cells[:min(len(cells), maxColumns)]
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(cell, "\r\n", "\n")
		}
		if !allBlank(cells) {
			all = append(all, row{number: number, cells: cells})
		}
	}
	if err := rows.Error(); err != nil {
		return nil, notAWorkbook(err)
	}
	return all, nil
}
