package sheet

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// reader applies one sheet to the pictures in and below its folder.
type reader struct {
	*Sheet
	all            *labelling
	index, removed *index

	// These are of the table that is being read. worksheet is its name, unless it is the one of captions.
	worksheet string
	header
	// keys are the columns that name pictures besides the file column.
	keys   []int
	fields []exhibit.Field
	// isExport is set if a program wrote it, rather than a person or the kiosk.
	isExport      bool
	centreIsUnset bool
	// missing are the rows whose file cell names no picture, and usedRows the first few that label one.
	missing  []entry
	usedRows []line

	givesTitles, titleIsChosen bool
	problems                   []Problem
	unlisted                   int  // the number of problems past maxProblems
	misread                    bool // some rows or cells could not be told apart
}

func (r *reader) report(row int, err error) {
	r.add(Problem{File: r.File, Worksheet: r.worksheet, Row: row, Err: err})
}

func (r *reader) add(p Problem) {
	if len(r.problems) < maxProblems {
		r.problems = append(r.problems, p)
	} else {
		r.unlisted++
	}
}

// mistake reports a row or a cell that is left out.
func (r *reader) mistake(row int, err error) {
	r.Plain = false
	r.report(row, err)
}

func (r *reader) note(note phrase.Phrase) { r.all.labels.Notes = append(r.all.labels.Notes, note) }

func (r *reader) read() {
	if err := r.readTables(); err != nil {
		r.Unreadable = true
		r.report(r.number, err)
	}
	if r.Unmatched > 0 {
		r.note(phrase.New("%s: %v", r.File, phrase.Count(r.Unmatched, "%d row names no picture of the exhibit.", "%d rows name no picture of the exhibit.")))
	}
	if r.Unreadable || r.misread || r.Unmatched > 0 {
		r.Plain = false
	}
	slices.SortStableFunc(r.problems, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.Worksheet, b.Worksheet), a.Row-b.Row) })
	if r.unlisted > 0 {
		r.problems = append(r.problems, Problem{File: r.File, Err: phrase.Count(r.unlisted, "it has %d more problem", "it has %d more problems").Err()})
	}
	labels := r.all.labels
	labels.Problems = append(labels.Problems, r.problems...)
	labels.Sheets = append(labels.Sheets, r.Sheet)
}

var errNoHeader = phrase.Errorf("no header was found; the first row must name the columns, such as file,title,credit,description")

func (r *reader) readTables() error {
	codePage := r.all.CodePage(r.Sheet)
	x, err := r.all.files[r.File].extract(r.index.allNames(), r.all.Expected, r.index.folder, codePage, r.all.Cache)
	if errors.Is(err, files.ErrNotText) {
		err = phrase.Errorf("%w; open it in a spreadsheet and %s", err, saveAsCSV)
	}
	r.Refusal = err
	switch {
	case err != nil:
		return err
	case len(x.tables) == 0 && IsWorkbook(r.File):
		return errNoHeader
	case len(x.tables) == 0:
		r.Unreadable = true // it may be in the middle of being saved
		return nil
	}
	r.checkEncoding(x, codePage)
	captions, details := r.chooseTables(x.tables)
	if captions != nil {
		if err := r.readTable(*captions, r.readCaptions); err != nil {
			return err
		}
	}
	if details == nil {
		return nil
	}
	if captions != nil {
		r.worksheet = details.name
		r.expectDetailsBack()
	}
	return r.readTable(*details, r.readDetails)
}

// readTable reports the rows whose pictures are missing, unless they are so many that the table must be of a whole collection.
func (r *reader) readTable(t table, readRows func(table) error) error {
	r.keys = nil
	r.missing = nil
	err := readRows(t)
	used := r.Matched + r.Detailed
	isCollection := t.skipped > 0 || used > 0 && len(r.missing) > max(used, maxProblems)
	for _, e := range r.missing {
		if isCollection {
			r.countUnmatched(e)
		} else {
			r.add(Problem{r.File, r.worksheet, e.number, r.index.missing(e.given), true})
		}
	}
	r.Skipped += t.skipped
	r.Unmatched += t.skipped
	return err
}

func (r *reader) countUnmatched(e entry) {
	r.Unmatched++
	if len(r.UnmatchedRows) < maxProblems {
		err := phrase.Errorf("there is no picture %q", strings.Clone(suggest.Clip(e.given)))
		r.UnmatchedRows = append(r.UnmatchedRows, Problem{r.File, r.worksheet, e.number, err, true})
	}
}

// checkEncoding adds a note for a sheet that is not Unicode, or a problem for damaged Unicode.
func (r *reader) checkEncoding(x extract, codePage files.CodePage) {
	badRow := firstDamagedRow(x.tables[0])
	switch {
	case x.usedCodePage:
		r.UsedCodePage = true
		r.Plain = false
		r.Letters = lettersOf(x.tables[0])
		note := phrase.New("%s is not Unicode, so it was read as %v. If letters look wrong, %s, or choose its language under Check the columns%v.",
			r.File, codePage, saveAsCSV, phrase.Technical("captions_encoding"))
		if badRow > 0 {
			note = phrase.New("%v Cells that are not valid %v are left out, the first in row %d.", note, codePage, badRow)
		}
		r.note(note)
	case badRow > 0:
		r.misread = true
		r.report(badRow, phrase.Errorf("some characters are damaged or in another encoding, and every cell affected is left out; type them again, and %v", saveAsCSV))
	}
}

// firstDamagedRow returns the number of the first row that has a files.Replacement, or 0.
func firstDamagedRow(t table) int {
	isDamaged := func(cell string) bool { return strings.Contains(cell, string(files.Replacement)) }
	for _, l := range slices.Concat([]line{t.header}, t.rows) {
		if slices.ContainsFunc(l.cells, isDamaged) {
			return l.number
		}
	}
	return 0
}
