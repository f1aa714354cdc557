package captions

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

func TestCollectionExports(t *testing.T) {
	names := []string{"1975.1.23.jpg", "hall/P_2_2001-web.tif"}
	for _, c := range []struct{ about, sheet, want string }{
		{
			"a credit in parts",
			"file,Title,Artist,Date,Medium,Rights,Valuation\n1975.1.23,Wave,Hokusai,about 1831,Woodblock print,Public domain,9000\nP_2_2001-web,Vase,,1890,,,1",
			"Wave/Hokusai, about 1831. Woodblock print. Public domain|Vase/1890",
		},
		{
			"parts that the credit line repeats",
			"file,title,artist,date,credit line\n1975.1.23,Wave,Hokusai,1831,\"Hokusai, 1831; a gift\"\nP_2_2001-web,Vase,Anon,,A gift",
			"Wave/Hokusai, 1831; a gift|Vase/Anon. A gift",
		},
		{"object numbers", "ID,Object Number,Title\n1,1975/1/23,Wave\n2,P.2/2001,Vase\n3,1999.4,Not here", "Wave|Vase"},
		{"paths", "Title,Master\nWave,D:\\Scans\\1975.1.23.TIF\nVase,/mnt/dam/hall/P_2_2001-web.tif", "Wave|Vase"},
		{
			"addresses",
			"Title,Link\nWave,https://example.org/iiif/1975.1.23/full/max/0/default.jpg\nVase,https://example.org/m/P%5F2_2001-web.jpg?w=800",
			"Wave|Vase",
		},
		{"French", "Fichier;Titre;Auteur;Masqué\n1975.1.23;Vague;Hokusai;oui", "Vague/Hokusai!|"},
		{"German", "Dateiname;Titel;Künstler;Datierung;Ausgeblendet\n1975.1.23;Welle;Hokusai;1831;ja", "Welle/Hokusai, 1831!|"},
		{"Spanish", "Archivo,Título,Autor,Oculto\n1975.1.23,Ola,Hokusai,sí", "Ola/Hokusai!|"},
		{"Japanese", "ファイル名,作品名,作者,非表示\n1975.1.23,波,北斎,はい", "波/北斎!|"},
		{"Chinese", "文件名,标题,作者,隐藏\n1975.1.23,浪,北斋,是", "浪/北斋!|"},
		{"Arabic", "اسم الملف,العنوان,الفنان,مخفي\n1975.1.23,موجة,هوكوساي,نعم", "موجة/هوكوساي!|"},
		{"a name where the title is empty", "file,Object Name,Title,Artist,Maker\n1975.1.23,Teapot,,,Wedgwood", "Teapot/Wedgwood|"},
		{"a credit that only mentions a part", "file,artist,medium,credit\n1975.1.23,Turner,Silver,Turner Bequest; the Silver Society", "/Turner. Silver. Turner Bequest; the Silver Society|"},
		{"a list of files", "Title,Images,hidden\nLoan,1975.1.23.jpg | P_2_2001-web.tif,yes", "Loan!|Loan!"},
		{"a file column for something else", "File,Accession,Title\nDonor 12,1975.1.23,Wave\nDonor 9,P.2.2001,Vase", "Wave|Vase"},
		{"the closer of two rows", "Accession,Title\n1975-1-23,Other\n1975.1.23,Wave", "Wave|"},
		{"a column that repeats a number", "Parent,Own,Title\n1975.1.23,9,Cup\n1975.1.23,8,Saucer\n,1975.1.23,Set", "Set|"},
		{"two columns for a title", "file,Object Name,Title\n1975.1.23,Print,Wave", "Wave|"},
	} {
		t.Run(c.about, func(t *testing.T) {
			labels, problems := read(t, fileSet{FileName: c.sheet}, names...)
			expect(t, labels, problems, c.want)
		})
	}
}

func TestAnObjectNumberLabelsEachOfItsPictures(t *testing.T) {
	names := []string{"1.jpg", "A.13.jpg", "A.13_002.jpg", "A.13_back.jpg", "A.130.jpg"}
	for _, sheet := range []fileSet{
		{FileName: "Parts,Accession Number,Title,hidden\n1,A.13,Loan,yes"},
		{workbookName: workbook(t, cells{"Parts", "Accession Number", "Title", "hidden"}, cells{1, "A.13", "Loan", "yes"})},
	} {
		dir := write(t, sheet)
		labels, problems, _ := Read(dir, names, Options{})
		expect(t, labels, problems, "|Loan!|Loan!|Loan!|")

		ed := Open(dir, names, Options{})
		_, err := ed.Take("A.13.jpg")
		if err := errors.Join(err, ed.Edit("A.13_back.jpg", retitle("Back")), ed.Save()); err != nil {
			t.Fatal(err)
		}
		labels, problems, _ = Read(dir, names[2:], Options{})
		expect(t, labels, problems, "Loan!|Back!|")
	}
}

func TestAMisspeltHiddenColumnStillHides(t *testing.T) {
	labels, problems := read(t, fileSet{FileName: "file,hiden,inscription\na,yes,"}, "a.jpg")
	expect(t, labels, problems, "!", `"hiden" is taken for "hidden"`)
}

func TestAMergeDoesNotPromoteAnUnusedColumn(t *testing.T) {
	dir := write(t, fileSet{FileName: "file,Year\na,1900"})
	names := []string{"a.jpg", "b.jpg"}
	ed := Open(dir, names, Options{})
	other := Open(write(t, fileSet{FileName: "file,Display Date,Date\nb,1800,2024-01-01"}), names[1:], Options{})
	if err := errors.Join(ed.Merge(other, map[string]string{"b.jpg": "b.jpg"}, true), ed.Save()); err != nil {
		t.Fatal(err)
	}
	labels, problems, _ := Read(dir, names, Options{})
	expect(t, labels, problems, "/1900|/1800")
}

func TestTheColumnsUsedAreNamed(t *testing.T) {
	dir := write(t, fileSet{FileName: "Object Number,Titre,Artist,Valuation,Donor address\n7.1,Wave,Hokusai,9000,1 High Street\n7.2,Gone,,,"})
	labels, problems, notes := Read(dir, []string{"7_1.jpg"}, Options{})
	expect(t, labels, problems, "Wave/Hokusai")
	all := phrase.Join(notes, "\n").String()
	for _, want := range []string{"Object Number", "Titre (as title)", "Not used: Valuation, Donor address.", "1 row names no picture"} {
		if !strings.Contains(all, want) {
			t.Errorf("no %q in the notes: %s", want, all)
		}
	}
	if _, _, notes := Read(write(t, fileSet{FileName: "file,title\na,Wave"}), []string{"a.jpg"}, Options{}); notes != nil {
		t.Errorf("a plain sheet has notes: %q", notes)
	}
}

func TestAnExportThatNamesNoPictureIsReported(t *testing.T) {
	labels, problems := read(t, fileSet{FileName: "Shelf,Title\nB4,Wave"}, "a.jpg")
	expect(t, labels, problems, "", "no other column's values name the pictures")
}

func TestHTMLBecomesPlainText(t *testing.T) {
	for cell, want := range map[string]string{
		"<p>One <em>wave</em>.</p>\n<p>Two&nbsp;boats &amp; Fuji.</p>": "One wave.\n\nTwo\u00a0boats & Fuji.",
		"&lt;p&gt;One &amp;amp; two&lt;/p&gt;":                         "One & two",
		"<p>if a<b then c</p><p>next</p>":                              "if a<b then c\n\nnext",
		`One.` + "\n\n" + `Two<br class="x">three`:                     "One.\n\nTwo\nthree",
		"One<br>two<BR/>three":                                         "One\ntwo\nthree",
		"<ul><li>Oil</li><li>Canvas</li></ul>":                         "Oil\nCanvas",
		"<p>Sea<script>alert(1)</script><!-- x --></p>":                "Sea",
		`<a href="https://example.org">A gift</a>, 1931`:               "A gift, 1931",
		"Caf&eacute; &#8211; 1890":                                     "Café – 1890",
	} {
		if got := plainText(cell); got != want {
			t.Errorf("%q became %q, want %q", cell, got, want)
		}
	}
	for _, typed := range []string{"a < b", "a<b and b>c", "Sketch <title lost>", "R&D; Smith & Sons", "<3", "x <i and j> y"} {
		if got := plainText(typed); got != typed {
			t.Errorf("%q became %q", typed, got)
		}
	}
}

func TestWhatIsTypedOnTheKioskIsNotHTML(t *testing.T) {
	const typed = "The <b>bold</b> tag &amp; others"
	dir := write(t, nil)
	change(t, dir, retitle(typed))
	labels, problems, _ := Read(dir, []string{"a.jpg"}, Options{})
	expect(t, labels, problems, typed)
}

func TestACreditInPartsIsEditedWhole(t *testing.T) {
	dir := write(t, fileSet{FileName: "Object Number,artist,date\na,Hokusai,1831"})
	change(t, dir, func(l *Label) { l.Captions[""] = exhibit.Caption{Title: "Wave", Credit: "After Hokusai"} })
	labels, problems, _ := Read(dir, []string{"a.jpg"}, Options{})
	expect(t, labels, problems, "Wave/After Hokusai")
	if sheet, _ := os.ReadFile(filepath.Join(dir, FileName)); !strings.Contains(string(sheet), "a,Hokusai,1831") {
		t.Errorf("the export's own cells were lost: %s", sheet)
	}
	change(t, dir, func(l *Label) { l.Captions[""] = exhibit.Caption{Title: "Wave"} })
	labels, problems, _ = Read(dir, []string{"a.jpg"}, Options{})
	expect(t, labels, problems, "Wave")
}

// change edits a.jpg, the one picture in a folder.
func change(t *testing.T, dir string, edit func(*Label)) {
	t.Helper()
	ed := Open(dir, []string{"a.jpg"}, Options{})
	if err := errors.Join(ed.Edit("a.jpg", edit), ed.Save()); err != nil {
		t.Fatal(err)
	}
}

func retitle(title string) func(*Label) {
	return func(l *Label) {
		caption := l.Captions[""]
		caption.Title = title
		l.Captions[""] = caption
	}
}

func TestMoreNamesThatAMachineMade(t *testing.T) {
	for _, name := range []string{
		"IMG_4021-scaled.jpg", "DSC_0042-Edit-2.tif", "IMG_4021-1024x768.jpg", "PXL_20240501_101530123.MP.jpg", "Snapchat-1234567890.jpg",
		"shutterstock_123456789.jpg", "AdobeStock_98765432.jpeg", "mmexport1714558530000.jpg", "FB_IMG_1714558530.jpg", "OBJ_000123.jpg",
		"MET_DP123456.jpg", "1975.1.23_recto.tif", "NGA_1942.9.8.jpg", "default.jpg", "12345678901_abcdef1234_o.jpg", "LC-DIG-ppmsca-12345.tif",
	} {
		if title := titleFromName(name); title != "" {
			t.Errorf("%s has the title %q", name, title)
		}
	}
	for name, want := range map[string]string{
		"Web.jpg": "Web", "The Master.jpg": "The Master", "NASA 1969.jpg": "NASA 1969", "Signal box 1952.jpg": "Signal box 1952",
		"Apollo 11.jpg": "Apollo 11", "02_master.jpg": "Master", "Telegram 1912.jpg": "Telegram 1912", "HMS_Victory_1805.jpg": "HMS Victory 1805",
		"MONA_LISA_1503.jpg": "MONA LISA 1503", "Signal 1940-1945.jpg": "Signal 1940-1945", "Record_1957.jpg": "Record 1957",
		"Scaled dragon.jpg": "Scaled dragon", "UNESCO_16.11.1945.jpg": "UNESCO 16.11.1945", "Stock exchange 1929.jpg": "Stock exchange 1929",
	} {
		if title := titleFromName(name); title != want {
			t.Errorf("%s has the title %q, want %q", name, title, want)
		}
	}
}

func TestPicturesStayHiddenWhileTheirSheetCannotBeRead(t *testing.T) {
	names := []string{"a.jpg", "b.jpg"}
	before := Options{HiddenBefore: map[string]bool{"a.jpg": true}}
	for about, sheets := range map[string]fileSet{
		"not text":             {FileName: "PK\x03\x04"},
		"no header":            {FileName: "a.jpg,yes"},
		"emptied":              {FileName: ""},
		"too large":            {FileName: "file,hidden\n" + strings.Repeat(" ", maxBytes)},
		"too many rows":        {FileName: "file,hidden\n" + strings.Repeat("b,\n", maxRows) + "a,yes"},
		"a key that fits none": {FileName: "Accession,hidden\n7.1,yes"},
		"damaged edits":        {workbookName: workbook(t, cells{"file"}, cells{"a"}), EditsName: "{"},
		"half a workbook":      {workbookName: "PK\x03\x04"},
		"another program's":    {"captions.numbers": "PK\x03\x04"},
	} {
		dir := write(t, sheets)
		expectHidden := func(when string) {
			if labels, _, _ := Read(dir, names, before); !labels[0].Hidden || labels[1].Hidden {
				t.Errorf("%s, %s: %+v", about, when, labels)
			}
		}
		expectHidden("at first")
		ed := Open(dir, names, before)
		if errors.Join(ed.Edit("b.jpg", retitle("Bee")), ed.Save()) == nil {
			expectHidden("after an edit")
		}
	}
	for about, sheets := range map[string]fileSet{"no sheet": nil, "no row": {FileName: "file,hidden\nb,"}} {
		if labels, _, _ := Read(write(t, sheets), names, before); labels[0].Hidden {
			t.Errorf("with %s it is still hidden", about)
		}
	}
}
