package captions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
)

// sheet applies one captions file to the pictures in and below its folder.
type sheet struct {
	file  string
	index *index
	header
	problems []Problem
	untold   int // problems past maxProblems

	// The rest is what it takes to write the sheet again.
	keepCells bool
	preamble  string // the lines above the header
	separator string
	entries   []*entry
	awaited   map[string]*entry // rows for absent pictures, by folded name, once needed
	misread   bool              // writing it again would lose something
	changed   bool
}

// entry is a row, and what became of it.
type entry struct {
	row
	sheet *sheet
	// hides are the pictures that it hides although it does not label them.
	hides []*picture
	// absent is set if its picture is not in the folder, and broken if its cells cannot be trusted.
	absent, broken bool
}

func (s *sheet) report(line int, err error) {
	if len(s.problems) < maxProblems {
		s.problems = append(s.problems, Problem{s.file, line, err})
	} else {
		s.untold++
	}
}

func (s *sheet) read(path string) []Problem {
	text, err := files.ReadText(path, maxBytes)
	if errors.Is(err, files.ErrNotText) {
		err = fmt.Errorf("%w; open it in a spreadsheet and %s", err, saveAsCSV)
	}
	if err != nil {
		s.misread = true
		return []Problem{{File: s.file, Err: err}}
	}
	if text.Garbled != nil {
		s.misread = true
		s.report(text.Line, fmt.Errorf("%w; every cell affected is left out: see that it reads well in a spreadsheet, and %s", text.Garbled, saveAsCSV))
	}
	if strings.Trim(text.Body, " ,;\t\n") != "" {
		s.parse(text.Body)
	}
	slices.SortStableFunc(s.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	if s.untold > 0 {
		return append(s.problems, Problem{File: s.file, Err: fmt.Errorf("it has %d more problems", s.untold)})
	}
	return s.problems
}

func (s *sheet) parse(text string) {
	h, below, err := findHeader(text)
	for _, err := range h.check() {
		s.report(h.line, err)
	}
	if err != nil {
		s.misread = true
		s.report(h.line, err)
		return
	}
	if h.err != nil {
		s.misread = true
		s.report(h.line, h.err)
	}
	s.header, s.separator = h, below.separator
	s.preamble = strings.Join(strings.SplitAfterN(text, "\n", h.line)[:h.line-1], "")
	below.isRow = s.isRow
	count := 0
	for r := range below.rows() {
		if count++; count > maxRows {
			err := fmt.Errorf("the limit is %d rows, so this one and those below are not read", maxRows)
			s.problems = append(s.problems, Problem{s.file, r.line, err}) // however many came before
			s.misread = true
			return
		}
		e := &entry{row: r, sheet: s}
		if err := s.apply(e); err != nil {
			s.report(r.line, err)
		}
		if !s.keepCells {
			e.cells = nil
		}
		s.entries, s.misread = append(s.entries, e), s.misread || e.broken
	}
}

// isRow recognises a line that names a picture.
func (s *sheet) isRow(line string) bool {
	cells := (&scanner{separator: s.separator}).split(line)
	return len(cells) > 1 && len(s.index.find(s.cell(cells, fileColumn))) > 0
}

func (s *sheet) cell(cells []string, c column) string {
	if i := slices.Index(s.columns, c); i >= 0 && i < len(cells) {
		return clean(cells[i])
	}
	return ""
}

// apply labels a row's picture, or says why the row is passed over.
func (s *sheet) apply(e *entry) error {
	r := e.row
	name := s.cell(r.cells, fileColumn)
	matches := s.index.find(name)
	if len(matches) == 0 && s.isRemark(r, name) {
		return nil
	}
	if err := s.whyNotApplied(r, name, matches); err != nil {
		e.broken = r.err != nil || s.overflows(r) || strings.ContainsRune(name, files.Lost)
		e.absent = !e.broken && name != "" && len(matches) == 0
		// A slip elsewhere in the row must not put on show what a curator has withdrawn.
		if s.asksToHide(r) {
			e.hides = matches
			for _, p := range matches {
				p.Hidden = true
			}
		}
		return err
	}
	p := matches[0]
	p.row = e
	for i, c := range s.columns[:min(len(s.columns), len(r.cells))] {
		if c.field == "" || c == fileColumn {
			continue
		}
		if err := p.set(c, clean(r.cells[i])); err != nil {
			s.report(r.line, fmt.Errorf("%s: %w", columnName(s.cells[i]), err))
		}
	}
	return nil
}

// isRemark recognises a # comment, a repeated header and a row with nothing in it.
func (s *sheet) isRemark(r row, name string) bool {
	c, _ := parseColumn(columnName(name))
	return c == fileColumn || strings.HasPrefix(clean(r.cells[0]), "#") && len(r.cells) == 1 || allBlank(r.cells)
}

func (s *sheet) whyNotApplied(r row, name string, matches []*picture) error {
	switch {
	case r.err != nil:
		return fmt.Errorf("%w, so the row is left out", r.err)
	case s.overflows(r):
		return fmt.Errorf("the row has %d cells and the header %d, so it is left out; put quotes around any text that has a comma or semicolon", len(r.cells), len(s.columns))
	case name == "":
		return errors.New("the row has no file name")
	case strings.ContainsRune(name, files.Lost):
		return errors.New("the row's file name is garbled")
	case len(matches) == 0:
		return s.index.missing(name)
	case len(matches) > 1:
		return fmt.Errorf("%q could be %s or %s; write the name in full", name, matches[0].Name, matches[1].Name)
	case matches[0].row == nil:
		return nil
	case matches[0].row.sheet == s:
		return fmt.Errorf("%s already has a row on line %d, which is the one used", matches[0].Name, matches[0].row.line)
	}
	return fmt.Errorf("%s already has a row in %s, line %d, which is the one used", matches[0].Name, matches[0].row.sheet.file, matches[0].row.line)
}

// overflows reports whether an unquoted separator has pushed cells out of their columns.
// Blank cells past the last column are harmless, unless a space gives away a comma in a sentence.
func (s *sheet) overflows(r row) bool {
	if len(r.cells) <= len(s.columns) {
		return false
	}
	spaced := func(cell string) bool { return strings.HasPrefix(cell, " ") && clean(cell) != "" }
	return !allBlank(r.cells[len(s.columns):]) || !spaced(r.cells[1]) && slices.ContainsFunc(r.cells[2:], spaced)
}

// asksToHide looks in every cell that the hidden one may have been pushed to.
func (s *sheet) asksToHide(r row) bool {
	at := slices.Index(s.columns, hiddenColumn)
	if at < 0 || at >= len(r.cells) {
		return false
	}
	spare := max(0, len(r.cells)-len(s.columns))
	return slices.ContainsFunc(r.cells[at:at+spare+1], func(cell string) bool {
		hidden, err := parseHidden(clean(cell))
		return hidden && (err == nil || spare == 0)
	})
}

func allBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return clean(cell) != "" })
}
