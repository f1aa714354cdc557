package captions

import (
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
)

// Row is what a sheet says of one picture, even in columns that mean nothing to the kiosk.
type Row []Cell

// Cell is the text under a heading, both as they are written in the sheet.
type Cell struct {
	Column string `json:"column"`
	Text   string `json:"text"`
	// Ignored is set if the heading has a meaning, but another column of its sheet was used for that.
	Ignored bool `json:"ignored,omitempty"`
	// Repeat is the number of unused columns before it that have the same heading, which may be empty.
	Repeat int `json:"repeat,omitempty"`
}

// meaning returns the zero column for a cell that the kiosk does not use.
func (c Cell) meaning() column {
	if c.Ignored {
		return column{}
	}
	return columnOf(c.Column)
}

// Title returns the title that a row gives to a picture that has no metadata.
func (r Row) Title(name string) string {
	p := &picture{Label: Label{Name: name}, row: &entry{sheet: &sheet{}}}
	for _, cell := range r {
		if c := cell.meaning(); c.field == titleField {
			_ = p.set(c, clean(cell.Text)) // a mistake leaves the cell out
		}
	}
	return new(Editor).label(p).Captions[""].Title
}

// content returns a row's cells, except the file's name and any with characters that could not be read.
func (e *entry) content() (cells Row) {
	s := e.sheet
	repeats := map[string]int{}
	for i, heading := range s.cells {
		cell := Cell{Column: heading, Ignored: s.columns[i] != s.columnOf(heading)}
		if i < len(e.cells) {
			cell.Text = e.cells[i]
		}
		if s.columns[i] == (column{}) {
			cell.Repeat = repeats[headingKey(heading)]
			repeats[headingKey(heading)]++
		}
		isPadding := clean(heading) == "" && cell.Text == ""
		if s.columns[i] != fileColumn && !isPadding && !strings.ContainsRune(heading+cell.Text, files.Replacement) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// headingKey is the same for the headings of unused columns that are taken for one.
func headingKey(heading string) string { return strings.ToLower(clean(heading)) }

func (p *picture) content() (cells Row) {
	if p.row != nil {
		cells = p.row.content()
	}
	if p.Hidden { // perhaps by another row
		cells = append(cells, hiddenCell(true))
	}
	return cells
}

// Take removes a picture's row, and returns it for Put.
func (ed *Editor) Take(name string) (Row, error) {
	p := ed.pictures[name]
	if p == nil {
		return nil, missingError(name)
	}
	cells := p.content()
	p.Hidden = false // otherwise markChanged could add a row to keep it hidden
	if e := p.row; e != nil {
		ed.markChanged(e.sheet)
		e.remove()
		p.row = nil
		if e.sheet.edits != nil {
			e.sheet.edits.remove(e)
		}
	}
	return cells, nil
}

// Put sets a picture's cells.
func (ed *Editor) Put(name string, cells Row) error {
	p := ed.pictures[name]
	if p == nil {
		return missingError(name)
	}
	if len(cells) == 0 {
		return nil
	}
	return ed.put(p, cells)
}

// Restore is Put for a picture that was taken. A workbook still has its row, which may have changed since.
func (ed *Editor) Restore(name string, cells Row) error {
	p := ed.pictures[name]
	if p == nil || p.row == nil || p.row.sheet.edits == nil {
		return ed.Put(name, cells)
	}
	edits := p.row.sheet.edits
	ed.markChanged(p.row.sheet)
	edits.Deleted = slices.DeleteFunc(edits.Deleted, func(given string) bool { return given == p.row.given })
	return nil
}

// HiddenRow returns a row that only hides its picture.
func HiddenRow() Row { return Row{hiddenCell(true)} }
