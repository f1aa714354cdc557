package files

import (
	"errors"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Why a text is garbled.
var (
	ErrLegacy  = errors.New("the text is in an old encoding other than Windows-1252, such as Shift-JIS, GBK, Windows-1251 or Mac Roman")
	ErrMixed   = errors.New("the file mixes UTF-8 with another encoding")
	ErrDamaged = errors.New("the text was already garbled when it was saved, most likely by being opened in the wrong encoding")
)

var nonASCII = regexp.MustCompile(`[^[:ascii:]]+`)

// notWestern matches what other encodings look like when read as Windows-1252,
// and Western European writing never does.
var notWestern = regexp.MustCompile(strings.Join([]string{
	`[\x{80}-\x{9f}\x{fffd}]`,                          // a byte that means nothing
	`[À-ÿŠšŽžŒœŸ¡-¨¬¯±³µ¶¸¹]{4}`,                       // a run of accents
	`(?:^|\PL)[À-ÿ]{3}(?:\PL|$)`,                       // a word of nothing else
	`[À-ÿ][¡-¬®-¿]+[À-ÿ]`,                              // a sign between accents
	`\pL\p{Ll}[À-ÖØ-ÞŠŽŸŒ]|\pL[ŠŽŸŒÕ]\p{Ll}`,           // a capital within a word
	`\pL[†•„”¡¢£¥§±²³¹¼½¾¿÷]\pL`,                       // a sign within a word
	`\pL[ƒˆ˜‡‰¤¦¨¬¯¸‚]|[ƒˆ˜‡‰¤¦¨¬¯¸]\pL|‚[^[:ascii:]]`, // a rare sign beside a letter
}, "|"))

// toUTF8 converts lines in place. Those that are not UTF-8 are Windows-1252 if the
// whole file reads well that way; if not, it masks them and says where and why.
func toUTF8(lines []string, marked bool) (line int, cause error) {
	western := map[int]string{}
	var first, firstOdd, unicodeLines int
	for i, raw := range lines {
		if utf8.ValidString(raw) {
			if utf8.RuneCountInString(raw) < len(raw) {
				unicodeLines++
			}
			continue
		}
		text, _ := charmap.Windows1252.NewDecoder().String(raw) // every byte decodes
		western[i] = text
		if first == 0 {
			first = i + 1
		}
		if firstOdd == 0 && (notWestern.MatchString(text) || maskMojibake(text) != text) {
			firstOdd = i + 1
		}
	}
	switch {
	case first == 0:
		return 0, nil
	case marked || unicodeLines > len(western) || unicodeLines > 0 && firstOdd == 0:
		for i := range western {
			lines[i] = mask(lines[i])
		}
		return first, ErrMixed
	case firstOdd > 0:
		for i := range lines { // a short line of GBK can be valid UTF-8 by chance
			lines[i] = mask(lines[i])
		}
		return firstOdd, ErrLegacy
	}
	for i, text := range western {
		lines[i] = text
	}
	return 0, nil
}

func mask(line string) string { return nonASCII.ReplaceAllLiteralString(line, string(Lost)) }

// maskMojibake masks UTF-8 that was once read in an old encoding and saved again, as in "CafÃ©".
func maskMojibake(line string) string {
	if utf8.RuneCountInString(line) == len(line) {
		return line
	}
	var b strings.Builder
	done := 0
	for _, at := range nonASCII.FindAllStringIndex(line, -1) {
		run := line[at[0]:at[1]]
		afterCapital := at[0] > 0 && unicode.IsUpper(rune(line[at[0]-1]))
		if misreadOnWindows(run, afterCapital) || misreadOnMac(run) {
			b.WriteString(line[done:at[0]])
			b.WriteRune(Lost)
			done = at[1]
		}
	}
	return b.String() + line[done:]
}

func misreadOnWindows(run string, afterCapital bool) bool {
	// Honest writing such as Fuß“, IRMÃ” and Úžice spells UTF-8 by chance.
	const mayFollowAnAccent = "‘’“”«»‹›…–—\u00a0\u00ad®™°¹²³¼½¾ŠšŽž"
	lead, size := utf8.DecodeRuneInString(run)
	if strings.Trim(run[size:], mayFollowAnAccent) == "" && (afterCapital || !strings.ContainsRune("ÂÃÄÅ", lead)) {
		return false
	}
	return spellsUTF8(run, charmap.Windows1252)
}

// Mac Roman spells UTF-8 by chance too often (l’été), so only the forms of Latin letters and punctuation count.
func misreadOnMac(run string) bool {
	return (strings.HasPrefix(run, "√") || strings.HasPrefix(run, "‚Ä") || strings.HasPrefix(run, "¬")) &&
		spellsUTF8(run, charmap.Macintosh)
}

func spellsUTF8(run string, encoding *charmap.Charmap) bool {
	var raw []byte
	for _, r := range run {
		b, ok := encoding.EncodeRune(r)
		if !ok && !unicode.IsControl(r) {
			return false
		} else if !ok {
			b = byte(r) // Windows passes on the bytes that it has no character for
		}
		raw = append(raw, b)
	}
	return utf8.Valid(raw)
}
