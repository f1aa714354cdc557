package main

import (
	"os"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/words/phrase"
)

// read passes on the rows of the visible worksheets.
func read(file *os.File, scratch string, send func(workbook.Row) error) (err error) {
	parts, err := openParts(file)
	if err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil { // the file is at fault, so it is not tried again
			err = notAWorkbook(phrase.Errorf("%v", cause))
		}
	}()
	layout, err := readLayout(parts)
	if err != nil {
		return notAWorkbook(err)
	}
	book, err := excelize.OpenFile(file.Name(), excelize.Options{
		UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxPartInMemory, TmpDir: scratch,
		// With any culture, the formats that only East Asia has are taken for dates.
		CultureInfo: excelize.CultureNameEnUS, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return notAWorkbook(err)
	}
	defer book.Close()
	r := reader{book: book, send: send}
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		extras, err := layout.extrasOf(name)
		if err != nil {
			return notAWorkbook(err)
		}
		if err := r.readRows(name, extras); err != nil {
			return err
		}
	}
	return nil
}

type reader struct {
	book *excelize.File
	send func(workbook.Row) error
	// size counts the cells so far and their bytes. A text that is stored once may fill any number of them.
	size int
}

func (r *reader) readRows(name string, extras *extras) error {
	rows, err := r.book.Rows(name)
	if err != nil {
		return notAWorkbook(err)
	}
	defer rows.Close()
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return notAWorkbook(err)
		}
		r.size += len(cells)
		row := workbook.Row{Worksheet: name, Number: number, Cells: cells[:min(len(cells), workbook.MaxColumns)]}
		extras.addTo(&row)
		for i, cell := range row.Cells {
			r.size += len(cell)
			row.Cells[i] = strings.ReplaceAll(cell, "\r\n", "\n")
		}
		if r.size > maxUnpacked {
			return errUnpacksTooFar
		}
		if !isBlank(row.Cells) {
			if err := r.send(row); err != nil {
				return err
			}
		}
	}
	if err := rows.Error(); err != nil {
		return notAWorkbook(err)
	}
	return nil
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return plain.Text(cell) != "" })
}
