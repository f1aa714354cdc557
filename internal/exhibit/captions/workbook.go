package captions

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
)

// workbookName is the sheet that is read where there is no CSV. The kiosk never writes it.
const workbookName = "captions.xlsx"

// The limits of a workbook, besides those of any sheet. The library holds all of its parts in memory.
const (
	maxUnpacked = 16 << 20
	// maxElements is for the XML outside the worksheets, where each text takes two. The library uses 400 bytes for one.
	maxElements = 150_000
	// maxCells counts the empty cells within a row too.
	maxCells = 2_000_000
)

const shrinkWorkbook = "remove the rows, worksheets and pictures that are not needed, or " + saveAsCSV

// readWorkbook returns the header and the later rows of the first visible worksheet that has a header.
// Cells are as the spreadsheet shows them.
func readWorkbook(file string) (h header, rows []row, err error) {
	data, err := readWorkbookFile(file)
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

	reader := worksheetReader{book: book}
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		all, err := reader.read(name)
		if err != nil {
			return header{}, nil, err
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

// readWorkbookFile judges a workbook by its size, before the library is given it.
func readWorkbookFile(file string) ([]byte, error) {
	data, err := files.Read(file, maxBytes)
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
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MB; %s", maxUnpacked>>20, shrinkWorkbook)
		}
		room -= part.UncompressedSize64
	}
	return data, checkElements(archive)
}

func checkElements(archive *zip.Reader) error {
	elements := 0
	for _, part := range archive.File {
		if path.Ext(part.Name) != ".xml" || strings.Contains(part.Name, "worksheets") {
			continue
		}
		file, err := part.Open()
		if err != nil {
			return notAWorkbook(err)
		}
		xml, err := io.ReadAll(file)
		if err := errors.Join(err, file.Close()); err != nil {
			return notAWorkbook(err)
		}
		elements += bytes.Count(xml, []byte("<")) - bytes.Count(xml, []byte("</"))
		if elements > maxElements {
			return fmt.Errorf("it has more than the limit of about %d different texts and styles; %s", maxElements/2, shrinkWorkbook)
		}
	}
	return nil
}

func notAWorkbook(cause error) error {
	return fmt.Errorf("it is damaged, only partly copied or not a workbook (%s); copy it again, or %s", suggest.Clip(cause.Error()), saveAsCSV)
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
			return nil, fmt.Errorf("it has more than the limit of %d cells; %s", maxCells, shrinkWorkbook)
		}
		cells = cells[:min(len(cells), maxColumns)]
		for i, cell := range cells {
			cells[i] = strings.ReplaceAll(cell, "\r\n", "\n")
		}
		if !allBlank(cells) {
			all = append(all, row{line: number, cells: cells})
		}
	}
	if err := rows.Error(); err != nil {
		return nil, notAWorkbook(err)
	}
	return all, nil
}
