package settings

import (
	"cmp"
	"strings"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// The title has a key for every language, so those keys are made as they are needed.
const (
	titleName   = "look.title"
	titlePrefix = titleName + "_"
)

// TitleKey returns the name of the key for the title in a language, or for "" that of the exhibit's own title.
func TitleKey(tag string) string {
	if tag == "" {
		return titleName
	}
	return canonicalName(titlePrefix + tag)
}

// IsTitleKey reports whether a name has the form of the key for the title in some language.
func IsTitleKey(name string) bool {
	_, ok := titleTag(strings.ReplaceAll(name, "-", "_"))
	return ok
}

// TitleIn returns the title in a language, or the exhibit's own where there is no translation.
func (l Look) TitleIn(tag string) string {
	base, _, _ := strings.Cut(tag, "-")
	return cmp.Or(l.Titles[tag], l.Titles[base], l.Title)
}

// titleTag returns the language in a title's key, as it is spelt there.
func titleTag(name string) (string, bool) { return strings.CutPrefix(name, titlePrefix) }

// canonicalName respells the language in a title's key. Any other name stays as it is.
func canonicalName(name string) string {
	if code, ok := titleTag(name); ok {
		if key, err := findTitleKey(code); err == nil {
			return key.Name
		}
	}
	return name
}

func findTitleKey(code string) (Key, error) {
	tag, err := languageTag(code)
	if err != nil {
		return Key{}, phrase.Errorf("%s: %w", suggest.Clip(titlePrefix+code), err)
	}
	return titleKey(tag), nil
}

func titleKey(tag string) Key {
	set := func(s *Settings, text string) error {
		text = strings.TrimSpace(text)
		s.Look.Titles = withEntry(s.Look.Titles, tag, text, text != "")
		return nil
	}
	return Key{Name: titlePrefix + tag, Help: "The exhibit's name in one language.", field: field{Kind: Text, set: set}}
}
