package sheet_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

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

// workbookOf has a worksheet for each table.
func workbookOf(t *testing.T, tables ...[]cells) string {
	book := excelize.NewFile()
	for n, rows := range tables {
		name := fmt.Sprint("Sheet", n+1)
		_, err := book.NewSheet(name)
		for i, row := range rows {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	saved, _ := book.WriteToBuffer()
	return saved.String()
}

// withPart returns a workbook with one of its parts replaced.
func withPart(t testing.TB, book, name, xml string) string {
	parts, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	var changed strings.Builder
	packer := zip.NewWriter(&changed)
	for _, part := range parts.File {
		if part.Name != name {
			err = errors.Join(err, packer.Copy(part))
		}
	}
	part, createErr := packer.Create(name)
	_, writeErr := io.WriteString(part, xml)
	if err := errors.Join(err, createErr, writeErr, packer.Close()); err != nil {
		t.Fatal(err)
	}
	return changed.String()
}

const firstWorksheet = "xl/worksheets/sheet1.xml"

func TestWorkbooksThatAreRefused(t *testing.T) {
	good := workbookOf(t, []cells{{"file", "title"}, {"a.jpg", "Wave"}})
	var swollen strings.Builder
	packer := zip.NewWriter(&swollen)
	_, err := packer.CreateRaw(&zip.FileHeader{Name: firstWorksheet, UncompressedSize64: 601 << 20})
	if err := errors.Join(err, packer.Close()); err != nil {
		t.Fatal(err)
	}
	for content, want := range map[string]string{
		good[:len(good)/2]:       "only partly copied",
		"file,title\na.jpg,Wave": "not a workbook",
		"\xd0\xcf\x11\xe0":       "has a password",
		withPart(t, good, firstWorksheet, "<worksheet>Smith & Sons</worksheet>"): "XML syntax error",
		withPart(t, good, "xl/styles.xml", strings.Repeat("<xf/>", 500_000)):     "too many pictures, styles or worksheets",
		swollen.String():                 "unpacks to more than the limit",
		workbookOf(t, []cells{{"Wave"}}): "no header was found",
	} {
		labels, problems := read(t, fileSet{workbookName: content}, "a.jpg")
		expect(t, labels, problems, "", want)
	}
}

func TestWhatIsBehindAWorkbooksCells(t *testing.T) {
	book := excelize.NewFile()
	japaneseDate, err := book.NewStyle(&excelize.Style{NumFmt: 31})
	for i, row := range []cells{{"file", "title", "date", "link", "hidden"}, {"a", "A", 4635, "More"}, {"b", "B"}} {
		err = errors.Join(err, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	var saved strings.Builder
	if err := errors.Join(err, book.SetCellStyle("Sheet1", "C2", "C2", japaneseDate), book.SetCellHyperLink("Sheet1", "D2", "https://example.org/12", "External"),
		book.SetCellFormula("Sheet1", "E3", `IF(B3="B","yes","")`), book.Write(&saved)); err != nil {
		t.Fatal(err)
	}
	labels, problems := read(t, fileSet{workbookName: saved.String()}, "a.jpg", "b.jpg")
	expect(t, labels, problems, "A/1912-09-08|B!", "row 3: hidden: it is a formula with no saved value")
	if link := labels[0].Captions[""].Link; link != "https://example.org/12" {
		t.Errorf("the link is %q", link)
	}

	const emptyResult = `<worksheet><sheetData><row><c t="inlineStr"><is><t>file</t></is></c><c t="inlineStr"><is><t>hidden</t></is></c></row>` +
		`<row><c t="inlineStr"><is><t>a</t></is></c><c t="str"><f>""</f><v></v></c></row></sheetData></worksheet>`
	labels, problems = read(t, fileSet{workbookName: withPart(t, saved.String(), firstWorksheet, emptyResult)}, "a.jpg")
	expect(t, labels, problems, "")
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
