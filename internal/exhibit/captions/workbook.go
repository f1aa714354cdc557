package captions

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
)

// workbookName is the sheet that is read where there is no CSV. The kiosk never writes it.
const workbookName = "captions.xlsx"

// maxUnpacked limits a workbook's parts, which the library holds in memory.
const maxUnpacked = 16 << 20

// readWorkbook returns the header and the later rows of the first visible worksheet that has a header.
// Cells are as the spreadsheet shows them.
func readWorkbook(path string) (h header, rows []row, err error) {
	data, err := readWorkbookFile(path)
	if err != nil {
		return header{}, nil, err
	}
	defer func() {
		if cause := recover(); cause != nil { // a crash here would come again at every start
			err = notAWorkbook(fmt.Errorf("%v", cause))
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return header{}, nil, notAWorkbook(err)
	}
	defer book.Close()

	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		all, err := readWorksheet(book, name)
		if err != nil {
			return header{}, nil, notAWorkbook(err)
		}
		found, at := bestHeader(all)
		if found.score() > h.score() {
			h, rows = found, all[at+1:]
		}
		if h.has(fileColumn) {
			break
		}
	}
	return h, rows, nil
}

// readWorkbookFile judges a workbook by its size and its index, before anything is unpacked.
func readWorkbookFile(path string) ([]byte, error) {
	data, err := files.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("it has a password, or is in Excel's old .xls form; save it as a workbook (.xlsx) with no password")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, notAWorkbook(err)
	}
	room := uint64(maxUnpacked)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MB; remove the rows, worksheets and pictures that are not needed, or %s", maxUnpacked>>20, saveAsCSV)
		}
		room -= part.UncompressedSize64
	}
	return data, nil
}

func notAWorkbook(cause error) error {
	return fmt.Errorf("it is damaged, only partly copied or not a workbook (%s); copy it again, or %s", suggest.Clip(cause.Error()), saveAsCSV)
}

// readWorksheet returns the rows that are not empty. It stops once there are more than a sheet may have.
func readWorksheet(book *excelize.File, name string) (all []row, err error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for number := 1; len(all) <= headerWithin+maxRows && rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return nil, err
		}
		r := row{line: number, cells: cells}
		if len(cells) > maxColumns {
			r.cells = slices.Clone(cells[:maxColumns])
		}
		for i, cell := range r.cells {
			r.cells[i] = strings.ReplaceAll(cell, "\r\n", "\n")
		}
		if !allBlank(r.cells) {
			all = append(all, r)
		}
	}
	return all, rows.Error()
}
