package captions

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlekiosk/internal/exhibit"

	"github.com/xuri/excelize/v2"
)

type cells = []any

// workbook returns one with a title page before the rows, as curators make them.
func workbook(t testing.TB, rows ...cells) string {
	t.Helper()
	book := excelize.NewFile()
	_, err := book.NewSheet("Objects")
	err = errors.Join(err, book.SetCellStr("Sheet1", "A1", "Notes for the summer exhibit"))
	for i, row := range rows {
		err = errors.Join(err, book.SetSheetRow("Objects", fmt.Sprintf("B%d", i+3), &row))
	}
	var saved strings.Builder
	if err := errors.Join(err, book.Write(&saved)); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func TestAWorkbookIsReadAsItIs(t *testing.T) {
	labels, problems := read(t, fileSet{"Captions.XLSX": workbook(t,
		cells{"File", "Title", "Artist", "Date", "Hidden", "Order"},
		cells{"a.jpg", "Wave", "Hokusai", 1831, true, 2},
		cells{},
		cells{1975.1, 1984, nil, nil, false, 1.5, nil, "a remark beside the table"},
		cells{"gone.jpg", "Gone"},
	), "~$Captions.XLSX": "a lock"}, "a.jpg", "1975.1.jpg")
	expect(t, labels, problems, "1984|Wave/Hokusai, 1831!", `Captions.XLSX, row 7: there is no picture "gone.jpg"`)
}

func TestEditsLeaveAWorkbookAloneAndYieldToIt(t *testing.T) {
	header := cells{"file", "title", "credit", "hidden"}
	original := workbook(t, header, cells{"a.jpg", "Wave", "A gift", "no"})
	dir := write(t, fileSet{workbookName: original})
	shows := func(want string) {
		t.Helper()
		labels, problems, _ := Read(dir, []string{"a.jpg"}, Options{})
		expect(t, labels, problems, want)
	}
	replace := func(row cells) {
		t.Helper()
		if err := os.WriteFile(filepath.Join(dir, workbookName), []byte(workbook(t, header, row)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	change(t, dir, retitle("The Wave"))
	change(t, dir, func(l *Label) { l.Hidden = true })
	shows("The Wave/A gift!")
	if now, _ := os.ReadFile(filepath.Join(dir, workbookName)); string(now) != original {
		t.Error("the workbook was changed")
	}

	replace(cells{"a.jpg", "Wave", "A loan", ""}) // other cells
	shows("The Wave/A loan!")
	replace(cells{"a.jpg", "Great Wave", "A loan", ""}) // the same cell
	shows("Great Wave/A loan!")
}

func TestAPictureWithNoRowInAWorkbookCanBeEdited(t *testing.T) {
	dir := write(t, fileSet{workbookName: workbook(t, cells{"file", "title"})})
	change(t, dir, retitle("Wave"))
	labels, problems, _ := Read(dir, []string{"a.jpg"}, Options{})
	expect(t, labels, problems, "Wave")
}

func TestWorkbooksThatAreRefused(t *testing.T) {
	good := workbook(t, cells{"file", "title"}, cells{"a.jpg", "Wave"})
	onePart := func(name, xml string) string {
		var saved strings.Builder
		archive := zip.NewWriter(&saved)
		if err := errors.Join(archive.AddFS(fstest.MapFS{name: {Data: []byte(xml)}}), archive.Close()); err != nil {
			t.Fatal(err)
		}
		return saved.String()
	}
	swollen := onePart("xl/worksheets/sheet1.xml", strings.Repeat(" ", maxUnpacked+1))
	malformed := onePart("xl/worksheets/sheet1.xml", "<worksheet>Smith & Sons</worksheet>")
	stylish := onePart("xl/styles.xml", strings.Repeat("<xf/>", maxElements+1))
	wide := excelize.NewFile()
	stream, err := wide.NewStreamWriter("Sheet1")
	for i := range maxCells/excelize.MaxColumns + 1 {
		err = errors.Join(err, stream.SetRow(fmt.Sprint("XFD", i+1), cells{1}))
	}
	var sprawling strings.Builder
	if err := errors.Join(err, stream.Flush(), wide.Write(&sprawling)); err != nil {
		t.Fatal(err)
	}
	for content, want := range map[string]string{
		good[:len(good)/2]:                   "only partly copied",
		"file,title\na.jpg,Wave":             "not a workbook",
		"\xd0\xcf\x11\xe0":                   "has a password",
		malformed:                            "XML syntax error",
		stylish:                              "different texts and styles",
		sprawling.String():                   "2000000 cells",
		swollen:                              "unpacks to more than the limit",
		good + strings.Repeat(" ", maxBytes): "larger than the limit",
		workbook(t, cells{"Wave"}):           "no header was found",
	} {
		labels, problems := read(t, fileSet{workbookName: content}, "a.jpg")
		expect(t, labels, problems, "", want)
	}
}

func TestDamagedEditsAreReportedAndKept(t *testing.T) {
	dir := write(t, fileSet{workbookName: workbook(t, cells{"file", "title"}, cells{"a.jpg", "Wave"}), EditsName: "{"})
	labels, problems, _ := Read(dir, []string{"a.jpg"}, Options{})
	expect(t, labels, problems, "Wave", "it is damaged")
	change(t, dir, retitle("Sea"))
	if kept, _ := os.ReadFile(filepath.Join(dir, EditsName+".damaged")); string(kept) != "{" {
		t.Errorf("what was kept is %q", kept)
	}
}

func TestAWorkbookOvertakesAnEditedCredit(t *testing.T) {
	header := cells{"file", "artist", "credit"}
	dir := write(t, fileSet{workbookName: workbook(t, header, cells{"a", "Anon", "A gift"})})
	change(t, dir, func(l *Label) { l.Captions[""] = exhibit.Caption{Credit: "Dutch"} })
	labels, problems, _ := Read(dir, []string{"a.jpg"}, Options{})
	expect(t, labels, problems, "/Dutch")
	if err := os.WriteFile(filepath.Join(dir, workbookName), []byte(workbook(t, header, cells{"a", "Rembrandt", "A gift"})), 0o644); err != nil {
		t.Fatal(err)
	}
	labels, problems, _ = Read(dir, []string{"a.jpg"}, Options{})
	expect(t, labels, problems, "/Rembrandt. A gift")
}

func TestSeveralWorksheetsAndMergedCells(t *testing.T) {
	book := excelize.NewFile()
	var err error
	for name, rows := range map[string][]cells{
		"Sheet1": {{"file", "is the picture's name"}},
		"Media":  {{"file", "hidden"}, {"c.jpg", "yes"}},
		"Loans":  {{"file", "artist", "hidden"}, {"a.jpg", "Anon", "yes"}, {"b.jpg"}},
	} {
		_, added := book.NewSheet(name)
		for i, row := range rows {
			err = errors.Join(err, added, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	var saved strings.Builder
	if err := errors.Join(err, book.MergeCell("Loans", "B2", "B3"), book.MergeCell("Loans", "C2", "C3"), book.Write(&saved)); err != nil {
		t.Fatal(err)
	}
	labels, problems := read(t, fileSet{workbookName: saved.String()}, "a.jpg", "b.jpg", "c.jpg")
	expect(t, labels, problems, "/Anon!|/Anon!|", `only the worksheet "Loans" is read, and not "Media", which hides pictures`)
}

func TestWhatACSVDisplacesIsReportedIfItHides(t *testing.T) {
	const csv = "file,title\na,Wave"
	header := cells{"file", "hidden"}
	labels, problems := read(t, fileSet{FileName: csv, workbookName: workbook(t, header, cells{"a", "no"})}, "a.jpg")
	expect(t, labels, problems, "Wave")
	labels, problems = read(t, fileSet{FileName: csv, workbookName: workbook(t, header, cells{"a", "yes"}), EditsName: "{}"}, "a.jpg")
	expect(t, labels, problems, "Wave", "does not apply to captions.csv", "it hides a.jpg, which is on show")
}

func TestAWorkbookIsParsedOnlyWhenItChanges(t *testing.T) {
	o := Options{WorkbookCache: t.TempDir()}
	dir := write(t, fileSet{workbookName: workbook(t, cells{"file", "title"}, cells{"a", "Wave"}, cells{"gone"})})
	shows := func(want string, problems ...string) {
		t.Helper()
		labels, found, _ := Read(dir, []string{"a.jpg"}, o)
		expect(t, labels, found, want, problems...)
	}
	put := func(path, content string) {
		t.Helper()
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	shows("Wave", "row 5")
	cacheFile := o.cacheFileFor(workbookName)
	cached, _ := os.ReadFile(cacheFile)
	put(cacheFile, strings.ReplaceAll(string(cached), "Wave", "Cached"))
	shows("Cached", "row 5")
	put(cacheFile, string(cached[:len(cached)/2]))
	shows("Wave", "row 5")
	put(filepath.Join(dir, workbookName), workbook(t, cells{"file", "title"}, cells{"a", "Sea"}))
	shows("Sea")
}
