package captions

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// fuji is 富士山 in Shift-JIS.
const fuji = "\x95x\x8em\x8eR"

func shiftJIS(t *testing.T) files.CodePage {
	t.Helper()
	codePage, err := files.ParseCodePage("shift_jis")
	if err != nil {
		t.Fatal(err)
	}
	return codePage
}

func TestASheetThatIsNotUnicodeGetsANote(t *testing.T) {
	for _, c := range []struct {
		title      string
		codePage   files.CodePage
		want, note string
	}{
		{"Plain", shiftJIS(t), "Plain/X", ""},
		{"Café", shiftJIS(t), "Café/X", ""},
		{"Caf\xe9", files.Windows1252, "Café/X", `read as windows-1252. If letters look wrong, save it as "CSV UTF-8"`},
		{fuji, shiftJIS(t), "富士山/X", "read as shift_jis"},
		{"\x90\xc2", files.Windows1252, "/X", "not valid windows-1252 are left out, the first in row 2"},
	} {
		dir := write(t, fileSet{FileName: "file,title,credit\na," + c.title + ",X\n"})
		labels, problems, notes := Read(dir, []string{"a.jpg"}, Options{CodePage: c.codePage})
		expect(t, labels, problems, c.want)
		note := phrase.Join(notes, "\n").String()
		if (note == "") != (c.note == "") || !strings.Contains(note, c.note) {
			t.Errorf("%q: notes %q, want %q", c.title, notes, c.note)
		}
	}
}

func TestTheOriginalIsKeptOnceAndNotReported(t *testing.T) {
	const original = "file,title\na.jpg," + fuji + "\n"
	names := []string{"a.jpg", "b.jpg"}
	dir := write(t, fileSet{FileName: original})
	for _, title := range []string{"First", "Second"} {
		ed := Open(dir, names, Options{CodePage: shiftJIS(t)})
		if err := errors.Join(ed.Edit("b.jpg", titled("", title)), ed.Save()); err != nil {
			t.Fatal(err)
		}
	}
	want := fileSet{FileName: "file,title\na.jpg,富士山\nb.jpg,Second\n", "captions.csv.original": original}
	if got := saved(t, dir); !reflect.DeepEqual(got, want) {
		t.Errorf("saved %q", got)
	}
	labels, problems, notes := Read(dir, names, Options{CodePage: shiftJIS(t)})
	expect(t, labels, problems, "富士山|Second")
	if notes != nil {
		t.Errorf("notes %q", notes)
	}
}

func TestConvertingChangesNoRow(t *testing.T) {
	const inner = "file;title\nb;" + fuji + "\n\nc;\"unclosed\n"
	dir := write(t, fileSet{FileName: "file,title\na,Café\n", "hall/captions.txt": inner})
	if err := ConvertToUTF8(dir, []string{"a.jpg", "hall/b.jpg"}, shiftJIS(t)); err != nil {
		t.Fatal(err)
	}
	want := fileSet{
		FileName:                     "file,title\na,Café\n",
		"hall/captions.txt":          "file;title\nb;富士山\n\nc;\"unclosed\n",
		"hall/captions.csv.original": inner,
	}
	if got := saved(t, dir); !reflect.DeepEqual(got, want) {
		t.Errorf("saved %q", got)
	}
}
