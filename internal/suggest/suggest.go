// Package suggest matches a word that a person typed against the words that are allowed.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Choose returns the option that prints as word, in any letter case, or an
// error that says what was probably meant.
func Choose[T any](word string, options []T) (T, error) {
	names := make([]string, len(options))
	for i, option := range options {
		if names[i] = fmt.Sprint(option); strings.EqualFold(names[i], word) {
			return option, nil
		}
	}
	var none T
	word = Clip(word)
	if nearest, ok := Nearest(word, names); ok || len(names) > 8 {
		return none, fmt.Errorf("%q is not known; did you mean %q?", word, nearest)
	}
	return none, fmt.Errorf("%q is not one of %s", word, strings.Join(names, ", "))
}

// Nearest returns the name most like word, and whether it is near enough to be a slip.
func Nearest(word string, names []string) (nearest string, near bool) {
	word = strings.ToLower(Clip(word))
	least := -1
	for _, name := range names {
		if d := levenshtein.ComputeDistance(word, strings.ToLower(name)); least < 0 || d < least {
			nearest, least = name, d
		}
	}
	length := len([]rune(nearest))
	return nearest, least >= 0 && least < length && least <= max(min(2, length/2), length/3)
}

// Clip shortens a text for quoting in a message.
func Clip(text string) string {
	const most = 80
	count := 0
	for i := range text {
		if count++; count > most {
			return text[:i] + "…"
		}
	}
	return text
}
