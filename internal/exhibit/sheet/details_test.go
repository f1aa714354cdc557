package sheet_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
)

// describeDetails gives each as "x,y language:title/text".
func describeDetails(labels []label) string {
	var all []string
	for _, l := range labels {
		for _, d := range l.Details {
			text := fmt.Sprintf("%s %v,%v", l.Name, d.X, d.Y)
			for _, tag := range slices.Sorted(maps.Keys(d.Captions)) {
				text += fmt.Sprintf(" %s:%s/%s", tag, d.Captions[tag].Title, d.Captions[tag].Description)
			}
			all = append(all, text)
		}
	}
	return strings.Join(all, "|")
}

func TestDetailsAsPeopleSaveThem(t *testing.T) {
	const want = "a.jpg 12.5,40 :Café/One.\nTwo. fr:Le café/|a.jpg 0,100 :/=Only text"
	for about, sheets := range map[string]fileSet{
		"plain":      {sheet.DetailsName: "file,x,y,title,text,title_fr\na.jpg,12.5,40,Café,\"One.\nTwo.\",Le café\na.jpg,0,100,,'=Only text,\n"},
		"semicolons": {"Details.CSV": "\uFEFFsep=;\r\nFile Name;X (%);Y (%);Title;Description;Title (French)\r\nA;12,5 %;40%;Café;\"One.\r\nTwo.\";Le café\r\n\r\na;0;100;;=Only text;\r\n"},
		"a worksheet": {workbookName: workbookOf(t, []cells{{"file", "title"}, {"a", "Wave"}},
			[]cells{{"file", "x", "y", "title", "text", "title_fr"}, {"a", 12.5, 40, "Café", "One.\nTwo.", "Le café"}, {"a", 0, 100, nil, "=Only text"}})},
		"code page": {"details.txt": "Our details\ntitle\ttext\ttitle_fr\tfile\ty\tx\nCaf\xe9\t<p>One.<br>Two.</p>\tLe caf\xe9\ta.jpg\t40\t12.500\n\t=Only text\t\ta.jpg\t100\t0\n"},
	} {
		labels, problems := read(t, sheets, "a.jpg", "b.jpg")
		if got := describeDetails(labels); got != want || len(problems) > 0 {
			t.Errorf("%s: got %q, with %v", about, got, problems)
		}
	}
}

func TestMistakesInDetailsAreNamed(t *testing.T) {
	const header = "file,x,y,title,text\n"
	for _, c := range []struct {
		sheets  fileSet
		details int
		problem string
	}{
		{fileSet{sheet.DetailsName: header + "a.jpg,101,5,T,\na.jpg,1,5,T,\n"}, 1, `details.csv, row 2: x: "101" is not a percentage`},
		{fileSet{sheet.DetailsName: header + "a.jpg,1,NaN,T,\n"}, 0, `y: "NaN" is not a percentage`},
		{fileSet{sheet.DetailsName: header + "a.jpg,1,5,,\n"}, 0, "needs a title or a text"},
		{fileSet{sheet.DetailsName: header + "b.jpg,1,5,T,\n"}, 0, `there is no picture "b.jpg"`},
		{fileSet{sheet.DetailsName: header + "a.jpg,1,5,T,one, two\n"}, 0, "put quotes around"},
		{fileSet{sheet.DetailsName: header + "a.jpg,1,5,T," + strings.Repeat("x", 2001) + "\n"}, 1, "text: it has 2001 characters"},
		{fileSet{sheet.DetailsName: header + strings.Repeat("a.jpg,1,5,T,\n", 9)}, 8, "row 10: a.jpg has 8 details already"},
		{fileSet{sheet.DetailsName: "file,title\na.jpg,T\n"}, 0, "must name the columns file,x,y,title,text"},
		{fileSet{"details.ods": "PK"}, 0, `details.ods: it is not read; save it as "CSV UTF-8", named details.csv`},
	} {
		labels, problems := read(t, c.sheets, "a.jpg")
		if len(labels[0].Details) != c.details || len(problems) != 1 || !strings.Contains(problems[0].Error(), c.problem) {
			t.Errorf("want %d details and %q, but got %d and %v", c.details, c.problem, len(labels[0].Details), problems)
		}
	}
}

func TestOnlyWebAddressesAreLinks(t *testing.T) {
	for link, want := range map[string]string{
		"https://museum.example/a?b=1&copy=2": "https://museum.example/a?b=1&copy=2", "www.museum.example/cat": "https://www.museum.example/cat",
		"https://fr.example/Musée%20du?q=é#é": "https://fr.example/Mus%C3%A9e%20du?q=%C3%A9#%C3%A9", "https://博物館.example": "https://xn--9krs63ehs0a.example",
		"https://museum.example/" + strings.Repeat("%C3%A9", 150): "https://museum.example/" + strings.Repeat("%C3%A9", 150),
		"a.jpg": "", "javascript:alert(1)": "", "WIFI:T:WPA;S:x;;": "", "file:///etc/passwd": "", "https://": "",
		"https://museum.example/a b": "", "https://museum.example/" + strings.Repeat("a", exhibit.MaxLink): "",
	} {
		labels, problems := read(t, fileSet{sheet.FileName: "file,link,where\na.jpg,\"" + link + "\",Room 2\n"}, "a.jpg")
		if got := labels[0].Captions[""]; got.Link != want || (len(problems) == 0) != (want != "") || got.Where != "Room 2" {
			t.Errorf("%.40s gives %+v, with %v", link, got, problems)
		}
	}
}

func TestALinkThatNamesThePicturesIsNotShown(t *testing.T) {
	labels, problems := read(t, fileSet{sheet.FileName: "Link,Title\nhttps://store.example/images/a.jpg,Mill\n"}, "a.jpg")
	if got := labels[0].Captions[""]; got != (exhibit.Caption{Title: "Mill"}) || len(problems) > 0 {
		t.Errorf("got %+v, with %v", got, problems)
	}
}
