package captions

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// unreadMark follows "captions" or "details" in the name of a copy of a sheet that could not be read properly.
const unreadMark = "-unread-"

// byteOrderMark tells Excel that a sheet is UTF-8.
const byteOrderMark = "\uFEFF"

// ErrChanged is wrapped by the error for a sheet that another program saved after it was read.
var ErrChanged = phrase.Errorf("another program is saving it; try again")

// refillTime is how long a spreadsheet is given to fill a sheet that it has emptied.
const refillTime = 500 * time.Millisecond

// Save writes the sheets that have changed, or none if there is no room or the error is an ErrChanged.
// Each is replaced and never written into, so a hard link to it keeps what it said before.
func (ed *Editor) Save() error {
	drafts := map[*sheet]files.Draft{}
	defer func() {
		for _, draft := range drafts {
			draft.Discard()
		}
	}()
	err := ed.eachChanged(func(s *sheet, path string) (err error) {
		drafts[s], err = s.draft(path)
		return err
	})
	if err != nil || len(drafts) == 0 {
		return err
	}
	if ed.options.OnDrafted != nil {
		ed.options.OnDrafted()
	}
	if err := ed.eachChanged((*sheet).checkUnchanged); err != nil {
		return err
	}
	return ed.eachChanged(func(s *sheet, _ string) error { return drafts[s].Commit() })
}

// eachChanged takes one step of saving, for each sheet that needs it.
func (ed *Editor) eachChanged(step func(s *sheet, path string) error) error {
	for _, s := range ed.allSheets() {
		if !s.changed {
			continue
		}
		if err := step(s, filepath.Join(ed.dir, s.file)); err != nil {
			return phrase.Errorf("%s cannot be saved: %w", s.file, err)
		}
	}
	return nil
}

// savedFile returns the file that saving replaces, and what was read from it.
func (s *sheet) savedFile() (file string, data []byte) {
	if s.edits != nil {
		return path.Join(path.Dir(s.file), EditsName), s.edits.asRead
	}
	return s.file, s.asRead
}

func (s *sheet) draft(path string) (files.Draft, error) {
	if s.edits != nil {
		return s.edits.draft(filepath.Join(filepath.Dir(path), EditsName))
	}
	data, err := s.encode()
	if err != nil {
		return files.Draft{}, err
	}
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		time.Sleep(refillTime - time.Since(info.ModTime()).Abs())
	}
	draft, err := files.NewDraft(path, 0o644, files.Bytes(data))
	if err != nil || !s.usedCodePage && !s.misread {
		return draft, err
	}
	// No copy is wanted of a sheet that was only half written.
	if err := s.checkUnchanged(path); err != nil {
		return draft, err
	}
	return draft, s.keepCopies(path, filepath.Dir(path))
}

// checkUnchanged compares bytes, as a file's time may be too coarse. It passes a workbook, which is never written.
func (s *sheet) checkUnchanged(path string) error {
	if s.edits != nil {
		return nil
	}
	now, _ := files.Read(path, maxBytes) // what could not be read before cannot be now
	if !bytes.Equal(now, s.asRead) {
		return ErrChanged
	}
	return nil
}

// keepCopies copies the sheet at path into dir, if its cells as read may not be all that it says.
func (s *sheet) keepCopies(path, dir string) error {
	if s.usedCodePage {
		if err := files.KeepOriginal(path, filepath.Join(dir, s.usualName())); err != nil {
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
	return s.keepUnread(path, dir, ext)
}

// usualName is that of a new sheet of its kind.
func (s *sheet) usualName() string {
	if s.holdsDetails {
		return DetailsName
	}
	return FileName
}

func (s *sheet) keepUnread(path, dir, ext string) error {
	unread, err := files.UnusedName(func(n int) string { return filepath.Join(dir, fmt.Sprint(stem(s.usualName()), unreadMark, n, ext)) })
	if err != nil {
		return err
	}
	return files.Copy(path, unread)
}

// ensureHeader gives a sheet that has no header the usual one.
func (s *sheet) ensureHeader() {
	if len(s.columns) > 0 {
		return
	}
	fields := usualFields
	if s.holdsDetails {
		fields = detailFields
	}
	for _, field := range fields {
		s.addColumn(Cell{Column: field})
	}
}

// addColumn adds one for a cell.
func (s *sheet) addColumn(cell Cell) {
	s.cells = append(s.cells, cell.Column)
	s.columns = append(s.columns, s.columnOf(cell.Column))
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
	if c := s.columnOf(cell.Column); c.field != "" && !cell.Ignored {
		return slices.Index(s.columns, c)
	}
	repeat := 0
	for i, heading := range s.cells {
		if s.columns[i] != (column{}) || headingKey(heading) != headingKey(cell.Column) {
			continue
		}
		if repeat >= cell.Repeat {
			return i
		}
		repeat++
	}
	return -1
}

// set changes a cell. For a workbook, that is an edit to be kept beside it.
func (e *entry) set(cell Cell) {
	if e.sheet.edits != nil && !cell.Ignored && cell.Repeat == 0 {
		e.sheet.edits.record(e, cell)
	}
	e.store(cell)
}

func (e *entry) store(cell Cell) {
	s := e.sheet
	i := s.columnIndex(cell)
	if i < 0 && cell.Ignored {
		// Under its own heading it could displace a column that is used here.
		cell.Column += " (not used)"
		cell.Ignored = false
		i = s.columnIndex(cell)
	}
	if i < 0 && cell.Text == "" {
		return
	}
	cell.Repeat = min(cell.Repeat, maxColumns) // it may be from a damaged record
	for i < 0 {
		s.addColumn(cell)
		i = s.columnIndex(cell)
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
	out.Grow(len(s.asRead) + len(s.asRead)/8)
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
