package sheet

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// reader applies one sheet to the pictures in and below its folder.
type reader struct {
	*Sheet
	all            *labelling
	index, removed *index

	separator string
	header
	key    int // the column that names pictures in rows with no file cell, or noKey
	fields []exhibit.Field

	problems           []Problem
	unlisted           int  // the number of problems past maxProblems
	rows               int  // read so far
	matched, unmatched int  // rows that name a picture, and those whose key names none
	misread            bool // some rows or cells could not be told apart
}

// rowsReader applies the rows below a header. It may go through them more than once.
type rowsReader func(header, iter.Seq[line]) error

func (r *reader) report(row int, err error) {
	if len(r.problems) < maxProblems {
		r.problems = append(r.problems, Problem{r.File, row, err})
	} else {
		r.unlisted++
	}
}

func (r *reader) note(note phrase.Phrase) { r.all.labels.Notes = append(r.all.labels.Notes, note) }

func (r *reader) read(readRows rowsReader) {
	file := r.all.files[r.File]
	err := file.err
	if err == nil && IsWorkbook(r.File) {
		err = r.readWorkbook(file.data, readRows)
	} else if err == nil {
		err = r.readText(file.data, readRows)
	}
	if err != nil {
		r.Unreadable = true
		r.report(r.number, err)
	}
	if r.unmatched > 0 {
		r.note(phrase.New("%s: %v", r.File, phrase.Count(r.unmatched, "%d row names no picture in the folder.", "%d rows name no picture in the folder.")))
	}
	if r.Unreadable || r.misread || r.unmatched > 0 {
		r.Plain = false
	}

	slices.SortStableFunc(r.problems, func(a, b Problem) int { return cmp.Compare(a.Row, b.Row) })
	if r.unlisted > 0 {
		r.problems = append(r.problems, Problem{File: r.File, Err: phrase.Count(r.unlisted, "it has %d more problem", "it has %d more problems").Err()})
	}
	labels := r.all.labels
	labels.Problems = append(labels.Problems, r.problems...)
	labels.Sheets = append(labels.Sheets, r.Sheet)
}

func (r *reader) readText(data []byte, readRows rowsReader) error {
	codePage := r.all.CodePage(r.Sheet)
	text, err := files.DecodeText(data, codePage)
	if errors.Is(err, files.ErrNotText) {
		return phrase.Errorf("%w; open it in a spreadsheet and %s", err, saveAsCSV)
	}
	if err != nil {
		return err
	}
	if strings.Trim(text.Body, " ,;\t\n") == "" {
		r.Unreadable = true // it may be in the middle of being saved
		return nil
	}
	h, below := findHeader(text.Body)
	r.separator = cmp.Or(below.separator, ",")
	r.checkEncoding(text, codePage)
	below.isRow = r.isRow
	return readRows(h, func(yield func(line) bool) { new(below).rows()(yield) })
}

// checkEncoding adds a note for a sheet that is not Unicode, or a problem for damaged Unicode.
func (r *reader) checkEncoding(text files.Text, codePage files.CodePage) {
	badRow := firstDamagedRow(text.Body, r.separator)
	switch {
	case text.UsedCodePage:
		r.UsedCodePage = true
		r.Plain = false
		note := phrase.New("%s is not Unicode, so it was read as %v. If letters look wrong, %s, or name its code page in the setting captions_encoding.", r.File, codePage, saveAsCSV)
		if badRow > 0 {
			note = phrase.New("%v Cells that are not valid %v are left out, the first in row %d.", note, codePage, badRow)
		}
		r.note(note)
	case badRow > 0:
		r.misread = true
		r.report(badRow, phrase.Errorf("some characters are damaged or in another encoding, and every cell affected is left out; type them again, and %v", saveAsCSV))
	}
}

var errNoHeader = phrase.Errorf("no header was found; the first row must name the columns, such as file,title,credit,description")

// isFull counts a row, and reports the first that is past the limit.
func (r *reader) isFull(next line) bool {
	r.rows++
	if r.rows <= maxRows {
		return false
	}
	err := phrase.Errorf("the limit is %d rows, so this one and those below are not read", maxRows)
	r.problems = append(r.problems, Problem{r.File, next.number, err}) // listed even past maxProblems
	r.misread = true
	return true
}

// mistake reports a row or a cell that is left out.
func (r *reader) mistake(row int, err error) {
	r.Plain = false
	r.report(row, err)
}
