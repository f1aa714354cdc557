// Package sheet reads captions and details in the forms that spreadsheets and collection systems
// save, and matches their rows to pictures. It never alters a sheet, and writes new ones only for an export.
package sheet

import (
	"math"
	"path"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// The limits of one sheet.
const (
	maxColumns  = workbook.MaxColumns
	maxProblems = 100
)

// None is the title or credit of a picture that is to have none, whatever its name or its metadata says.
const None = "(none)"

// Unordered is the Order of a picture that comes after all that have a number.
var Unordered = math.Inf(1)

// Labels is what the sheets in and below a folder say of some pictures. It never changes.
type Labels struct {
	// Sheets are those that were tried.
	Sheets []*Sheet
	// PassedOver are the workbooks that are not read because a CSV beside them is.
	PassedOver []*Sheet
	// Rows are by picture. One may give its captions, one its details, and any others only hide it.
	Rows map[string][]*Row
	// Waiting are the rows that name no picture, by what they call it. They are kept only if that is asked for.
	Waiting map[string]Record
	// Returned are by picture, and are not among the Rows.
	Returned map[string]*Returned

	Problems []Problem
	// Notes are advice, such as the code page that a sheet was read in, or the columns that were not used.
	Notes []phrase.Phrase
	// Incomplete is set if some rows could not be read, and so may hide pictures that Rows does not.
	Incomplete bool

	// shortNames has the stem of each picture that a row calls by less than its full name, after the folder of the row's sheet.
	shortNames map[string]bool
}

// WouldConfuse reports whether a new picture's name would also fit a row that labels another.
func (l *Labels) WouldConfuse(name string) bool {
	for folder := name; folder != path.Dir(folder); {
		folder = path.Dir(folder)
		if l.shortNames[path.Join(folder, BaseStem(name))] {
			return true
		}
	}
	return false
}

// ReadsCSVIn reports whether a folder's captions come from a sheet that is not a workbook.
func (l *Labels) ReadsCSVIn(folder string) bool {
	return slices.ContainsFunc(l.Sheets, func(s *Sheet) bool {
		return path.Dir(s.File) == folder && !IsWorkbook(s.File) && !IsDetails(s.File)
	})
}

// BaseStem is the least that a row can call a picture.
func BaseStem(name string) string { return files.Stem(path.Base(files.FoldName(name))) }

// Sheet is one file of captions or details.
type Sheet struct {
	// File is its slash-separated path below the folder.
	File string
	Sum  exhibit.Sum
	// Unreadable is set if it has no rows to give, as when it is in the middle of being saved.
	Unreadable bool
	// Refusal is why not even its cells could be read: it is damaged, past a limit or of another kind.
	Refusal error
	// UsedCodePage is set if it is not Unicode.
	UsedCodePage bool
	// Plain is set if an export's sheet can say all that it does.
	Plain bool

	// The rest is for staff to review. Columns are those of its captions, and Letters a few cells that show whether the code page is right.
	Columns []Column
	Letters []string
	// IsDownload is set if the kiosk wrote it, so that its columns need no choosing.
	IsDownload bool
	// Matched counts the rows that label a picture, and Detailed those that give a detail.
	Matched, Detailed int
	// Unmatched counts the rows of a collection that name no picture, which are no Problems. UnmatchedRows has the first few.
	Unmatched     int
	UnmatchedRows []Problem
	// Skipped counts those of them that were not kept.
	Skipped int
}

// Record is what is said of one picture.
type Record struct {
	Values exhibit.Values
	// Credit has the parts of the untranslated one, if it has several.
	Credit *exhibit.Credit
	// Order is Unordered if it has none.
	Order  float64
	Hidden bool
	// SaysShown is set if its cell for hiding says no, which an empty one does not.
	SaysShown bool
}

// Row is a Record in a Sheet.
type Row struct {
	Record
	Sheet *Sheet
	// Fields are those that it has a cell for, even an empty one.
	Fields []exhibit.Field
	// Key is what it calls its picture, from the top folder. It is "" if it labels others too.
	Key string
	// Shows is set if it is whole, and its cell for hiding says no or nothing.
	Shows bool
	// MayBeCut is set if the file ends in it, with no line end.
	MayBeCut bool
}

// Problem is something wrong in a sheet. A cell or a row is left out, or the whole sheet if Row is 0.
type Problem struct { //nolint:errname // collected in lists for a curator, never returned as a failure
	// File is the sheet's slash-separated path below the pictures folder.
	File string
	// Worksheet is set for any but the one of captions.
	Worksheet string
	// Row is its number as a spreadsheet shows it.
	Row int
	Err error
	// HasNoPicture is set for a row that is sound, but names no picture.
	HasNoPicture bool
}

func (p Problem) Error() string { return p.Phrase().String() }

// Phrase implements phrase.Phraser.
func (p Problem) Phrase() phrase.Phrase {
	place := p.File
	if p.Worksheet != "" {
		place += " (" + p.Worksheet + ")"
	}
	if p.Row == 0 {
		return phrase.New("%s: %v", place, p.Err)
	}
	return phrase.New("%s, row %d: %v", place, p.Row, p.Err)
}

func (p Problem) Unwrap() error { return p.Err }

// Skipped counts the rows of whole collections that are not among the Waiting.
func (l *Labels) Skipped() (rows int) {
	for _, s := range l.Sheets {
		rows += s.Skipped
	}
	return rows
}

// Means returns the value that a field's cell stands for.
func (r Record) Means(field exhibit.Field) string { return Meaning(field, r.Values[field]) }

// Meaning is "" for None, where that can stand.
func Meaning(field exhibit.Field, cell string) string {
	if cell == None && (field == exhibit.Field{Name: exhibit.FieldTitle} || field.Name == exhibit.FieldCredit) {
		return ""
	}
	return cell
}
