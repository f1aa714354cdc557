package settings

import (
	"maps"
	"slices"

	"puzzlekiosk/internal/words/phrase"
)

// KeyErrors says why values were refused, by their keys' names. Each error reads well beside its own field.
type KeyErrors map[string]error //nolint:errname // there are several

func (e KeyErrors) Error() string { return e.Phrase().String() }

// Phrase implements phrase.Phraser.
func (e KeyErrors) Phrase() phrase.Phrase {
	var each []phrase.Phrase
	for _, name := range slices.Sorted(maps.Keys(e)) {
		each = append(each, phrase.New("%s: %v", name, e[name]))
	}
	return phrase.Join(each, "; ")
}
