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
	unlisted int // the number of problems past maxProblems
	note     string

	// The rest is needed only to rewrite the sheet.
	keepCells    bool
	preamble     string // the lines above the header
	separator    string
	entries      []*entry
	absentRows   map[string]*entry // rows for absent pictures, by folded name, once needed
	misread      bool              // rewriting it would lose something that was reported as a problem
	usedCodePage bool              // it is not Unicode, so rewriting it may make wrong letters permanent
	changed      bool
}

// entry is a row, and how it was applied.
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
		s.unlisted++
	}
}

func (s *sheet) read(path string, codePage files.CodePage) []Problem {
	text, err := files.ReadText(path, maxBytes, codePage)
	if errors.Is(err, files.ErrNotText) {
		err = fmt.Errorf("%w; open it in a spreadsheet and %s", err, saveAsCSV)
	}
	if err != nil {
		s.misread = true
		return []Problem{{File: s.file, Err: err}}
	}
	s.checkEncoding(text, codePage)
	if strings.Trim(text.Body, " ,;\t\n") != "" {
		s.parse(text.Body)
	}
	slices.SortStableFunc(s.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	if s.unlisted > 0 {
		return append(s.problems, Problem{File: s.file, Err: fmt.Errorf("it has %d more problems", s.unlisted)})
	}
	return s.problems
}

// checkEncoding adds a note for a sheet that is not Unicode, or a problem for damaged Unicode.
func (s *sheet) checkEncoding(text files.Text, codePage files.CodePage) {
	badLine := text.FirstBadLine()
	switch {
	case text.UsedCodePage:
		s.usedCodePage = true
		s.note = fmt.Sprintf("%s is not Unicode, so it was read as %v. If letters look wrong, %s, or name its code page in the setting captions_encoding.", s.file, codePage, saveAsCSV)
		if badLine > 0 {
			s.note += fmt.Sprintf(" Cells that are not valid %v are left out, the first on line %d.", codePage, badLine)
		}
	case badLine > 0:
		s.misread = true
		s.report(badLine, errors.New("some characters are damaged or in another encoding, and every cell affected is left out; type them again, and "+saveAsCSV))
	}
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
	s.header = h
	s.separator = below.separator
	s.preamble = strings.Join(strings.SplitAfterN(text, "\n", h.line)[:h.line-1], "")
	below.isRow = s.isRow
	for r := range below.rows() {
		if len(s.entries) == maxRows {
			err := fmt.Errorf("the limit is %d rows, so this one and those below are not read", maxRows)
			s.problems = append(s.problems, Problem{s.file, r.line, err}) // listed even past maxProblems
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
		s.entries = append(s.entries, e)
		if e.broken {
			s.misread = true
		}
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
	if len(matches) == 0 && s.isIgnorable(r, name) {
		return nil
	}
	if err := s.whyNotApplied(r, name, matches); err != nil {
		e.broken = r.err != nil || s.overflows(r) || strings.ContainsRune(name, files.Replacement)
		e.absent = !e.broken && name != "" && len(matches) == 0
		// A mistake elsewhere in the row must not show a picture that the curator has hidden.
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

// isIgnorable recognises a # comment, a repeated header and a row with nothing in it.
func (s *sheet) isIgnorable(r row, name string) bool {
	c, _ := parseColumn(columnName(name))
	isComment := len(r.cells) == 1 && strings.HasPrefix(clean(r.cells[0]), "#")
	return isComment || c == fileColumn || allBlank(r.cells)
}

func (s *sheet) whyNotApplied(r row, name string, matches []*picture) error {
	switch {
	case r.err != nil:
		return fmt.Errorf("%w, so the row is left out", r.err)
	case s.overflows(r):
		return fmt.Errorf("the row has %d cells and the header %d, so it is left out; put quotes around any text that has a comma or semicolon", len(r.cells), len(s.columns))
	case name == "":
		return errors.New("the row has no file name")
	case strings.ContainsRune(name, files.Replacement):
		return errors.New("the row's file name has characters that cannot be read")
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
func (s *sheet) overflows(r row) bool {
	if len(r.cells) <= len(s.columns) {
		return false
	}
	if !allBlank(r.cells[len(s.columns):]) {
		return true
	}
	// The extra cells are blank. A cell that starts with a space still suggests an unquoted
	// comma in a sentence, unless the row puts a space after its first separator too.
	startsWithSpace := func(cell string) bool { return strings.HasPrefix(cell, " ") && clean(cell) != "" }
	return !startsWithSpace(r.cells[1]) && slices.ContainsFunc(r.cells[2:], startsWithSpace)
}

// asksToHide reports whether a row says "hidden", even if extra separators have moved that cell to the right.
func (s *sheet) asksToHide(r row) bool {
	at := slices.Index(s.columns, hiddenColumn)
	if at < 0 || at >= len(r.cells) {
		return false
	}
	extra := max(0, len(r.cells)-len(s.columns))
	return slices.ContainsFunc(r.cells[at:at+extra+1], func(cell string) bool {
		hidden, err := parseHidden(clean(cell))
		return hidden && (err == nil || extra == 0)
	})
}

func allBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return clean(cell) != "" })
}
