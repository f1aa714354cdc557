package sheet_test

import (
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit/sheet"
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
		o := sheet.Options{CodePage: func(*sheet.Sheet) files.CodePage { return c.codePage }}
		labels, problems, notes := readWith(t, fileSet{sheet.FileName: "file,title,credit\na," + c.title + ",X\n"}, o, "a.jpg")
		expect(t, labels, problems, c.want)
		note := phrase.Join(notes, "\n").String()
		if (note == "") != (c.note == "") || !strings.Contains(note, c.note) {
			t.Errorf("%q: notes %q, want %q", c.title, notes, c.note)
		}
	}
}
