package sheet_test

import (
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/sheet"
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
			labels, problems := read(t, fileSet{sheet.FileName: c.sheet}, names...)
			expect(t, labels, problems, c.want)
		})
	}
}

func TestAnObjectNumberLabelsEachOfItsPictures(t *testing.T) {
	names := []string{"1.jpg", "A.13.jpg", "A.13_002.jpg", "A.13_back.jpg", "A.130.jpg"}
	for _, sheets := range []fileSet{
		{sheet.FileName: "Parts,Accession Number,Title,hidden\n1,A.13,Loan,yes"},
		{workbookName: exhibittest.Workbook(t, cells{"Parts", "Accession Number", "Title", "hidden"}, cells{1, "A.13", "Loan", "yes"})},
	} {
		labels, problems := read(t, sheets, names...)
		expect(t, labels, problems, "|Loan!|Loan!|Loan!|")
	}
}

func TestAMisspeltHiddenColumnStillHides(t *testing.T) {
	labels, problems := read(t, fileSet{sheet.FileName: "file,hiden,inscription\na,yes,"}, "a.jpg")
	expect(t, labels, problems, "!", `"hiden" is taken for "hidden"`)
}

func TestTheColumnsUsedAreNamed(t *testing.T) {
	sheets := fileSet{sheet.FileName: "Object Number,Titre,Artist,Valuation,Donor address\n7.1,Wave,Hokusai,9000,1 High Street\n7.2,Gone,,,"}
	labels, problems, notes := readWith(t, sheets, sheet.Options{}, "7_1.jpg")
	expect(t, labels, problems, "Wave/Hokusai")
	all := phrase.Join(notes, "\n").String()
	for _, want := range []string{"Object Number", "Titre (as title)", "Not used: Valuation, Donor address.", "1 row names no picture"} {
		if !strings.Contains(all, want) {
			t.Errorf("no %q in the notes: %s", want, all)
		}
	}
	if _, _, notes := readWith(t, fileSet{sheet.FileName: "file,title\na,Wave"}, sheet.Options{}, "a.jpg"); notes != nil {
		t.Errorf("a plain sheet has notes: %q", notes)
	}
}

func TestAnExportThatNamesNoPictureIsReported(t *testing.T) {
	labels, problems := read(t, fileSet{sheet.FileName: "Shelf,Title\nB4,Wave"}, "a.jpg")
	expect(t, labels, problems, "", "no other column's values name the pictures")
}
