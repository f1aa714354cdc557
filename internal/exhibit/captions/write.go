package captions

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/phrase"
)

// unreadPrefix starts the name of a copy of a sheet that could not be read properly.
const unreadPrefix = "captions-unread-"

// byteOrderMark tells Excel that a sheet is UTF-8.
const byteOrderMark = "\uFEFF"

// Save writes the sheets that have changed. Each is replaced and never written
// into, so a hard link to it keeps what it said before.
func (ed *Editor) Save() error {
	for _, folder := range slices.Sorted(maps.Keys(ed.sheets)) {
		s := ed.sheets[folder]
		if !s.changed {
			continue
		}
		if err := s.save(filepath.Join(ed.dir, s.file)); err != nil {
			return phrase.Errorf("%s cannot be saved: %w", s.file, err)
		}
	}
	return nil
}

func (s *sheet) save(path string) error {
	if s.edits != nil {
		return s.edits.save(filepath.Join(filepath.Dir(path), EditsName))
	}
	data, err := s.encode()
	if err != nil {
		return err
	}
	if err := s.keepCopies(path, filepath.Dir(path)); err != nil {
		return err
	}
	return files.WriteBytes(path, 0o644, data)
}

// keepCopies copies the sheet at path into dir, if its cells as read may not be all that it says.
func (s *sheet) keepCopies(path, dir string) error {
	if s.usedCodePage {
		if err := files.KeepOriginal(path, filepath.Join(dir, FileName)); err != nil {
			return err
		}
	}
	if !s.misread {
		return nil
	}
	ext := ".csv"
	if s.edits != nil {
		ext = ".xlsx"
	}
	return keepUnread(path, dir, ext)
}

func keepUnread(path, dir, ext string) error {
	unread, err := files.UnusedName(func(n int) string { return filepath.Join(dir, fmt.Sprintf("%s%d%s", unreadPrefix, n, ext)) })
	if err != nil {
		return err
	}
	return files.Copy(path, unread)
}

// ensureHeader gives a sheet that has no header the usual one.
func (s *sheet) ensureHeader() {
	if len(s.columns) == 0 {
		for _, field := range usualFields {
			s.addColumn(Cell{Column: field})
		}
	}
}

// addColumn adds one for a cell.
func (s *sheet) addColumn(cell Cell) {
	s.cells = append(s.cells, cell.Column)
	s.columns = append(s.columns, columnOf(cell.Column))
}

func (s *sheet) addRow(name string) *entry {
	s.ensureHeader()
	e := &entry{sheet: s, given: name, name: name}
	e.store(Cell{Column: fileField, Text: escapeFormula(name)})
	s.entries = append(s.entries, e)
	return e
}

// nameOf returns a picture's path from the sheet's folder.
func (s *sheet) nameOf(p *picture) string { return strings.TrimPrefix(p.Name, path.Dir(s.file)+"/") }

// columnIndex returns the index of the column that a cell belongs in, however its heading is spelt here, or -1.
func (s *sheet) columnIndex(cell Cell) int {
	if c := columnOf(cell.Column); c.field != "" && !cell.Ignored {
		return slices.Index(s.columns, c)
	}
	return slices.IndexFunc(s.cells, func(heading string) bool { return strings.EqualFold(clean(heading), clean(cell.Column)) })
}

// set changes a cell. For a workbook, that is an edit to be kept beside it.
func (e *entry) set(cell Cell) {
	if e.sheet.edits != nil && !cell.Ignored {
		e.sheet.edits.record(e, cell)
	}
	e.store(cell)
}

func (e *entry) store(cell Cell) {
	s := e.sheet
	i := s.columnIndex(cell)
	if cell.Ignored && (i < 0 || s.columns[i] != (column{})) {
		// Under its own heading it could displace a column that is used here.
		cell = Cell{Column: cell.Column + " (not used)", Text: cell.Text}
		i = s.columnIndex(cell)
	}
	if i < 0 {
		if cell.Text == "" {
			return
		}
		i = len(s.columns)
		s.addColumn(cell)
	}
	e.widen()
	e.cells[i] = cell.Text
}

// widen gives a row a cell for every column.
func (e *entry) widen() {
	e.cells = append(e.cells, make([]string, max(0, len(e.sheet.columns)-len(e.cells)))...)
}

// encode returns the sheet as Excel's "CSV UTF-8" has it, but with its own separator.
func (s *sheet) encode() ([]byte, error) {
	var out bytes.Buffer
	out.WriteString(byteOrderMark + strings.NewReplacer("\n", "\r\n", string(files.Replacement), "?").Replace(s.preamble))
	s.encodeRow(&out, s.cells)
	for _, e := range s.entries {
		if !e.broken {
			s.encodeRow(&out, e.cells[:min(len(e.cells), len(s.columns))])
		}
	}
	if out.Len() > maxBytes || len(s.entries) > maxRows || len(s.columns) > maxColumns {
		return nil, phrase.Errorf("the sheet would pass the limit of %d MB, %d rows or %d columns", maxBytes>>20, maxRows, maxColumns)
	}
	return out.Bytes(), nil
}

// encodeRow does not use csv.Writer, which quotes only its own separator. A spreadsheet set to
// another one would split an unquoted Sea;=1+1 into two cells, and run the second as a formula.
func (s *sheet) encodeRow(out *bytes.Buffer, cells []string) {
	reader := scanner{isRow: s.isRow}
	for i, cell := range cells {
		if i > 0 {
			out.WriteString(s.separator)
		}
		if strings.ContainsRune(cell, files.Replacement) {
			cell = ""
			if s.columns[i] == hiddenColumn {
				cell = hiddenCell(true).Text // an unreadable value hides the picture
			}
		}
		if reader.containsRow(cell) {
			// The scanner would take this cell for an unclosed quote, so it gets Unicode's line separator instead.
			cell = strings.ReplaceAll(cell, "\n", "\u2028")
		}
		if strings.ContainsAny(cell, "\",;\t|\n") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		out.WriteString(cell)
	}
	out.WriteString("\r\n")
}
