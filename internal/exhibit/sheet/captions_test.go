package sheet_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
)

func TestEveryColumn(t *testing.T) {
	labels, problems := read(t, fileSet{sheet.FileName: "Accession,File Name,Title,Credit Line,description,crop,order,hidden,Title (JA),title_zh_CN,credit_pt-BR,title_zh-TW,title_alt,title_type\n" +
		"7,b.jpg,Cafe\u0301,'=Anon,\"One.\r\nTwo.\",Whole,1,no,波,浪,Museu,濤,x,y\n8,a.jpg,NULL,,,center,2,WAHR\n"}, "a.jpg", "b.jpg")
	want := []label{{Name: "b.jpg", Crop: exhibit.Whole, Source: sheet.FileName, Captions: exhibit.Captions{
		"":   {Title: "Café", Credit: "=Anon", Description: "One.\nTwo."},
		"ja": {Title: "波"}, "zh": {Title: "浪"}, "zh-hant": {Title: "濤"}, "pt-br": {Credit: "Museu"},
	}}, {Name: "a.jpg", Crop: exhibit.Centre, Hidden: true, Captions: exhibit.Captions{"": {}}}}
	if !reflect.DeepEqual(labels, want) || problems != nil {
		t.Errorf("got %+v, %v", labels, problems)
	}
}

func TestRows(t *testing.T) {
	const top = "file,title,credit,hidden\n"
	for _, c := range []struct{ name, sheet, want, problem string }{
		{"empty", "\n", "|", ""},
		{"sep line", "sep=;\nfile;title\na;One, two", "One, two|", ""},
		{"title that starts like a header", "File,list\n\nfile,title\na,A", "A|", ""},
		{"remarks", top + "# loans\na,A\n" + top + "b,B,,,,", "A|B", ""},
		{"leading quotes", top + `a,"The Wave" by Hokusai,"X, Y"`, `"The Wave" by Hokusai/X, Y|`, ""},
		{"undoubled quotes", top + `a,"The "Wave", 1831",X`, `The "Wave", 1831/X|`, ""},
		{"inches", top + "a,12\" rule\nb, \"B, b\" ,X", `12" rule|B, b/X`, ""},
		{"open to the end", top + "a,\"A,X,yes\nb,B", "!|B", "row 2: a quote"},
		{"open to the next cell", top + "a,\"A,\"X\"\nb,B", "|B", "row 2: a quote"},
		{"open to the next row", top + "a,\"A\nb,\"B\"", "|B", "row 2: a quote"},
		{"closed by inches", top + "a,\"A\nb,12\",X", `|12"/X`, "row 2: a quote"},
		{"bare comma", top + "a,Vase,blue,X,yes\nb,B", "!|B", "row 2: the row has 5 cells"},
		{"bare comma, last cell empty", top + "a,Vase, blue,Anon,\nb,B", "|B", "row 2: the row has 5 cells"},
		{"rows are a spreadsheet's", top + "a,\"A\na\"\n\n,,\nc,C", "A a|", `row 5: there is no picture "c"`},
		{"the sep= line is no row", "sep=;\nLoans\nfile;title\nc;C", "|", `row 3: there is no picture "c"`},
		{"damage below a line break", "\uFEFFsep=;\nfile;title\na;\"A\na\"\nb;\"B\n\xe9\"", "A a|", "row 3: some characters are damaged"},
		{"wrong extension", top + "a.jpeg,A", "|", `did you mean "a.jpg"?`},
		{"no name", top + ",A", "|", "row 2: the row has no file name"},
		{"twice", top + "a,A\nA.JPG,Again,,x", "A!|", "row 3: a.jpg already has row 2"},
		{"unreadable hidden", top + "a,A,,maybe", "A!|", `row 2: hidden: "maybe"`},
		{"crop", "file,crop,title\na,lfet,A", "A|", `row 2: crop: "lfet" is not known; did you mean "left"?`},
		{"order", "file,order,title\na,first,A\nb,9,B", "B|A", `row 2: order: "first" is not a number`},
		{"question marks", top + "a,?? ???,X", "/X|", "row 2: title: its letters became"},
		{"formula", top + "a,#N/A,X", "/X|", "spreadsheet's error"},
		{"long cell", top + "a," + strings.Repeat("é", exhibit.MaxCaption+1) + ",X", "/X|", "the limit is 2000"},
		{"wide row", top + "a" + strings.Repeat(",x", maxColumns) + "\nb,B", "!|B", "limit of 1000 cells"},
		{"near miss", "file,titl,owner,time,size,title_de\na,A,,,,B", "|", `row 1: the column "titl" is ignored; did you mean "title"?`},
		{"near translation", "file,title,titl_de\na,A", "A|", `did you mean "title_de"?`},
		{"country", "file,title_jp,title\na,B,A", "A|", `did you mean "ja"?`},
		{"column twice", "file,title,Title\na,A,B", "A|", "repeats an earlier one"},
		{"no header", "a.jpg,A", "|", "captions.csv: no header"},
		{"no file column", "name,title\nz,A", "|", `row 1: the header has no column "file"`},
		{"damaged UTF-8", "\uFEFF" + top + "a,A\nb,Caf\xe9,X,yes", "A|/X!", "row 3: some characters are damaged"},
		{"renamed workbook", "PK\x03\x04", "|", `.xlsx, .ods, .numbers or .docx), not plain text; open it in a spreadsheet and save it as "CSV UTF-8"`},
		{"too many lines", strings.Repeat("\n", 2<<20), "|", "limit of 1100000 lines"},
		{"too long a line", strings.Repeat("x", 9<<20), "|", "a line of more than 8 MB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			labels, problems := read(t, fileSet{sheet.FileName: c.sheet}, "a.jpg", "b.jpg")
			var wantProblems []string
			if c.problem != "" {
				wantProblems = []string{c.problem}
			}
			expect(t, labels, problems, c.want, wantProblems...)
		})
	}
}

func TestTheNearestSheetWins(t *testing.T) {
	labels, problems := read(t, fileSet{
		sheet.FileName:      "file,title\nhall/a,Outer\nb,B\na.jpg,Top\nc,C",
		"hall/Captions.CSV": "file,title\na,Inner",
	}, "a.jpg", "hall/a.jpg", "hall/b.jpg", "hall/c.jpg", "loft/c.jpg")
	expect(t, labels, problems, "Top|Inner|B||",
		"row 2: hall/a.jpg already has row 2 of hall/Captions.CSV", `row 5: "c" could be hall/c.jpg or loft/c.jpg`)
}

func TestFindingTheSheet(t *testing.T) {
	const text = "file,title\na,A"
	for _, name := range []string{"CAPTIONS.CSV", "captions.csv.txt", "captions.csv.csv", "Captions.txt", "captions.tsv"} {
		labels, problems := read(t, fileSet{name: text, "captions.xlsx": "", "~$captions.xlsx": "", "._captions.csv": ""}, "a.jpg")
		expect(t, labels, problems, "A")
	}
	labels, problems := read(t, fileSet{sheet.FileName: text, "captions (1).csv": ""}, "a.jpg")
	expect(t, labels, problems, "A", "captions (1).csv: it is not read, because captions.csv is")
	labels, problems = read(t, fileSet{"Book1.csv": text, "captions.ods": ""}, "a.jpg")
	expect(t, labels, problems, "", "name it captions.csv", "captions.ods: the kiosk cannot read a spreadsheet")

	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, sheet.FileName), 0o644); err != nil {
		t.Fatal(err)
	}
	labels, problems, _ = resolve(t, loader.Load(dir, []string{sheet.FileName}), sheet.Options{}, "Vase.jpg")
	expect(t, labels, problems, "Vase", "not a file")

	for name, want := range map[string]bool{"hall/Captions.TXT": true, ".~lock.captions.csv#": true, "a.numbers": true, "captions.jpg": false, "notes.txt": false} {
		if sheet.IsSheet(name) != want {
			t.Errorf("IsSheet(%q) is %v", name, !want)
		}
	}
}
