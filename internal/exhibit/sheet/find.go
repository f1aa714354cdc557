package sheet

import (
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

var (
	// The names that Windows (with extensions hidden) and Excel's "Unicode text" give to captions.csv, in order of preference.
	// The workbook comes last, since a CSV beside it was probably saved from it.
	sheetNames   = []string{FileName, "captions.csv.csv", "captions.csv.txt", "captions.tsv", "captions.txt", workbookName, "captions.xlsx.xlsx", "captions.csv.xlsx"}
	detailsNames = []string{DetailsName, "details.csv.csv", "details.csv.txt", "details.tsv", "details.txt", "details.xlsx"}
	spreadsheets = []string{".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
)

// The usual names of the sheets that label the folder they are in.
const (
	FileName     = "captions.csv"
	workbookName = "captions.xlsx"
)

// unreadMark follows "captions" or "details" in the name of a copy that releases up to 0.2.0 kept of a sheet before rewriting it.
const unreadMark = "-unread-"

var saveAsCSV = phrase.New(`save it as "CSV UTF-8"`)

// StatisticsName is the file that is saved beside an exported sheet, and is not meant to be one.
const StatisticsName = "statistics.csv"

// IsCaptions reports whether a file of this name is meant as a folder's sheet of captions or details, even one that cannot be read.
func IsCaptions(name string) bool {
	name = files.FoldName(path.Base(name))
	isSpreadsheet := files.Stem(name) == "captions" && slices.Contains(spreadsheets, path.Ext(name))
	return slices.Contains(sheetNames, name) || isSpreadsheet || IsDetails(name)
}

// IsDetails reports whether a file of this name is meant as a folder's sheet of details.
func IsDetails(name string) bool {
	name = files.FoldName(path.Base(name))
	return slices.Contains(detailsNames, name) || files.Stem(name) == "details" && slices.Contains(spreadsheets, path.Ext(name))
}

// ErrKind is the error for a file that fails CanRead.
var ErrKind = phrase.Errorf("the kiosk reads only CSV files and .xlsx workbooks; save it as one of those")

// CanRead reports whether a file is of a kind that is read, where any name will do.
func CanRead(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx"}, files.FoldName(path.Ext(name)))
}

// IsWorkbook goes by a sheet's name.
func IsWorkbook(name string) bool { return strings.EqualFold(path.Ext(name), ".xlsx") }

// IsSheet reports whether a file name is that of a captions file, a spreadsheet
// or an office program's lock file, and so not a picture's.
func IsSheet(name string) bool {
	name = files.FoldName(path.Base(name))
	ext := path.Ext(name)
	return isLock(name) || slices.Contains(sheetNames, name) || IsDetails(name) || ext == ".csv" || ext == ".tsv" || slices.Contains(spreadsheets, ext)
}

func isLock(name string) bool {
	return strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".~lock.")
}

// IsOriginal reports whether a file of this name holds captions, even if it is not read.
func IsOriginal(name string) bool {
	base := files.FoldName(path.Base(name))
	return IsCaptions(name) || IsSheet(name) && (strings.HasPrefix(base, "caption") || strings.HasPrefix(base, "details"+unreadMark))
}

// foundSheets is a folder's sheets, and the files that a curator may wrongly believe are read. Paths are from the top folder.
type foundSheets struct {
	// captions has several only where any name will do. One of those may turn out to have details.
	captions []string
	details  string // or "" for none
	// passedOver are the workbooks that would be read if captions were not there.
	passedOver               []string
	problems, detailProblems []Problem
}

func (found foundSheets) toRead() []string {
	return slices.DeleteFunc(slices.Concat(found.captions, []string{found.details}, found.passedOver), func(name string) bool { return name == "" })
}

func findSheets(folder string, names []string, anyName bool) (found foundSheets) {
	candidates := slices.DeleteFunc(names, func(name string) bool {
		return !IsSheet(name) && !anyName || isLock(name) || name[0] == '.' || files.FoldName(name) == StatisticsName
	})
	slices.Sort(candidates)
	candidates = found.takeDetails(folder, candidates)

	chosen := choose(candidates, sheetNames)
	for _, name := range candidates {
		file := path.Join(folder, name)
		if anyName && chosen == "" && CanRead(name) {
			found.captions = append(found.captions, file)
		} else if err := whyNotRead(name, chosen); err != nil {
			found.problems = append(found.problems, Problem{File: file, Err: err})
		} else if name == chosen {
			found.captions = []string{file}
		} else if slices.Contains(sheetNames, files.FoldName(name)) {
			found.passedOver = append(found.passedOver, file)
		}
	}
	return found
}

// choose returns the candidate whose name is earliest in a list, or "".
func choose(candidates, preferred []string) (chosen string) {
	bestRank := len(preferred)
	for _, name := range candidates {
		rank := slices.Index(preferred, files.FoldName(name))
		if rank >= 0 && (rank < bestRank || name == preferred[0]) {
			chosen = name
			bestRank = rank
		}
	}
	return chosen
}

// takeDetails finds the sheet of details, and returns the candidates that have nothing to do with that.
func (found *foundSheets) takeDetails(folder string, candidates []string) (others []string) {
	chosen := choose(candidates, detailsNames)
	for _, name := range candidates {
		var err error
		switch folded := files.FoldName(name); {
		case name == chosen:
			found.details = path.Join(folder, name)
		case strings.HasPrefix(folded, "details"+unreadMark):
			err = errKeptUnread
		case slices.Contains(detailsNames, folded) && !IsWorkbook(name):
			err = phrase.Errorf("it is not read, because %s is; keep only one of them", chosen)
		case !IsDetails(folded):
			others = append(others, name)
		case chosen == "":
			err = phrase.Errorf("it is not read; %s, named %s", saveAsCSV, DetailsName)
		}
		if err != nil {
			found.detailProblems = append(found.detailProblems, Problem{File: path.Join(folder, name), Err: err})
		}
	}
	return others
}

var errKeptUnread = phrase.Errorf("it is a sheet that could not be read properly, kept as it was; take what you need from it, and delete it")

// whyNotRead explains why a file is not read. It returns nil for a spreadsheet beside a sheet, which is probably its source.
func whyNotRead(name, chosen string) error {
	folded := files.FoldName(name)
	spreadsheet := slices.Contains(spreadsheets, path.Ext(folded))
	switch {
	case strings.HasPrefix(folded, "captions"+unreadMark):
		return errKeptUnread
	case chosen == "" && IsWorkbook(name):
		return phrase.Errorf("it is not read; if it holds the captions, name it %s", workbookName)
	case chosen == "" && spreadsheet:
		return phrase.Errorf("the kiosk cannot read a spreadsheet in %s form; save it as %s, or %s, named %s", path.Ext(folded), workbookName, saveAsCSV, FileName)
	case chosen == "":
		return phrase.Errorf("it is not read; if it holds the captions, name it %s", FileName)
	case name != chosen && !spreadsheet && strings.HasPrefix(folded, "caption"):
		return phrase.Errorf("it is not read, because %s is; keep only one of them", chosen)
	}
	return nil
}
