package captions

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
)

// asidePrefix starts the name of a copy of a sheet that could not be read properly.
const asidePrefix = "captions-unread-"

// Save writes the sheets that have changed. Each is replaced and never written
// into, so a hard link to it keeps what it said before.
func (b *Book) Save() error {
	for _, folder := range slices.Sorted(maps.Keys(b.sheets)) {
		if s := b.sheets[folder]; s.changed {
			if err := s.save(filepath.Join(b.dir, s.file)); err != nil {
				return fmt.Errorf("%s cannot be saved: %w", s.file, err)
			}
		}
	}
	return nil
}

func (s *sheet) save(path string) error {
	data, err := s.encode()
	if err != nil {
		return err
	}
	if s.misread {
		if err := keepAside(path, filepath.Dir(path)); err != nil {
			return err
		}
	}
	return files.WriteBytes(path, 0o644, data)
}

// keepAside copies a sheet into dir, under a name that is not read.
func keepAside(sheet, dir string) error {
	if info, err := os.Stat(sheet); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is a folder, a pipe or a device, not a file")
	}
	original, err := os.Open(sheet)
	if err != nil {
		return err
	}
	defer original.Close()
	for n := 1; ; n++ {
		aside := filepath.Join(dir, fmt.Sprintf("%s%d.csv", asidePrefix, n))
		switch _, err := os.Lstat(aside); {
		case errors.Is(err, fs.ErrNotExist):
			return files.Write(aside, 0o644, func(w io.Writer) error {
				_, err := io.Copy(w, original)
				return err
			})
		case err != nil:
			return err
		}
	}
}

// start gives a sheet that has no header the usual one.
func (s *sheet) start() {
	if len(s.columns) == 0 {
		for _, field := range fields {
			s.addColumn(field)
		}
	}
}

func (s *sheet) addColumn(heading string) {
	c, _ := parseColumn(columnName(heading))
	s.cells, s.columns = append(s.cells, heading), append(s.columns, c)
}

func (s *sheet) addRow(name string) *entry {
	s.start()
	e := &entry{sheet: s}
	e.set(Cell{"file", asCell(name)})
	s.entries = append(s.entries, e)
	return e
}

// nameOf returns a picture's path from the sheet's folder.
func (s *sheet) nameOf(p *picture) string { return strings.TrimPrefix(p.Name, path.Dir(s.file)+"/") }

// place returns the index of the column that a heading means, however it is spelt here, or -1.
func (s *sheet) place(heading string) int {
	if c, _ := parseColumn(columnName(heading)); c.field != "" {
		return slices.Index(s.columns, c)
	}
	return slices.IndexFunc(s.cells, func(cell string) bool { return strings.EqualFold(clean(cell), clean(heading)) })
}

func (e *entry) set(cell Cell) {
	s := e.sheet
	i := s.place(cell.Column)
	if i < 0 {
		if cell.Text == "" {
			return
		}
		i = len(s.columns)
		s.addColumn(cell.Column)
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
	out.WriteString("\uFEFF" + strings.NewReplacer("\n", "\r\n", string(files.Lost), "?").Replace(s.preamble))
	s.encodeRow(&out, s.cells)
	for _, e := range s.entries {
		if !e.broken {
			s.encodeRow(&out, e.cells[:min(len(e.cells), len(s.columns))])
		}
	}
	if out.Len() > maxBytes || len(s.entries) > maxRows || len(s.columns) > maxColumns {
		return nil, fmt.Errorf("the sheet would pass the limit of %d MB, %d rows or %d columns", maxBytes>>20, maxRows, maxColumns)
	}
	return out.Bytes(), nil
}

func (s *sheet) encodeRow(out *bytes.Buffer, cells []string) {
	reader := scanner{isRow: s.isRow}
	for i, cell := range cells {
		if i > 0 {
			out.WriteString(s.separator)
		}
		if strings.ContainsRune(cell, files.Lost) {
			if cell = ""; s.columns[i] == hiddenColumn {
				cell = hiddenCell(true).Text // as it was read
			}
		}
		if reader.swallowsRow(cell) {
			// A line of it could pass for a row after an unclosed quote, so it gets Unicode's line breaks.
			cell = strings.ReplaceAll(cell, "\n", "\u2028")
		}
		// A spreadsheet may split at another separator than the sheet's.
		if strings.ContainsAny(cell, "\",;\t|\n") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		out.WriteString(cell)
	}
	out.WriteString("\r\n")
}
