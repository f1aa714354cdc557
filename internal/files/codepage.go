package files

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// CodePage is the encoding assumed for a file that is not Unicode. The zero value is Windows1252.
type CodePage struct{ name string }

// Windows1252 is the code page of Western Europe and the Americas.
var Windows1252 CodePage

const windows1252Name = "windows-1252"

// ParseCodePage accepts the names that web browsers do, such as shift_jis, gbk and cp1250.
func ParseCodePage(label string) (CodePage, error) {
	_, name := charset.Lookup(label)
	switch {
	case name == windows1252Name:
		return Windows1252, nil
	case strings.HasPrefix(name, "utf-"):
		return CodePage{}, phrase.Errorf("%q is Unicode, which is recognised without this setting", label)
	// Browsers know the last three, but two are placeholders and iso-2022-jp cannot be told from ASCII.
	case name == "", name == "replacement", name == "x-user-defined", name == "iso-2022-jp":
		const examples = "shift_jis, gbk, big5, euc-kr, macintosh or windows-1250 to windows-1258"
		return CodePage{}, phrase.Errorf("%q is not a known code page, such as %s", suggest.Clip(label), examples)
	}
	return CodePage{name}, nil
}

// usualCodePages has the languages for which Windows uses each, and a few of their variants.
var usualCodePages = map[string]string{
	"shift_jis": "ja", "gbk": "zh", "big5": "zh-hant", "euc-kr": "ko", "windows-874": "th",
	"windows-1250": "bs cs hr hu pl ro sk sl sq", "windows-1251": "be bg kk mk mn ru sr uk", "windows-1253": "el", "windows-1254": "az tr",
	"windows-1255": "he", "windows-1256": "ar fa ur", "windows-1257": "et lt lv", "windows-1258": "vi",
}

// UsualCodePage returns the one that a spreadsheet saves in, on a computer that is set to a language.
func UsualCodePage(tag string) CodePage {
	base, _, _ := strings.Cut(tag, "-")
	for _, wanted := range []string{tag, base} {
		for name, languages := range usualCodePages {
			if slices.Contains(strings.Fields(languages), wanted) {
				return CodePage{name}
			}
		}
	}
	return Windows1252
}

func (c CodePage) String() string { return cmp.Or(c.name, windows1252Name) }

func (c CodePage) encoding() encoding.Encoding {
	e, _ := charset.Lookup(c.String())
	return e
}

// Windows names the files in a zip archive in the MS-DOS code page that goes with its own. In Asia the two are the same.
var dosCodePages = map[string]encoding.Encoding{
	windows1252Name: charmap.CodePage850,
	"windows-1250":  charmap.CodePage852,
	"windows-1251":  charmap.CodePage866,
	"windows-1255":  charmap.CodePage862,
}

// DecodeZipName reads a name from an archive that was made on a computer with this code page.
func (c CodePage) DecodeZipName(name string) string {
	decoded, _ := cmp.Or(dosCodePages[c.String()], c.encoding()).NewDecoder().String(name) // bad bytes become Replacement
	return decoded
}

// MarshalText gives its name.
func (c CodePage) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText is ParseCodePage.
func (c *CodePage) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCodePage(string(text))
	return err
}
