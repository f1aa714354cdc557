package captions

import (
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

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

// newEntry works out what a row calls its picture.
func (s *sheet) newEntry(r row) *entry {
	e := &entry{row: r, sheet: s, given: s.cell(r.cells, fileColumn)}
	e.byKey = isURL(e.given)
	if s.key != noKey && s.key < len(r.cells) && len(s.index.find(e.given)) == 0 {
		key := clean(r.cells[s.key])
		if e.given == "" || len(s.index.findByKey(key)) > 0 {
			e.given = key
			e.byKey = true
		}
	}
	e.name = e.given
	return e
}

// apply labels a row's picture, or reports why the row is passed over.
func (s *sheet) apply(e *entry, matches []*picture) {
	if len(matches) == 0 && s.isIgnorable(e.row, e.given) {
		return
	}
	if s.edits != nil && len(matches) > 1 {
		matches = s.preferEdited(matches)
	}
	err := s.whyNotApplied(e.row, e.given, matches)
	if err == nil {
		e.name = s.nameOf(matches[0])
		s.label(matches[0], e)
		return
	}
	s.passOver(e, matches, err)
}

// passOver reports a row that is not used.
func (s *sheet) passOver(e *entry, matches []*picture, err error) {
	e.broken = e.err != nil || s.overflows(e.row) || strings.ContainsRune(e.given, files.Replacement)
	e.absent = !e.broken && e.given != "" && len(matches) == 0
	s.misread = s.misread || e.broken
	// A mistake elsewhere in the row must not show a picture that the curator has hidden.
	if s.asksToHide(e.row) {
		e.hides = append(e.hides, matches...)
		for _, p := range matches {
			p.Hidden = true
		}
	}
	switch {
	case e.absent && e.byKey: // an export has rows for a whole collection
		s.unmatched++
	case e.absent && s.edits != nil && slices.Contains(s.edits.Deleted, e.given):
	case e.absent:
		s.report(e.number, s.index.missing(e.given))
	default:
		s.report(e.number, err)
	}
}

// label applies each of a row's cells.
func (s *sheet) label(p *picture, e *entry) {
	p.row = e
	p.texts = make([]captionText, 0, len(captionFields)+1) // enough for most
	s.fillFromAlternatives(e)
	if s.edits != nil {
		s.applyEdits(e)
	}
	for i, c := range s.columns[:min(len(s.columns), len(e.cells))] {
		if c.field == "" || c == fileColumn {
			continue
		}
		if err := p.set(c, clean(e.cells[i])); err != nil {
			s.report(e.number, phrase.Errorf("%s: %w", columnName(s.cells[i]), err))
		}
	}
}

// fillFromAlternatives fills an empty cell from a column that may stand in for it.
func (s *sheet) fillFromAlternatives(e *entry) {
	for _, alt := range s.alternatives {
		if alt.at < len(e.cells) && s.cell(e.cells, alt.column) == "" {
			e.widen()
			e.cells[slices.Index(s.columns, alt.column)] = e.cells[alt.at]
		}
	}
}

// isIgnorable recognises a # comment, a repeated header and a row with nothing in it.
func (s *sheet) isIgnorable(r row, name string) bool {
	isComment := len(r.cells) == 1 && strings.HasPrefix(clean(r.cells[0]), "#")
	return isComment || columnOf(name) == fileColumn || allBlank(r.cells) || slices.Equal(r.cells, s.cells)
}

// whyNoPicture is nil for a sound row that names one picture.
func (s *sheet) whyNoPicture(r row, name string, matches []*picture) error {
	switch {
	case r.err != nil:
		return phrase.Errorf("%w, so the row is left out", r.err)
	case s.overflows(r):
		return phrase.Errorf("the row has %d cells and the header %d, so it is left out; put quotes around any text that has a comma or semicolon", len(r.cells), len(s.columns))
	case name == "":
		return phrase.Errorf("the row has no file name")
	case strings.ContainsRune(name, files.Replacement):
		return phrase.Errorf("the row's file name has characters that cannot be read")
	case len(matches) == 0:
		return missingError(name)
	case len(matches) > 1:
		return phrase.Errorf("%q could be %s or %s; write the name in full", name, matches[0].Name, matches[1].Name)
	}
	return nil
}

func (s *sheet) whyNotApplied(r row, name string, matches []*picture) error {
	switch err := s.whyNoPicture(r, name, matches); {
	case err != nil:
		return err
	case matches[0].row == nil:
		return nil
	case matches[0].row.sheet == s:
		return phrase.Errorf("%s already has row %d, which is the one used", matches[0].Name, matches[0].row.number)
	}
	return phrase.Errorf("%s already has row %d of %s, which is the one used", matches[0].Name, matches[0].row.number, matches[0].row.sheet.file)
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
