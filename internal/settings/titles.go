package settings

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"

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

// OwnLanguage is that of the title, captions and recordings that name none.
func (s Settings) OwnLanguage() string { return cmp.Or(s.CaptionsLanguage, s.Languages[0]) }

// Translations are the other languages on offer.
func (s Settings) Translations() []string {
	return slices.DeleteFunc(slices.Clone(s.Languages), func(tag string) bool { return tag == s.OwnLanguage() })
}

// CaptionLanguages are those that a missing caption is looked for in, in order.
func (s Settings) CaptionLanguages() []string {
	return slices.Insert(s.Translations(), 0, s.OwnLanguage())
}

// LongestTitle is the most that the invitation is sure to show whole, in letters. A wide one, as in Japanese, counts as two.
const LongestTitle = 60

// IsTooLong reports whether a title is past LongestTitle.
func IsTooLong(title string) bool {
	letters := 0
	for _, r := range title {
		letters++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			letters++
		}
	}
	return letters > LongestTitle
}
