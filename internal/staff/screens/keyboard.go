package screens

import (
	"unicode"

	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// longestName is in characters.
const longestName = 40

// keyboard takes a name in Latin letters and digits. Each word gets a capital.
func (s *Staff) keyboard(name string, verb phrase.Phrase, enter func(name string)) *screen {
	const letters, digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "1234567890-"
	typed, keys := []rune(name), letters
	press := func(key rune) {
		startsWord := len(typed) == 0 || typed[len(typed)-1] == ' '
		if !startsWord {
			key = unicode.ToLower(key)
		}
		if len(typed) < longestName {
			typed = append(typed, key)
		}
	}
	sc := formScreen(func() form {
		f := form{title: verbatim(string(typed) + "_"), columns: 10, next: s.primary(verb, art.Check, func() { enter(string(typed)) })}
		if len(typed) == 0 {
			f.title = phrase.New("Type a name")
		}
		for _, key := range keys {
			f.tiles = append(f.tiles, s.button(verbatim(string(key)), art.NoIcon, func() { press(key) }))
		}
		others, label := digits, "123"
		if keys == digits {
			others, label = letters, "ABC"
		}
		turn := s.button(verbatim(label), art.NoIcon, func() { keys = others })
		turn.ID = "other keys"
		f.tiles = append(f.tiles, turn,
			s.button(phrase.New("Space"), art.Minus, func() { press(' ') }),
			s.button(phrase.New("Erase"), art.Erase, func() { typed = typed[:max(0, len(typed)-1)] }),
			s.button(phrase.New("Clear"), art.Cross, func() { typed = nil }))
		return f
	})
	sc.neverMirrored = true
	return sc
}
