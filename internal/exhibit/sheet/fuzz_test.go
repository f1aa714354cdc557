package sheet_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
)

func FuzzRead(f *testing.F) {
	f.Add("file,title,credit,description,crop,order,hidden,title_zh-Hans\na,\"A\n\"\"\",B,C,top,1.5,x,D\n", "Blue_vase.jpg")
	f.Add("sep=;\r\nTitel;File\r\n\"Caf\xe9;hall\\b\r\n", "IMG_1 e\u0301")
	f.Add("file,where,link,alt,Title (French)\na,Room 2,https://example.org/a,<p>A &amp; B</p>,C\n", "")
	f.Fuzz(func(t *testing.T, text, name string) {
		expectSoundLabels(t, fileSet{sheet.FileName: text}, "a.jpg", "hall/b.png", strings.ReplaceAll(name, "/", "")+".gif")
	})
}

func FuzzDetails(f *testing.F) {
	f.Add("file,x,y,title,text,title_fr\na.jpg,12.5,40,Café,\"One.\nTwo.\",Le café\na.jpg,0,100,,'=Only text,\n")
	f.Add("sep=;\r\nFile Name;X (%);Y (%);Title\r\nhall\\b;12,5 %;40%;Caf\xe9\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		expectSoundLabels(t, fileSet{sheet.DetailsName: text}, "a.jpg", "hall/b.png")
	})
}

// A change to a workbook's bytes only spoils its checksums, so this one changes a worksheet inside it.
func FuzzWorksheet(f *testing.F) {
	const worksheet = "xl/worksheets/sheet2.xml"
	book := exhibittest.Workbook(f, cells{"File", "Title", "Date", "Hidden"}, cells{"a.jpg", "Wave", 1831, true})
	f.Add(`<worksheet><sheetData><row r="3"><c r="B3" t="s"><v>1</v></c><c r="C3" t="s"><v>2</v></c></row>` +
		`<row r="4"><c r="B4" t="inlineStr"><is><t>a.jpg</t></is></c><c r="C4" s="0"><v>1.5</v></c></row></sheetData>` +
		`<mergeCells><mergeCell ref="C4:C5"/></mergeCells></worksheet>`)
	f.Fuzz(func(t *testing.T, xml string) {
		expectSoundLabels(t, fileSet{workbookName: withPart(t, book, worksheet, xml)}, "a.jpg", "hall/b.png")
	})
}

// expectSoundLabels holds whatever is in the sheets: each picture has one label, with text that can be shown.
func expectSoundLabels(t *testing.T, sheets fileSet, names ...string) {
	labels, problems := read(t, sheets, names...)
	var got []string
	for _, l := range labels {
		got = append(got, l.Name)
		all := []exhibit.Captions{l.Captions}
		for _, d := range l.Details {
			all = append(all, d.Captions)
		}
		for _, captions := range all {
			for _, c := range captions {
				if text := c.Title + " " + c.Credit + " " + c.Description; !utf8.ValidString(text) || strings.ContainsRune(text, files.Replacement) {
					t.Errorf("%s shows %q", l.Name, text)
				}
			}
		}
		if len(l.Details) > exhibit.MaxDetails {
			t.Errorf("%s has %d details", l.Name, len(l.Details))
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(names))) || len(problems) > maxProblems+2 {
		t.Errorf("labels for %q, and %d problems", got, len(problems))
	}
}
