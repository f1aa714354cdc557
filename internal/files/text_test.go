package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	raw, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

func TestWesternWritingSurvivesEveryEncoding(t *testing.T) {
	for _, line := range []string{
		"L’été à Noël, «\u00a0café\u00a0», cœur, ÉCOLE", "„Der große Fuß“ – Äußeres, 3 m², †1890", "¿Año? ¡Sí! 1ª, nº 2",
		"Coração, AÇÕES, “IRMÃ”", "Þýðing á þjóð", "Hääyö, Ærø, ”PÅ”", "col·lecció", "Miloš, Úžice, na hÉireann",
		"©Museum, NESTLÉ®, 30×40 cm, 25°C, £5, 10 µm, l´eau, 8½in, ƒ/2.8…",
	} {
		for _, e := range []encoding.Encoding{
			unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		} {
			got, err := DecodeText([]byte(encode(t, e, "a\r\n"+line+"\rb\r\r\n")), Windows1252)
			want := Text{Body: "a\n" + line + "\nb\n", UsedCodePage: e == charmap.Windows1252}
			if got != want || err != nil {
				t.Errorf("%v: got %+v, %v; want %q", e, got, err, want.Body)
			}
		}
	}
}

func TestTheCodePageAppliesOnlyToWhatIsNotUnicode(t *testing.T) {
	for _, c := range []struct {
		label, text string
		encoding    encoding.Encoding
	}{
		{"Shift-JIS", "青い花瓶", japanese.ShiftJIS},
		{"gb2312", "青花瓷", simplifiedchinese.GBK},
		{"big5", "翠玉白菜", traditionalchinese.Big5},
		{"euc-kr", "청자", korean.EUCKR},
		{"cp1250", "Wrocław", charmap.Windows1250},
		{"windows-1251", "Кот", charmap.Windows1251},
		{"macintosh", "Müller", charmap.Macintosh},
	} {
		codePage, err := ParseCodePage(c.label)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range []encoding.Encoding{c.encoding, unicode.UTF8, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
			got, err := DecodeText([]byte(encode(t, e, c.text)), codePage)
			want := Text{Body: c.text, UsedCodePage: e == c.encoding}
			if got != want || err != nil {
				t.Errorf("%v with %s: got %+v, %v", e, c.label, got, err)
			}
		}
	}
}

func TestParseCodePage(t *testing.T) {
	if got, err := ParseCodePage("Latin1"); got != Windows1252 || err != nil {
		t.Errorf("Latin1 is %v, %v", got, err)
	}
	for label, want := range map[string]string{"japanese": "such as shift_jis", "iso-2022-kr": "not a known code page", "UTF8": "is Unicode"} {
		if _, err := ParseCodePage(label); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", label, err, want)
		}
	}
}

func TestDetectionIsNotMisled(t *testing.T) {
	long := strings.Repeat("a", 2000)
	accents := strings.Repeat("é", 1000)
	for _, c := range []struct {
		about, raw string
		want       Text
	}{
		{"late UTF-8", long + "é\n", Text{Body: long + "é\n"}},
		{"late Windows-1252", long + "\xe9\n", Text{Body: long + "é\n", UsedCodePage: true}},
		{"only the last letter", "Café", Text{Body: "Café"}},
		{"a letter across the end of the sample", "a" + accents, Text{Body: "a" + accents}},
		{"pasted HTML", "\xe9 <meta charset=utf-8>", Text{Body: "é <meta charset=utf-8>", UsedCodePage: true}},
		{"the bytes of a mark", "a\xff\xfe", Text{Body: "aÿþ", UsedCodePage: true}},
		{"joined files", "a\n\uFEFFb", Text{Body: "a\nb"}},
	} {
		if got, err := DecodeText([]byte(c.raw), Windows1252); got != c.want || err != nil {
			t.Errorf("%s: got %+v, %v", c.about, got, err)
		}
	}
}

func TestBytesThatAreNoCharacterAreFound(t *testing.T) {
	for raw, want := range map[string]int{
		"a\nCafé": 0, "\uFEFFCafé\nCaf\xe9\n": 2, "a\r\nb\r\n\x81": 3, "A stray zero\x00 byte": 1,
		"é" + strings.Repeat("a", 2000) + "\nCaf\xe9": 2,
	} {
		got, err := DecodeText([]byte(raw), Windows1252)
		line := 1 + slices.IndexFunc(strings.Split(got.Body, "\n"), func(line string) bool { return strings.ContainsRune(line, Replacement) })
		if line != want || err != nil {
			t.Errorf("%.20q: line %d, %v; want %d", raw, line, err, want)
		}
	}
}

func TestWhatIsNotATextFileIsRefused(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"zip": "PK\x03\x04", "rich": `{\rtf1`, "zeros": "a\x00b\x00", "large": strings.Repeat("a", 1025)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := syscall.Mkfifo(filepath.Join(dir, "fifo"), 0o644); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"zip": ".xlsx", "rich": ".rtf", "zeros": "zero bytes", "large": "limit of 1 KB", "fifo": "not a file", ".": "not a file"} {
		if _, err := ReadText(filepath.Join(dir, name), 1024, Windows1252); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	if _, err := ReadText(filepath.Join(dir, "absent"), 1024, Windows1252); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent file: got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xff\xfea\x00", "Caf\xe9", "CafÃ©", "\xef\xbb\xbf\x95x"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := DecodeText(data, Windows1252)
		if !utf8.ValidString(text.Body) || strings.ContainsAny(text.Body, "\r\x00") {
			t.Errorf("got %+v", text)
		}
	})
}
