package staff

import (
	"strings"

	"puzzlekiosk/internal/words/phrase"
)

// offerNames are what visitors know each game and level as.
var offerNames = map[string]phrase.Phrase{
	"slide": phrase.New("Slide"), "jigsaw": phrase.New("Jigsaw"), "place": phrase.New("Tiles"),
	"easy": phrase.New("Easy"), "normal": phrase.New("Medium"), "hard": phrase.New("Hard"),
}

// NameOf returns what staff know a game, a level or a language as, by what the settings call it.
func (s *Service) NameOf(id string) phrase.Phrase {
	if name, ok := offerNames[id]; ok {
		return name
	}
	return s.languageName(id)
}

// languageNames has those that are built in. A table of every language would cost each start time and memory.
var languageNames = map[string]phrase.Phrase{
	"en": phrase.New("English"), "ja": phrase.New("Japanese"), "zh": phrase.New("Chinese"), "zh-hant": phrase.New("Traditional Chinese"),
	"es": phrase.New("Spanish"), "fr": phrase.New("French"), "de": phrase.New("German"), "ar": phrase.New("Arabic"),
}

// languageName is in the staff's language if it can be, or else what the language's own file calls it.
func (s *Service) languageName(tag string) phrase.Phrase {
	if name, ok := languageNames[tag]; ok {
		return name
	}
	base, _, _ := strings.Cut(tag, "-")
	catalog := s.Snapshot().Catalog
	switch name, builtIn := languageNames[base]; {
	case catalog.Has(tag):
		return phrase.New("%s", catalog.In(tag).Name())
	case builtIn:
		return phrase.New("%v (%s)", name, tag)
	}
	return phrase.New("Language %s", tag)
}
