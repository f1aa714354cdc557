package sheet

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/internal/words/visitor"
)

// languageNames may stand for a code, as in "Title (French)".
var languageNames = map[string]string{
	"english": "en", "anglais": "en", "englisch": "en", "ingles": "en", "英語": "en", "英文": "en",
	"french": "fr", "francais": "fr", "german": "de", "deutsch": "de", "spanish": "es", "espanol": "es",
	"japanese": "ja", "日本語": "ja", "chinese": "zh", "中文": "zh", "arabic": "ar",
}

// meaning is a field, and how far down its list a heading is.
type meaning struct {
	field string
	rank  int
}

var meanings = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for _, field := range slices.Concat(usualFields, translatable, []string{publicField, fingerprintField}) {
		all[foldHeading(field)] = meaning{field, 0}
	}
	for field, groups := range headings {
		for rank, group := range groups {
			for heading := range strings.SplitSeq(group, ", ") {
				all[foldHeading(heading)] = meaning{field, rank}
			}
		}
	}
	return all
})

// foldHeading keeps only the letters and digits, without accents.
func foldHeading(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(heading))
}

// columnName makes "Title (JA)" and "title-ja" into "title_ja".
func columnName(cell string) string {
	isBreak := func(r rune) bool { return strings.ContainsRune(" \n_.:*()[]#（）-", r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(clean(suggest.Clip(cell))), isBreak), "_")
}

// longestHeading is in words. Each cell of a sheet's top rows is tried as a heading, and some are paragraphs.
const longestHeading = 5

// parseColumn returns what a columnName means, and its rank among the headings for that.
func parseColumn(name string) (c column, rank int, err error) {
	for _, schema := range schemas {
		name = strings.TrimPrefix(name, schema)
	}
	if m, ok := meanings()[foldHeading(name)]; ok {
		return column{field: m.field}, m.rank, nil
	}
	bare := slices.DeleteFunc(strings.Split(strings.TrimRight(name, "?"), "_"), func(word string) bool { return slices.Contains(fillers, word) })
	if m := meanings()[foldHeading(strings.Join(bare, ""))]; m.field == hiddenField || m.field == publicField {
		return column{field: m.field}, m.rank, nil
	}
	words := 0
	for i, r := range name {
		if r != '_' {
			continue
		}
		words++
		if words > longestHeading {
			break
		}
		m := meanings()[foldHeading(name[:i])]
		if !slices.Contains(translatable, m.field) {
			continue
		}
		tag, err := columnLanguage(name[i+1:])
		if tag != "" && mayBeTranslated(m.field, tag) {
			return column{m.field, tag}, m.rank, nil
		}
		if err != nil && slices.Contains(captionFields, name[:i]) {
			return column{}, 0, err
		}
	}
	return column{}, 0, nil
}

// mayBeTranslated keeps a database's "Artist ID" and "Date to" from being read as Indonesian and Tongan.
func mayBeTranslated(field, tag string) bool {
	fromDatabases := slices.Contains(partFields, field) || field == linkField || field == altField
	return !fromDatabases || !slices.Contains([]string{"id", "no", "to", "as", "is", "or", "lo", "hi", "bin", "end"}, tag)
}

// maxHeading, in bytes, is far more than any that means something.
const maxHeading = 120

// columnOf returns what a heading means.
func columnOf(heading string) column {
	if slices.Contains(usualFields, heading) {
		return column{field: heading}
	}
	if len(heading) > maxHeading { // as is each row that is tried for a header under the wrong separator
		return column{}
	}
	c, _, _ := parseColumn(columnName(heading))
	return c
}

// columnLanguage returns the language that a column's name ends in, or "" for another
// kind of word, as in title_type. The error is for a country's code, as in title_jp.
func columnLanguage(code string) (string, error) {
	code = cmp.Or(languageNames[foldHeading(code)], code)
	tag, err := visitor.CanonicalTag(code)
	if err != nil {
		return "", checkNotCountry(code)
	}
	base, _, _ := language.Make(tag).Raw()
	name := base.String()
	// Nearly any three letters are some language's code, even "alt" and "old", so those must have a locale.
	_, hasLocale := language.CompactIndex(language.Make(name))
	if name == "und" || len(name) > 2 && !hasLocale {
		return "", nil
	}
	return tag, nil
}

func checkNotCountry(code string) error {
	region, err := language.ParseRegion(code)
	if err == nil && len(code) == 2 && region.IsCountry() {
		spoken, _ := language.Make("und-" + code).Base()
		return phrase.Errorf("%q is a country's code, not a language's; did you mean %q?", code, spoken)
	}
	return nil
}

// LanguageKey returns the language of a Field, for a language's code.
func LanguageKey(code string) (string, error) {
	key := columnOf(column{titleField, code}.heading()).language
	if key == "" && code != "" {
		return "", phrase.Errorf("%q is not a language's code", suggest.Clip(code))
	}
	return key, nil
}
