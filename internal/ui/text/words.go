package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"puzzlekiosk/internal/ui/text/icu"
)

// unspacedScripts have no spaces between words, so it takes a dictionary to know where a line may break.
var unspacedScripts = [...]scriptBlock{{"Thai", 0xe00, 0xe7f}, {"Lao", 0xe80, 0xeff}, {"Myanmar", 0x1000, 0x109f}, {"Khmer", 0x1780, 0x17ff}}

// scriptBlock is a script's name, as Noto's files have it, and its main block of Unicode.
type scriptBlock struct {
	name        string
	first, last rune
}

const zeroWidthSpace = '\u200b'

// unspacedScript names the one of unspacedScripts that a character is in, or returns "".
func unspacedScript(r rune) string {
	for _, script := range unspacedScripts {
		if r >= script.first && r <= script.last {
			return script.name
		}
	}
	return ""
}

func unspaced(r rune) bool { return unspacedScript(r) != "" }

// loadDictionary returns ICU, ready for the script of a font, or nil if that script needs no dictionary.
func loadDictionary(file FontFile) (*icu.Library, error) {
	i := slices.IndexFunc(unspacedScripts[:], func(script scriptBlock) bool { return strings.Contains(string(file), script.name+"-") })
	if i < 0 {
		return nil, nil
	}
	script := unspacedScripts[i]
	library, err := icu.Open()
	if err != nil {
		return nil, fmt.Errorf("lines of %s will break inside words: %w", script.name, err)
	}
	// ICU reads a dictionary on first use. Looking up each letter now spares a frame that wait.
	var alphabet []uint16
	for r := script.first; r <= script.last; r++ {
		alphabet = append(alphabet, uint16(r))
	}
	library.LineBreaks(alphabet)
	return library, nil
}

// separateWords puts a zero-width space between the words of unspaced scripts, so that the wrapper may break there.
func separateWords(dictionary *icu.Library, runes []rune) []rune {
	if dictionary == nil || !slices.ContainsFunc(runes, unspaced) {
		return runes
	}
	var separated []rune
	for len(runes) > 0 {
		length := slices.IndexFunc(runes, func(r rune) bool { return !unspaced(r) })
		if length == 0 {
			separated = append(separated, runes[0])
			runes = runes[1:]
			continue
		}
		if length < 0 {
			length = len(runes)
		}
		// Each of these characters is one unit of UTF-16, so ICU's offsets index runes too.
		var start int32
		for _, end := range dictionary.LineBreaks(utf16.Encode(runes[:length])) {
			separated = append(separated, runes[start:end]...)
			separated = append(separated, zeroWidthSpace)
			start = end
		}
		separated = append(separated, runes[start:length]...)
		runes = runes[length:]
	}
	return separated
}

// splitsWord reports whether a line that starts at i starts inside a word.
func splitsWord(runes []rune, i int) bool {
	inWord := func(r rune) bool {
		return unspaced(r) || unicode.In(r, unicode.Latin, unicode.Arabic, unicode.Cyrillic, unicode.Greek)
	}
	return i > 0 && i < len(runes) && inWord(runes[i-1]) && inWord(runes[i])
}
