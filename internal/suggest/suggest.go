// Package suggest matches a word that a person typed against the words that are allowed.
package suggest

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"puzzlekiosk/internal/words/phrase"

	"github.com/agnivade/levenshtein"
)

// maxListed is the most options that an error lists in full.
const maxListed = 8

// Choose returns the option that prints as word, in any letter case, or an
// error that says what was probably meant.
func Choose[T any](word string, options []T) (T, error) {
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = fmt.Sprint(option)
		if strings.EqualFold(names[i], word) {
			return option, nil
		}
	}
	var none T
	word = Clip(word)
	nearest, near := Nearest(word, names)
	if near || len(names) > maxListed {
		return none, phrase.Errorf("%q is not known; did you mean %q?", word, nearest)
	}
	return none, phrase.Errorf("%q is not one of %s", word, strings.Join(names, ", "))
}

// Nearest returns the name most like word, and whether word could be a typing mistake for it.
func Nearest(word string, names []string) (nearest string, near bool) {
	word = strings.ToLower(Clip(word))
	least := math.MaxInt
	for _, name := range names {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(name))
		if distance < least {
			nearest = name
			least = distance
		}
	}
	// A third of the letters may be wrong, or in a short name half of them, up to two.
	length := utf8.RuneCountInString(nearest)
	allowed := max(length/3, min(2, length/2))
	return nearest, least < length && least <= allowed
}

// Clip shortens a text for quoting in a message.
func Clip(text string) string {
	const most = 80
	count := 0
	for i := range text {
		count++
		if count > most {
			return text[:i] + "…"
		}
	}
	return text
}
