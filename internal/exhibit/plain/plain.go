// Package plain makes what was typed, exported or embedded into plain text.
package plain

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Text removes control characters and outer spaces, and normalises line breaks and accents.
func Text(text string) string {
	if isPrintableASCII(text) {
		return strings.TrimSpace(text)
	}
	return norm.NFC.String(strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\v', r == '\u2028', r == '\u2029': // FileMaker and Word break lines with \v
			return '\n'
		case r == '\t':
			return ' '
		case unicode.IsControl(r), r == '\u200b', r == '\ufeff':
			return -1
		}
		return r
	}, text)))
}

// OneLine joins lines, and leaves single spaces. It keeps no-break spaces, which a curator puts in on purpose.
func OneLine(text string) string {
	if !strings.Contains(text, "\n") && !strings.Contains(text, "  ") {
		return strings.Trim(text, " ")
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\n' }), " ")
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// Key makes 1975.1.23, 1975_1_23 and 1975/1/23 the same, as a file's name cannot have every mark.
func Key(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(name)), EndsWord)
	return strings.Join(words, "-")
}

// EndsWord is true of what comes between the words of a Key.
func EndsWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Paragraphs is Text for any system's line ends.
func Paragraphs(text string) string { return Text(lineEnds.Replace(text)) }
