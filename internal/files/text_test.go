package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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
			got, err := DecodeText([]byte(encode(t, e, "a\r\n"+line+"\rb\r\r\n")))
			if want := (Text{Body: "a\n" + line + "\nb\n"}); got != want || err != nil {
				t.Errorf("%v: got %+v, %v; want %q", e, got, err, want.Body)
			}
		}
	}
}

func TestGarbledTextIsNamedAndMasked(t *testing.T) {
	misread := func(e encoding.Encoding, text string) string {
		text, _ = e.NewDecoder().String(text)
		return text
	}
	for _, c := range []struct {
		raw  string
		want error
	}{
		{encode(t, japanese.ShiftJIS, "富士山"), ErrLegacy},
		{encode(t, japanese.ShiftJIS, "青い花瓶"), ErrLegacy},
		{encode(t, simplifiedchinese.GBK, "青花瓷"), ErrLegacy},
		{encode(t, traditionalchinese.Big5, "翠玉白菜"), ErrLegacy},
		{encode(t, korean.EUCKR, "청자"), ErrLegacy},
		{encode(t, charmap.Windows1251, "Кот"), ErrLegacy},
		{encode(t, charmap.Windows1253, "Αμφορέας"), ErrLegacy},
		{encode(t, charmap.Windows1256, "مزهرية زرقاء"), ErrLegacy},
		{encode(t, charmap.Windows1250, "Wrocław"), ErrLegacy},
		{encode(t, charmap.Macintosh, "Café"), ErrLegacy},
		{encode(t, charmap.Macintosh, "Müller"), ErrLegacy},
		{encode(t, charmap.CodePage850, "Café"), ErrLegacy},
		{misread(charmap.Windows1252, "Café"), ErrDamaged},
		{misread(charmap.Windows1252, "Österreich"), ErrDamaged},
		{misread(charmap.Windows1252, "it’s"), ErrDamaged},
		{misread(charmap.Windows1252, "猫"), ErrDamaged},
		{misread(charmap.Macintosh, "Café"), ErrDamaged},
		{"Caf\uFFFD", ErrDamaged},
		{"Ca\x00fe", ErrDamaged},
	} {
		got, err := DecodeText([]byte("plain\n" + c.raw + ",yes\n"))
		shown := strings.ReplaceAll(got.Body, string(Lost), "")
		if err != nil || !errors.Is(got.Garbled, c.want) || got.Line != 2 || nonASCII.MatchString(shown) || !strings.HasSuffix(shown, ",yes\n") {
			t.Errorf("%q: got %+v, %v; want line 2: %v", c.raw, got, err, c.want)
		}
	}
}

func TestAMixedFileKeepsItsUTF8(t *testing.T) {
	got, err := DecodeText([]byte("Café\nCaf\xe9\n"))
	if want := (Text{"Café\nCaf\uFFFD\n", ErrMixed, 2}); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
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
		if _, err := ReadText(filepath.Join(dir, name), 1024); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	if _, err := ReadText(filepath.Join(dir, "absent"), 1024); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent file: got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xff\xfea\x00", "Caf\xe9", "CafÃ©", "\xef\xbb\xbf\x95x"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := DecodeText(data)
		if !utf8.ValidString(text.Body) || strings.Contains(text.Body, "\r") || strings.ContainsRune(text.Body, Lost) != (text.Garbled != nil) {
			t.Errorf("got %+v", text)
		}
	})
}
