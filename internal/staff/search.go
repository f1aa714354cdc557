package staff

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit"
)

// Filter picks out the pictures that need one kind of work.
type Filter string

// The filters.
const (
	All          Filter = ""
	Hidden       Filter = "hidden"
	Refused      Filter = "refused"
	Untranslated Filter = "untranslated"
	Undescribed  Filter = "undescribed"
)

// Filters lists them, in the order that they are offered.
func Filters() []Filter { return []Filter{All, Hidden, Refused, Untranslated, Undescribed} }

// Query is a search of the exhibit. The zero Query finds every picture.
type Query struct {
	// Text has words that must all be in a picture's file name, titles or credits, whatever their case, accents and punctuation.
	Text   string
	Filter Filter
}

// Match is a picture and its place in the exhibit, from 1.
type Match struct {
	// Entry must not be changed.
	Entry *exhibit.Entry
	Place int
}

// Results is what a Query finds.
type Results struct {
	Matches []Match
	// Counts says how many the Query's text finds with each Filter.
	Counts map[Filter]int
}

// Search returns matches in the order of the exhibit.
func (e *Exhibit) Search(q Query) Results {
	results := Results{Matches: e.Find(Query{Text: q.Text}), Counts: map[Filter]int{}}
	translations := e.service.Settings().Translations()
	for _, filter := range Filters() {
		count := 0
		for _, m := range results.Matches {
			if filter.passes(m.Entry, translations) {
				count++
			}
		}
		results.Counts[filter] = count
	}
	results.Matches = slices.DeleteFunc(results.Matches, func(m Match) bool { return !q.Filter.passes(m.Entry, translations) })
	return results
}

// Find is Search without the Counts.
func (e *Exhibit) Find(q Query) []Match {
	words := strings.Fields(searchable(q.Text))
	translations := e.service.Settings().Translations()
	all := e.Pictures()
	matches := make([]Match, 0, len(all))
	for i := range all {
		if q.Filter.passes(&all[i], translations) && hasWords(&all[i], words) {
			matches = append(matches, Match{&all[i], i + 1})
		}
	}
	return matches
}

func hasWords(entry *exhibit.Entry, words []string) bool {
	if len(words) == 0 {
		return true
	}
	texts := []string{entry.Name}
	for _, caption := range entry.Captions {
		texts = append(texts, caption.Title, caption.Credit)
	}
	text := strings.ReplaceAll(searchable(strings.Join(texts, "\n")), " ", "")
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// searchable removes the differences that nobody types on a phone.
func searchable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.P) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(text)))
}

func (f Filter) passes(entry *exhibit.Entry, translations []string) bool {
	switch f {
	case Hidden:
		return entry.Hidden()
	case Refused:
		return entry.Err != nil
	case Undescribed:
		return entry.Err == nil && !entry.Hidden() && entry.Captions[""].Alt == ""
	case Untranslated:
		return entry.Err == nil && slices.ContainsFunc(translations, func(tag string) bool { return LacksTranslation(entry.Captions, tag) })
	}
	return true
}

// LacksTranslation reports whether a visitor would read the exhibit's own title or description in place of one in a language.
func LacksTranslation(captions exhibit.Captions, tag string) bool {
	own, exact, near := captions[""], captions[tag], captions[baseLanguage(tag)]
	lacksTitle := own.Title != "" && exact.Title == "" && near.Title == ""
	lacksDescription := own.Description != "" && exact.Description == "" && near.Description == ""
	return lacksTitle || lacksDescription
}
