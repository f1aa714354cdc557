package sheet_test

import (
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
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
		{"qualifiers", "file,Artist Prefix,Artist,Artist Suffix\n1975.1.23,follower of| ,Rubens|Snyders,|and workshop", "/Follower of Rubens, Snyders and workshop|"},
		{"roles", "file,artist,artistRole\n1975.1.23,\"Turner, J.\",after\nP_2_2001-web,Blake,artist", "/After Turner, J.|/Blake"},
		{"attributions", "file,Artist,Attribution\n1975.1.23,Jonathan Richardson,Follower of Richardson\nP_2_2001-web,Monet,Signed", "/Follower of Richardson|/Monet"},
		{"a doubt that names nobody", "file,Artist,Attribution\n1975.1.23,Rubens,probably a later copy\nP_2_2001-web,,Monet", "/Rubens (probably a later copy)|/Monet"},
		{"qualifiers between semicolons", "file,Maker,Qualifier\n1975.1.23,Raimondi; Raphael,; after\nP_2_2001-web,Rubens,and workshop", "/Raimondi, after Raphael|/Rubens and workshop"},
		{"a date's qualifier, and a number's prefix", "file,title,Prefix,Artist,Date,Date Qualifier\n1975.1.23,Hare,LOAN,Dürer,1510,before", "Hare/Dürer, before 1510|"},
		{"notes", "file,title,Created,Created by,Internal notes\n1975.1.23,Wave,2018-05-01,jo,© holder untraced", "Wave|"},
		{"a public column in other words", "file,title,Show on website (Y/N)\n1975.1.23,Wave,Not public\nP_2_2001-web,Vase,Y", "Wave!|Vase"},
		{"a status", "file,title,Status\n1975.1.23,Wave,Draft\nP_2_2001-web,Vase,Published", "Wave!|Vase"},
		{"a second column of files", "Title,Filename,Back,Public\nMask,1975.1.23.jpg,P_2_2001-web.tif,No", "Mask!|!"},
		{"a qualifier under Attribution", "file,Maker,Attribution\n1975.1.23,Rubens,Circle of", "/Circle of Rubens|"},
		{"lists", "No,Title,Creator,Medium\n1975.1.23,波|Wave,\"Marsh, A.||Reed, T.\",Ink|NULL|Paper", "波 / Wave/Marsh, A.; Reed, T. Ink, Paper|"},
		{"a bar that was typed", "file,title\n1975.1.23,Day|Night", "Day|Night|"},
		{"a record's date", "file,Date created,Date modified,Year,title\n1975.1.23,15/05/2018,16/05/2018,1908,Wave", "Wave/1908|"},
		{"a record's time", "file,title,Created\n1975.1.23,Wave,2018-05-15 10:15", "Wave|"},
		{"an object's date", "file,Date created,Date modified,title\n1975.1.23,1908,2018-05-16,Wave", "Wave/1908|"},
		{"a span of years", "file,production.date.start,production.date.end\n1975.1.23,1800,1899\nP_2_2001-web,1875,1875", "/1800–1899|/1875"},
		{"a copyright line under any heading", "file,title,artist,repro,rights\n1975.1.23,Wave,Ida Abel,© Ida Abel,CC BY", "Wave/Ida Abel. © Ida Abel. CC BY|"},
		{"a flag for copyright", "file,artist,copyright\n1975.1.23,Anon,TRUE", "/Anon|"},
		{"Dublin Core", "files,dcterms:title,dc.contributor.author,dc.date.available,dc.date.issued\n1975.1.23,Wave,Anon,2019,1910", "Wave/Anon, 1910|"},
		{"ExifTool", "SourceFile,XMP-dc:Title,IPTC:ObjectName,Artist,IPTC:By-line\n./1975.1.23.jpg,,Wave,unknown,Reed", "Wave/Reed|"},
		{"Darwin Core", "catalogNumber,order,family,scientificName,vernacularName\n1975.1.23,Anura,Bufonidae,Bufo bufo,", "Bufo bufo|"},
		{"a label for a title", "pid,label\n1975.1.23,Wave", "Wave|"},
		{"rows with no picture", "Title,Image URL\nNone,\nWave,https://example.org/1975.1.23.jpg", "Wave|"},
		{"two columns that name pictures", "Title,Master,Thumbnail,hidden\nLoan,/m/1975.1.23.tif,/t/P_2_2001-web.tif,x", "Loan!|Loan!"},
		{"a raw file's name", "file,title\n1975.1.23.NEF,Wave", "Wave|"},
		{"what is not marked public", "file,title,Publish\n1975.1.23,Wave,x\nP_2_2001-web,Vase,", "Wave|Vase!"},
		{"what is marked not public", "file,title,Public\n1975.1.23,Wave,no\nP_2_2001-web,Vase,", "Wave!|Vase"},
		{"two columns that hide", "file,title,Do not display,publicationStatus\n1975.1.23,Wave,yes,Published\nP_2_2001-web,Vase,no,Draft", "Wave!|Vase!"},
		{"columns about other things", "file,title,On view,Is Public Domain,Published,Show\n1975.1.23,Wave,no,False,1908,Summer", "Wave|"},
		{"two columns for a title", "file,Object Name,Title\n1975.1.23,Print,Wave", "Wave|"},
	} {
		t.Run(c.about, func(t *testing.T) {
			labels, problems := read(t, fileSet{sheet.FileName: c.sheet}, names...)
			expect(t, labels, problems, c.want)
		})
	}
}

func TestAnObjectNumberLabelsEachOfItsPictures(t *testing.T) {
	names := []string{"1.jpg", "A.13.jpg", "A.13_002.jpg", "A.13_back.jpg", "A.13 lid (2).jpg", "A.013b.jpg", "A.13/1.tif", "A.13.1.jpg", "A.130.jpg"}
	for _, sheets := range []fileSet{
		{sheet.FileName: "Parts,Accession Number,Title,hidden\n1,A.13,Loan,yes"},
		{sheet.FileName: "file,Accession Number,Title,hidden\nA.13.jpg,A.13,Loan,yes"},
		{sheet.FileName: "file,Title,hidden\nA.13,Loan,yes"},
		{workbookName: exhibittest.Workbook(t, cells{"Parts", "Accession Number", "Title", "hidden"}, cells{1, "A.13", "Loan", "yes"})},
	} {
		labels, problems := read(t, sheets, names...)
		expect(t, labels, problems, "|Loan!|Loan!|Loan!|Loan!|Loan!|Loan!||")
	}
}

func TestAMisspeltHiddenColumnStillHides(t *testing.T) {
	labels, problems := read(t, fileSet{sheet.FileName: "file,title,hiden,inscription\na,A,yes,"}, "a.jpg")
	expect(t, labels, problems, "A!", `"hiden" is taken for "hidden"`)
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

func TestANumberDoesNotLabelWhatOnlyStartsWithIt(t *testing.T) {
	labels, problems := read(t, fileSet{sheet.FileName: "ID,Title\n7,Jug\n12,Vase\n2019,Bowl"}, "007.jpg", "7_side.jpg", "12 apostles.jpg", "2019/IMG_1.jpg")
	expect(t, labels, problems, "Jug|Jug|12 apostles|")
}

func TestAPublicTextIsShownAndAnInternalOneIsNot(t *testing.T) {
	labels, _ := read(t, fileSet{sheet.FileName: "file,title,description,Label Text\na,A,Insured,A heron.\nb,B,Torn,"}, "a.jpg", "b.jpg")
	if a, b := labels[0].Captions[""].Description, labels[1].Captions[""].Description; a != "A heron." || b != "" {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestStaffsChoiceOfColumnsIsUsedAgain(t *testing.T) {
	const polish = "Plik,Nazwa,Opis,description\na.jpg,Fala,Na morzu,Insured"
	labels, problems := read(t, fileSet{sheet.FileName: polish}, "a.jpg")
	expect(t, labels, problems, "", "it gives no titles, and these columns were not understood: Nazwa, Opis")

	headings := []string{"Plik", "Nazwa", "Opis", "description"}
	choices := sheet.Choices{}.With(sheet.Choice{Headings: headings, Columns: map[sheet.Role]string{"title": "Nazwa"}})
	choices = choices.With(sheet.Choice{Headings: headings, Columns: map[sheet.Role]string{"description": ""}})
	for text, want := range map[string]exhibit.Caption{
		polish: {Title: "Fala"},
		"NAZWA,Nowa,description,Opis,Plik\nFala,1,Insured,,a.jpg": {Title: "Fala"},
		"file,title,description\na.jpg,Wave,At sea":               {Title: "Wave", Description: "At sea"},
	} {
		labels, problems, _ := readWith(t, fileSet{sheet.FileName: text}, sheet.Options{Choices: choices}, "a.jpg")
		if got := labels[0].Captions[""]; got != want || len(problems) > 0 {
			t.Errorf("%q gives %+v, with %v", text, got, problems)
		}
	}
}

func TestAHiddenObjectHidesWhateverStartsWithItsNumber(t *testing.T) {
	for sheet, names := range map[string][]string{
		"Object Number,Title,Public\nA123,Mask,No":  {"A123_2.jpg", "A123-2.jpg", "A123a.jpg", "A123/front.jpg"},
		"Object Number,Title,Public\n731,Mask,No":   {"731.jpg", "731_rear.jpg", "0731/front.jpg"},
		"file,title,hidden\n1975.1.23.jpg,Mask,yes": {"1975.1.23.jpg", "1975.1.23_back.jpg", "1975-1-23_2.jpg"},
	} {
		others := []string{"A1234.jpg", "7310.jpg", "1975.1.23.1.jpg", "1975.1.234.jpg"}
		labels, _ := read(t, fileSet{"captions.csv": sheet}, slices.Concat(names, others)...)
		for _, l := range labels {
			if l.Hidden != slices.Contains(names, l.Name) {
				t.Errorf("under %q, %s has hidden %v", sheet, l.Name, l.Hidden)
			}
		}
	}
}

func TestADoubtfulPublicColumnHidesAndSaysSo(t *testing.T) {
	names := []string{"a.jpg", "b.jpg", "c.jpg", "d.jpg"}
	labels, problems := read(t, fileSet{sheet.FileName: "file,title,Publish\na,A,Yes\nb,B,No\nc,C,No - rights\nd,D,Pending\n"}, names...)
	expect(t, labels, problems, "A|B!|C!|D!", "not yes or no", "not yes or no")
	labels, problems = read(t, fileSet{sheet.FileName: "file,title,Display\na,A,yes\nb,B,\nc,C,\nd,D,no\n"}, names...)
	expect(t, labels, problems, "A|B!|C!|D!", "empty cells")
}

func TestADescriptionBeatsAnEmptyOrAVagueColumn(t *testing.T) {
	labels, _ := read(t, fileSet{sheet.FileName: "file,title,label,Label Text,description\na,A,reprint,,Good\n"}, "a.jpg")
	if got := labels[0].Captions[""].Description; got != "Good" {
		t.Errorf("got %q", got)
	}
}

func TestZerosCountWhereTwoPicturesDifferByThem(t *testing.T) {
	labels, problems := read(t, fileSet{sheet.FileName: "Accession Number,Title\n1.5,Bowl\n"}, "1.05.jpg", "1.5.jpg")
	expect(t, labels, problems, "|Bowl")
}
