package captions

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"puzzlekiosk/internal/exhibit"
)

type fileSet = map[string]string

func read(t *testing.T, sheets fileSet, names ...string) ([]Label, []Problem) {
	t.Helper()
	labels, problems, _ := Read(write(t, sheets), names, Options{})
	return labels, problems
}

func write(t testing.TB, sheets fileSet) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, content := range sheets {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// expect compares labels as "title/credit", with "!" after a hidden one, and problems by a part of their text.
func expect(t *testing.T, labels []Label, problems []Problem, want string, wantProblems ...string) {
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
	if !slices.EqualFunc(problems, wantProblems, func(p Problem, want string) bool { return strings.Contains(p.Error(), want) }) {
		t.Errorf("problems %q, want %q", problems, wantProblems)
	}
}

func TestEveryColumn(t *testing.T) {
	labels, problems := read(t, fileSet{FileName: "Accession,File Name,Title,Credit Line,description,crop,order,hidden,Title (JA),title_zh_CN,credit_pt-BR,title_zh-TW,title_alt,title_type\n" +
		"7,b.jpg,Cafe\u0301,'=Anon,\"One.\r\nTwo.\",Whole,1,no,波,浪,Museu,濤,x,y\n8,a.jpg,NULL,,,center,2,WAHR\n"}, "a.jpg", "b.jpg")
	want := []Label{{Name: "b.jpg", Crop: exhibit.Whole, Source: FileName, Captions: map[string]exhibit.Caption{
		"":   {Title: "Café", Credit: "=Anon", Description: "One.\nTwo."},
		"ja": {Title: "波"}, "zh": {Title: "浪"}, "zh-hant": {Title: "濤"}, "pt-br": {Credit: "Museu"},
	}}, {Name: "a.jpg", Hidden: true, Captions: map[string]exhibit.Caption{"": {}}}}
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
		{"long cell", top + "a," + strings.Repeat("é", maxCell+1) + ",X", "/X|", "the limit is 2000"},
		{"wide row", top + "a" + strings.Repeat(",x", maxColumns) + "\nb,B", "!|B", "limit of 1000 cells"},
		{"near miss", "file,titl,owner,time,size\na,A", "|", `row 1: the column "titl" is ignored; did you mean "title"?`},
		{"near translation", "file,title,titl_de\na,A", "A|", `did you mean "title_de"?`},
		{"country", "file,title_jp\na,A", "|", `did you mean "ja"?`},
		{"column twice", "file,title,Title\na,A,B", "A|", "repeats an earlier one"},
		{"no header", "a.jpg,A", "|", "captions.csv: no header"},
		{"no file column", "name,title\nz,A", "|", `row 1: the header has no column "file"`},
		{"damaged UTF-8", "\uFEFF" + top + "a,A\nb,Caf\xe9,X,yes", "A|/X!", "row 3: some characters are damaged"},
		{"renamed workbook", "PK\x03\x04", "|", `.xlsx, .ods, .numbers or .docx), not plain text; open it in a spreadsheet and save it as "CSV UTF-8"`},
		{"too many lines", strings.Repeat("\n", maxBytes), "|", "limit of 1100000 lines"},
		{"too large", strings.Repeat("\n", maxBytes+1), "|", "larger than the limit"},
	} {
		t.Run(c.name, func(t *testing.T) {
			labels, problems := read(t, fileSet{FileName: c.sheet}, "a.jpg", "b.jpg")
			var wantProblems []string
			if c.problem != "" {
				wantProblems = []string{c.problem}
			}
			expect(t, labels, problems, c.want, wantProblems...)
		})
	}
}

func TestNamingAPicture(t *testing.T) {
	var pictures []*picture
	for _, name := range []string{"Cafe\u0301.JPG", "x.jpg", "X.jpg", "hall/vase.png", "hall/cup.png", "loft/cup.png", "1975.1.tif", "it's.jpg"} {
		pictures = append(pictures, &picture{Label: Label{Name: name}})
	}
	x := newIndex("Pictures", ".", pictures)
	for written, want := range map[string][]int{
		"café": {0}, "X.jpg": {2}, "x": {1, 2}, "vase": {3}, `HALL\Vase.png`: {3}, "./hall/cup": {4}, "cup.png": {4, 5}, "1975.1": {6},
		"It’s": {7}, `C:\Users\me\loft\cup.png`: {5}, "pictures/hall/vase.png": {3}, "loft/vase.png": nil, "loft/x.jpg": nil, "": nil,
	} {
		if got := x.find(written); !slices.EqualFunc(got, want, func(p *picture, i int) bool { return p == pictures[i] }) {
			t.Errorf("%q finds %d pictures, want those at %v", written, len(got), want)
		}
	}
}

func TestTheNearestSheetWins(t *testing.T) {
	labels, problems := read(t, fileSet{
		FileName:            "file,title\nhall/a,Outer\nb,B\na.jpg,Top\nc,C",
		"hall/Captions.CSV": "file,title\na,Inner",
	}, "a.jpg", "hall/a.jpg", "hall/b.jpg", "hall/c.jpg", "loft/c.jpg")
	expect(t, labels, problems, "Top|Inner|B||",
		"row 2: hall/a.jpg already has row 2 of hall/Captions.CSV", `row 5: "c" could be hall/c.jpg or loft/c.jpg`)
}

func TestFindingTheSheet(t *testing.T) {
	const sheet = "file,title\na,A"
	for _, name := range []string{"CAPTIONS.CSV", "captions.csv.txt", "captions.csv.csv", "Captions.txt", "captions.tsv"} {
		labels, problems := read(t, fileSet{name: sheet, "captions.xlsx": "", "~$captions.xlsx": "", "._captions.csv": ""}, "a.jpg")
		expect(t, labels, problems, "A")
	}
	labels, problems := read(t, fileSet{FileName: sheet, "captions (1).csv": ""}, "a.jpg")
	expect(t, labels, problems, "A", "captions (1).csv: it is not read, because captions.csv is")
	labels, problems = read(t, fileSet{"Book1.csv": sheet, "captions.ods": ""}, "a.jpg")
	expect(t, labels, problems, "", "name it captions.csv", "captions.ods: the kiosk cannot read a spreadsheet")

	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, FileName), 0o644); err != nil {
		t.Fatal(err)
	}
	labels, problems, _ = Read(dir, []string{"Vase.jpg"}, Options{})
	expect(t, labels, problems, "Vase", "not a file")

	for name, want := range map[string]bool{"hall/Captions.TXT": true, ".~lock.captions.csv#": true, "a.numbers": true, "captions.jpg": false, "notes.txt": false} {
		if IsSheet(name) != want {
			t.Errorf("IsSheet(%q) is %v", name, !want)
		}
	}
}

func TestAsManyRowsAsAllowed(t *testing.T) {
	var names []string
	for i := range maxRows + 1 {
		names = append(names, fmt.Sprintf("%d.jpg", i))
	}
	labels, problems := read(t, fileSet{FileName: "file,title,crop\n" + strings.Join(names, ",T,no\n") + ",T,no"}, names...)
	last := labels[maxRows]
	if labels[maxRows-1].Captions[""].Title != "T" || last.Name != names[maxRows] || last.Captions[""].Title != "" {
		t.Errorf("the last labels are %v", labels[maxRows-1:])
	}
	expect(t, nil, problems[maxProblems:], "", "row 20002: the limit is 20000 rows", "19900 more problems")
}

func TestOrder(t *testing.T) {
	for text, want := range map[string]float64{
		"01": 1, "2.": 2, "2,5": 2.5, "-3.00": -3, "1.00E+03": 1000, "1\u202f200": 1200, "1,200.5": 1200.5, "1.200,5": 1200.5, "１２": 12, "0.125": .125,
		"1,200": unordered, "NaN": unordered, "0x10": unordered, "1e999": unordered, "2 3": unordered,
	} {
		if got, err := parseOrder(text); got != want || (err != nil) != (want == unordered) {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	labels, problems := read(t, nil, "vase 10.jpg", "Vase 2.jpg", "vase.jpg", "Étang.jpg", "apple.jpg")
	expect(t, labels, problems, "Apple|Étang|Vase|Vase 2|Vase 10")
}

func TestTitlesFromNames(t *testing.T) {
	for name, want := range map[string]string{
		"hall/Blue_vase-1890.jpg": "Blue vase 1890", "02 self-portrait in grey.png": "Self-portrait in grey", "the-war-1914-1918.tif": "The war 1914-1918",
		"3 Graces (1).JPG.jpg": "3 Graces", "IMG_4021 Ox.heic": "Ox", "St. Paul": "St. Paul", "猫.jpg": "猫", "e\u0301te\u0301.jpg": "Été",
	} {
		if got := titleFromName(name); got != want {
			t.Errorf("%q has the title %q, want %q", name, got, want)
		}
	}
	for _, name := range []string{
		"IMG_4021", "IMG_E4021", "IMG_4021 (1)", "DSC01234", "_DSC0012", "P1010001", "PXL_20240501_101530123.PORTRAIT", "IMG-20240501-WA0001",
		"Screenshot 2024-05-01 at 10.15.30", "Bildschirmfoto 2024-05-01 um 10.15.30", "Screenshot (12)", "scan0001", "Untitled-1",
		"3F2504E0-4F89-11D3-9A0C-0305E82C3301", "0042", "1975.1.23", "SK-A-1505", "DP123456", "Caf\xe9",
	} {
		if got := titleFromName(name + ".jpg"); got != "" {
			t.Errorf("%q has the title %q", name, got)
		}
	}
}
