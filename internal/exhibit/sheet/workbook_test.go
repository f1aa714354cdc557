package sheet_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"

	"github.com/xuri/excelize/v2"
)

func TestAWorkbookIsReadAsItIs(t *testing.T) {
	labels, problems := read(t, fileSet{"Captions.XLSX": exhibittest.Workbook(t,
		cells{"File", "Title", "Artist", "Date", "Hidden", "Order"},
		cells{"a.jpg", "Wave", "Hokusai", 1831, true, 2},
		cells{},
		cells{1975.1, 1984, nil, nil, false, 1.5, nil, "a remark beside the table"},
		cells{"gone.jpg", "Gone"},
	), "~$Captions.XLSX": "a lock"}, "a.jpg", "1975.1.jpg")
	expect(t, labels, problems, "1984|Wave/Hokusai, 1831!", `Captions.XLSX, row 7: there is no picture "gone.jpg"`)
}

func TestWorkbooksThatAreRefused(t *testing.T) {
	good := exhibittest.Workbook(t, cells{"file", "title"}, cells{"a.jpg", "Wave"})
	onePart := func(name, xml string) string {
		var saved strings.Builder
		archive := zip.NewWriter(&saved)
		if err := errors.Join(archive.AddFS(fstest.MapFS{name: {Data: []byte(xml)}}), archive.Close()); err != nil {
			t.Fatal(err)
		}
		return saved.String()
	}
	swollen := onePart("xl/worksheets/sheet1.xml", strings.Repeat(" ", 16<<20+1))
	malformed := onePart("xl/worksheets/sheet1.xml", "<worksheet>Smith & Sons</worksheet>")
	stylish := onePart("xl/styles.xml", strings.Repeat("<xf/>", 150_001))
	wide := excelize.NewFile()
	stream, err := wide.NewStreamWriter("Sheet1")
	for i := range 2_000_000/excelize.MaxColumns + 1 {
		err = errors.Join(err, stream.SetRow(fmt.Sprint("XFD", i+1), cells{1}))
	}
	var sprawling strings.Builder
	if err := errors.Join(err, stream.Flush(), wide.Write(&sprawling)); err != nil {
		t.Fatal(err)
	}
	for content, want := range map[string]string{
		good[:len(good)/2]:                     "only partly copied",
		"file,title\na.jpg,Wave":               "not a workbook",
		"\xd0\xcf\x11\xe0":                     "has a password",
		malformed:                              "XML syntax error",
		stylish:                                "different texts and styles",
		sprawling.String():                     "2000000 cells",
		swollen:                                "unpacks to more than the limit",
		good + strings.Repeat(" ", maxBytes):   "larger than the limit",
		exhibittest.Workbook(t, cells{"Wave"}): "no header was found",
	} {
		labels, problems := read(t, fileSet{workbookName: content}, "a.jpg")
		expect(t, labels, problems, "", want)
	}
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
	labels, problems := read(t, fileSet{sheet.FileName: csv, workbookName: exhibittest.Workbook(t, header, cells{"a", "no"})}, "a.jpg")
	expect(t, labels, problems, "Wave")
	labels, problems = read(t, fileSet{sheet.FileName: csv, workbookName: exhibittest.Workbook(t, header, cells{"a", "yes"})}, "a.jpg")
	expect(t, labels, problems, "Wave", "it hides a.jpg, but captions.csv is read instead")
}

func TestAWorkbookIsParsedOnlyWhenItChanges(t *testing.T) {
	cache := t.TempDir()
	shows := func(book, want string, problems ...string) {
		t.Helper()
		labels, found, _ := readWith(t, fileSet{workbookName: book}, sheet.Options{Cache: sheet.Cache(cache)}, "a.jpg")
		expect(t, labels, found, want, problems...)
	}
	book := exhibittest.Workbook(t, cells{"file", "title"}, cells{"a", "Wave"}, cells{"gone"})
	shows(book, "Wave", "row 5")

	cacheFile := filepath.Join(cache, folder.FilesBelow(cache)[0])
	cached, _ := os.ReadFile(cacheFile)
	for content, want := range map[string]string{strings.ReplaceAll(string(cached), "Wave", "Cached"): "Cached", string(cached[:len(cached)/2]): "Wave"} {
		if err := os.WriteFile(cacheFile, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		shows(book, want, "row 5")
	}
	shows(exhibittest.Workbook(t, cells{"file", "title"}, cells{"a", "Sea"}), "Sea")
}
