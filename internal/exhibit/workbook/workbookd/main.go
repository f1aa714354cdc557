// Workbookd reads a workbook on its standard input, and prints a workbook.Answer.
package main

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/words/phrase"
)

func main() {
	data, err := io.ReadAll(io.LimitReader(os.Stdin, workbook.MaxBytes))
	if err != nil {
		log.Fatal(err)
	}
	var answer workbook.Answer
	answer.Worksheets, err = parse(data)
	if err != nil {
		answer.Refusal = phrase.Of(err)
	}
	if err := json.NewEncoder(os.Stdout).Encode(answer); err != nil {
		log.Fatal(err)
	}
}

func parse(data []byte) (all []workbook.Worksheet, err error) {
	mergesFit, err := inspectWorkbook(data)
	if err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil { // the file is at fault, so it is not tried again
			all = nil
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

	r := reader{book: book}
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		w := workbook.Worksheet{Name: name}
		w.Rows, err = r.rows(name)
		if err == nil && mergesFit {
			w.Merges, err = r.merges(name)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, w)
	}
	return all, nil
}

type reader struct {
	book        *excelize.File
	cells, text int // so far, in all worksheets
}

// count fails once there is more than a workbook may have.
func (r *reader) count(cells ...string) error {
	r.cells += len(cells)
	for _, cell := range cells {
		r.text += len(cell)
	}
	switch {
	case r.cells > maxCells:
		return phrase.Errorf("it has more than the limit of %d cells; %s", maxCells, shrinkWorkbook)
	case r.text > maxText:
		return phrase.Errorf("it unpacks to more than the limit of %d MB; %s", maxText>>20, shrinkWorkbook)
	}
	return nil
}

func (r *reader) rows(name string) (all []workbook.Row, err error) {
	rows, err := r.book.Rows(name)
	if err != nil {
		return nil, notAWorkbook(err)
	}
	defer rows.Close()
	for number := 1; len(all) < workbook.MaxRows && rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return nil, notAWorkbook(err)
		}
		if err := r.count(cells...); err != nil {
			return nil, err
		}
		cells = cells[:min(len(cells), workbook.MaxColumns)]
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(cell, "\r\n", "\n")
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return plain.Text(cell) != "" }) {
			all = append(all, workbook.Row{Number: number, Cells: cells})
		}
	}
	if err := rows.Error(); err != nil {
		return nil, notAWorkbook(err)
	}
	return all, nil
}

func (r *reader) merges(name string) (all []workbook.Merge, err error) {
	merged, _ := r.book.GetMergeCells(name) // the rows were read without a mistake
	for _, m := range merged {
		column, top, _ := excelize.CellNameToCoordinates(m.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(m.GetEndAxis())
		if err := r.count(m.GetCellValue()); err != nil {
			return nil, err
		}
		all = append(all, workbook.Merge{Column: column, Top: top, Bottom: bottom, Text: m.GetCellValue()})
	}
	return all, nil
}
