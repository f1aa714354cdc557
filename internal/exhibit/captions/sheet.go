package captions

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// sheet applies one captions file to the pictures in and below its folder.
type sheet struct {
	file         string
	holdsDetails bool // rather than captions
	index        *index
	header
	key        int            // the column that names pictures in rows with no file cell, or noKey
	edits      *workbookEdits // nil unless it is a workbook
	problems   []Problem
	unlisted   int // the number of problems past maxProblems
	notes      []phrase.Phrase
	unmatched  int  // the rows whose key names no picture
	unreadable bool // it may hide pictures, but nothing of it could be read

	// The rest is needed only to rewrite the sheet.
	keepCells    bool
	asRead       []byte // the file, unless it is a workbook
	preamble     string // the lines above the header
	separator    string
	entries      []*entry
	absentRows   map[string]*entry // rows for absent pictures, by folded name, once needed
	misread      bool              // rewriting it would lose something that was reported as a problem
	otherForm    string            // the spreadsheet that is there in its place, if any
	usedCodePage bool              // it is not Unicode, so rewriting it may make wrong letters permanent
	changed      bool
}

// entry is a row, and how it was applied.
type entry struct {
	row
	sheet *sheet
	// given is what its file or key cell says. name is its picture's path from the sheet, or else the same.
	given, name string
	// byKey is set if given is an object number, a path or a URL, which may mean several pictures.
	byKey bool
	// workbookCells are its cells before any edits, if it is a workbook's.
	workbookCells []string
	// hides are the pictures that it hides although it does not label them.
	hides []*picture
	// absent is set if its picture is not in the folder, and broken if its cells cannot be trusted.
	absent, broken bool
}

func (s *sheet) report(row int, err error) {
	if len(s.problems) < maxProblems {
		s.problems = append(s.problems, Problem{s.file, row, err})
	} else {
		s.unlisted++
	}
}

func (s *sheet) read(path string, o Options) []Problem {
	var err error
	if isWorkbook(s.file) {
		err = s.readWorkbook(path, o.cacheFileFor(s.file))
	} else {
		err = s.readText(path, o.CodePage)
	}
	if err != nil {
		s.misread = true
		s.unreadable = true
		s.report(s.number, err)
	}
	if o.OnRead != nil {
		o.OnRead(s.savedFile())
	}
	if s.edits != nil {
		s.addEditedRows()
	}
	if s.unmatched > 0 {
		s.notes = append(s.notes, phrase.New("%s: %v", s.file, phrase.Count(s.unmatched, "%d row names no picture in the folder.", "%d rows name no picture in the folder.")))
	}
	slices.SortStableFunc(s.problems, func(a, b Problem) int { return cmp.Compare(a.Row, b.Row) })
	if s.unlisted > 0 {
		return append(s.problems, Problem{File: s.file, Err: phrase.Count(s.unlisted, "it has %d more problem", "it has %d more problems").Err()})
	}
	return s.problems
}

func (s *sheet) readText(path string, codePage files.CodePage) error {
	data, err := files.Read(path, maxBytes)
	if err != nil {
		return err
	}
	s.asRead = data
	text, err := files.DecodeText(data, codePage)
	if errors.Is(err, files.ErrNotText) {
		return phrase.Errorf("%w; open it in a spreadsheet and %s", err, saveAsCSV)
	}
	if err != nil {
		return err
	}
	if strings.Trim(text.Body, " ,;\t\n") == "" {
		s.unreadable = true // it may be in the middle of being saved
		return nil
	}
	h, below := findHeader(text.Body)
	s.separator = cmp.Or(below.separator, s.separator)
	s.checkEncoding(text, codePage)
	below.isRow = s.isRow
	if err := s.readRows(h, func(yield func(row) bool) { new(below).rows()(yield) }); err != nil {
		return err
	}
	s.preamble = strings.TrimSuffix(text.Body, below.fromLast)
	return nil
}

// checkEncoding adds a note for a sheet that is not Unicode, or a problem for damaged Unicode.
func (s *sheet) checkEncoding(text files.Text, codePage files.CodePage) {
	badRow := firstDamagedRow(text.Body, s.separator)
	switch {
	case text.UsedCodePage:
		s.usedCodePage = true
		note := phrase.New("%s is not Unicode, so it was read as %v. If letters look wrong, %s, or name its code page in the setting captions_encoding.", s.file, codePage, saveAsCSV)
		if badRow > 0 {
			note = phrase.New("%v Cells that are not valid %v are left out, the first in row %d.", note, codePage, badRow)
		}
		s.notes = append(s.notes, note)
	case badRow > 0:
		s.misread = true
		s.report(badRow, phrase.Errorf("some characters are damaged or in another encoding, and every cell affected is left out; type them again, and %v", saveAsCSV))
	}
}

var errNoHeader = phrase.Errorf("no header was found; the first row must name the columns, such as file,title,credit,description")

// readRows applies the rows below a header. It goes through them more than once.
func (s *sheet) readRows(h header, rows iter.Seq[row]) error {
	if s.holdsDetails {
		return s.readDetailRows(h, rows)
	}
	if h.score() == 0 {
		return errNoHeader
	}
	for _, err := range h.check() {
		s.report(h.number, err)
	}
	s.header = h
	if s.needsKey(rows) {
		s.key = s.findKey(rows)
	}
	if s.key != noKey && s.columns[s.key] == linkColumn {
		s.columns[s.key] = column{}
	}
	if s.key == noKey && !h.has(fileColumn) {
		s.header = header{row: row{number: h.number}}
		return phrase.Errorf(`the header has no column "file" for the pictures' file names, and no other column's values name the pictures`)
	}
	if h.err != nil {
		s.misread = true
		s.report(h.number, h.err)
	}
	if columns := h.describe(s.key); !columns.IsZero() {
		s.notes = append(s.notes, phrase.New("%s: %v", s.file, columns))
	}

	var claims []claim
	for r := range rows {
		if s.isFull(r) {
			break
		}
		e := s.newEntry(r)
		s.entries = append(s.entries, e)
		if keyed := s.matchByKey(e); len(keyed) > 0 {
			claims = append(claims, keyed...)
			continue
		}
		s.apply(e, s.index.find(e.given))
		if !s.keepCells {
			e.cells, e.workbookCells = nil, nil
		}
	}
	s.applyClaims(claims)
	return nil
}

// isFull reports the first row past the limit.
func (s *sheet) isFull(next row) bool {
	if len(s.entries) < maxRows {
		return false
	}
	err := phrase.Errorf("the limit is %d rows, so this one and those below are not read", maxRows)
	s.problems = append(s.problems, Problem{s.file, next.number, err}) // listed even past maxProblems
	s.misread = true
	return true
}

// columnOf returns what a heading means in this sheet.
func (s *sheet) columnOf(heading string) column {
	if s.holdsDetails {
		return detailColumnOf(heading)
	}
	return columnOf(heading)
}
