package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/internal/exhibit/workbook"
)

// textFormat is the number of Excel's format for text.
const textFormat = 49

func write(request io.Reader, out io.Writer) error {
	var worksheets []workbook.Worksheet
	if err := json.NewDecoder(request).Decode(&worksheets); err != nil {
		return err
	}
	book := excelize.NewFile()
	defer book.Close()
	err := book.SetSheetName(book.GetSheetName(0), worksheets[0].Name)
	for _, w := range worksheets {
		err = errors.Join(err, writeWorksheet(book, w))
	}
	return errors.Join(err, book.Write(out))
}

func writeWorksheet(book *excelize.File, w workbook.Worksheet) error {
	if _, err := book.NewSheet(w.Name); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(w.Name)
	if err != nil {
		return err
	}
	errs := []error{stream.SetPanes(&excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"})}
	newStyle := func(style excelize.Style) int {
		id, err := book.NewStyle(&style)
		errs = append(errs, err)
		return id
	}
	bold := newStyle(excelize.Style{Font: &excelize.Font{Bold: true}})
	var headings []any
	var styles []int
	for i, c := range w.Columns {
		styles = append(styles, newStyle(styleOf(c)))
		headings = append(headings, excelize.Cell{StyleID: bold, Value: c.Heading})
		errs = append(errs, stream.SetColWidth(i+1, i+1, c.Width), stream.SetColStyle(i+1, i+1, styles[i]))
	}
	errs = append(errs, stream.SetRow("A1", headings))
	for n, row := range w.Rows {
		var cells []any
		for i, text := range row {
			cells = append(cells, excelize.Cell{StyleID: styles[i], Value: valueOf(w.Columns[i], text)})
		}
		errs = append(errs, stream.SetRow(fmt.Sprint("A", n+2), cells))
	}
	return errors.Join(append(errs, stream.Flush())...)
}

func styleOf(c workbook.Column) excelize.Style {
	style := excelize.Style{NumFmt: textFormat, Alignment: &excelize.Alignment{Vertical: "top", WrapText: !c.IsAside}}
	if c.IsNumber {
		style.NumFmt = 0
	}
	if c.IsAside {
		style.Font = &excelize.Font{Color: "999999"}
	}
	return style
}

func valueOf(c workbook.Column, text string) any {
	if number, err := strconv.ParseFloat(text, 64); c.IsNumber && err == nil {
		return number
	}
	if text == "" {
		return nil
	}
	return text
}
