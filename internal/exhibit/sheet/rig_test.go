package sheet_test

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/words/phrase"
)

func TestMain(m *testing.M) { children.Main(m, children.Workbook) }

type (
	fileSet = exhibittest.Files
	cells   = exhibittest.Cells
)

// The limits, as the manual gives them.
const (
	maxColumns  = 1000
	maxProblems = 100
)

var loader = sheet.Loader{SumOf: func(_ string, info fs.FileInfo) exhibit.Sum { return exhibit.Sum(fmt.Sprint(info.Size())) }}

const workbookName = "captions.xlsx"

// label is what visitors would get of a picture.
type label struct {
	Name     string
	Captions exhibit.Captions
	Details  []exhibit.Detail
	Crop     exhibit.Crop
	Hidden   bool
	Source   string
}

func read(t *testing.T, sheets fileSet, names ...string) ([]label, []sheet.Problem) {
	t.Helper()
	labels, problems, _ := readWith(t, sheets, sheet.Options{}, names...)
	return labels, problems
}

func readWith(t testing.TB, sheets fileSet, o sheet.Options, names ...string) ([]label, []sheet.Problem, []phrase.Phrase) {
	t.Helper()
	return resolve(t, loader.Load(exhibittest.New(t, sheets).Dir(), slices.Collect(maps.Keys(sheets))), o, names...)
}

// resolve gives each picture bytes of its own, and no metadata.
func resolve(t testing.TB, set sheet.Set, o sheet.Options, names ...string) (labels []label, _ []sheet.Problem, notes []phrase.Phrase) {
	if o.CodePage == nil {
		o.CodePage = func(*sheet.Sheet) files.CodePage { return files.Windows1252 }
	}
	if o.Cache == "" {
		o.Cache = sheet.Cache(t.TempDir())
	}
	in := catalogue.Inputs{Sheets: set.Label(names, o)}
	for _, name := range names {
		in.Files = append(in.Files, catalogue.File{
			Name:     name,
			Sum:      func() exhibit.Sum { return exhibit.Sum(name) },
			Metadata: func() (exhibit.Captions, metadata.Source) { return nil, "" },
		})
	}
	for _, p := range catalogue.Resolve(in, catalogue.Catalogue{}, nil).Pictures {
		labels = append(labels, label{p.Name, p.Captions, p.Details, p.Crop, p.HiddenBy != exhibit.Shown, p.Source})
	}
	return labels, in.Sheets.Problems, in.Sheets.Notes
}

// expect compares labels as "title/credit", with "!" after a hidden one, and problems by a part of their text.
func expect(t *testing.T, labels []label, problems []sheet.Problem, want string, wantProblems ...string) {
	t.Helper()
	var got []string
	for _, l := range labels {
		text := strings.TrimSuffix(l.Captions[""].Title+"/"+l.Captions[""].Credit, "/")
		if l.Hidden {
			text += "!"
		}
		got = append(got, text)
	}
	if got := strings.Join(got, "|"); got != want {
		t.Errorf("labels %q, want %q", got, want)
	}
	if !slices.EqualFunc(problems, wantProblems, func(p sheet.Problem, want string) bool { return strings.Contains(p.Error(), want) }) {
		t.Errorf("problems %q, want %q", problems, wantProblems)
	}
}
