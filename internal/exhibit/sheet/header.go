package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/language"

	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/internal/words/visitor"
)

// headerWithin is how many rows are searched for the header.
const headerWithin = 30

// column is what a header cell means. The zero column is one to ignore.
type column struct{ field, language string }

// heading returns the kiosk's own name for it.
func (c column) heading() string { return strings.TrimSuffix(c.field+"_"+c.language, "_") }

var (
	fileColumn   = column{field: fileField}
	linkColumn   = column{field: linkField}
	hiddenColumn = column{field: hiddenField}
)

// header is the row that names the columns.
type header struct {
	line
	columns      []column
	alternatives []alternative
}

// alternative is a second column for a title or an artist, used in rows where the first is empty.
// An object often has a name but no title. A second description is more likely an internal one.
type alternative struct {
	at     int
	column column
}

// ignore passes over a column that a better one has displaced.
func (h *header) ignore(at int) {
	c := h.columns[at]
	h.columns[at] = column{}
	if c.field == titleField || c.field == artistField {
		h.alternatives = append(h.alternatives, alternative{at, c})
	}
}

// findHeader returns the row that names the most columns, under any separator, and
// a scanner of the rows below it. Titles are thus passed over.
func findHeader(text string) (best header, below scanner) {
	for _, separator := range []string{",", ";", "\t", "|"} {
		s := newScanner(text, separator)
		var rows []line
		var after []scanner
		for r := range s.rows() {
			rows = append(rows, r)
			after = append(after, s)
			if len(rows) == headerWithin {
				break
			}
		}
		if h, at := bestHeader(rows); h.score().compare(best.score()) > 0 {
			best, below = h, after[at]
		}
	}
	return best, below
}

// bestHeader returns the first of the top rows that names the most columns, and its index.
func bestHeader(rows []line) (best header, at int) {
	for i, r := range rows[:min(len(rows), headerWithin)] {
		h := asHeader(r)
		if h.score().compare(best.score()) > 0 {
			best, at = h, i
		}
	}
	return best, at
}

func (h *header) has(c column) bool { return slices.Contains(h.columns, c) }

func asHeader(r line) header {
	h := header{line: r}
	for _, cell := range r.cells {
		h.columns = append(h.columns, columnOf(cell))
	}
	return h
}

// headerScore is how much a row looks like a header.
type headerScore struct {
	hasFile bool
	known   int // columns
}

func (h *header) score() headerScore {
	score := headerScore{hasFile: h.has(fileColumn)}
	for _, c := range h.columns {
		if c.field != "" {
			score.known++
		}
	}
	return score
}

func (s headerScore) isHeader() bool { return s.known > 0 }

// compare lets the file column outweigh all the others.
func (s headerScore) compare(other headerScore) int {
	return cmp.Or(compareBools(s.hasFile, other.hasFile), cmp.Compare(s.known, other.known))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// check gives each field its best column, and ignores the others. It reports headings that are misspelt or repeated.
func (h *header) check() (errs []error) {
	type choice struct{ at, rank int }
	chosen := map[column]choice{}
	for i, cell := range h.cells {
		name := columnName(cell)
		c, rank, err := parseColumn(name)
		earlier, taken := chosen[c]
		switch {
		case err != nil:
			errs = append(errs, phrase.Errorf("the column %q is ignored: %w", suggest.Clip(name), err))
		case c.field == "":
			if meant := h.misspelt(name); meant == hiddenField { // showing a withdrawn picture is the worse mistake
				h.columns[i] = hiddenColumn
				errs = append(errs, phrase.Errorf("the column %q is taken for %q; mend its name", suggest.Clip(name), meant))
			} else if meant != "" {
				errs = append(errs, phrase.Errorf("the column %q is ignored; did you mean %q?", suggest.Clip(name), meant))
			}
		case !taken:
			chosen[c] = choice{i, rank}
		case rank < earlier.rank:
			h.ignore(earlier.at)
			chosen[c] = choice{i, rank}
		case rank == 0 && slices.Contains(usualFields, c.field):
			h.columns[i] = column{}
			errs = append(errs, phrase.Errorf("the column %q repeats an earlier one, and is ignored", name))
		default:
			h.ignore(i)
		}
	}
	return errs
}

// describe says which columns are used and which are not, or is empty if each has the kiosk's own name for it.
func (h *header) describe(key int) phrase.Phrase {
	const mostListed = 60
	var used, unused []any
	isPlain := true
	for i, cell := range h.cells {
		heading, c := suggest.Clip(plain.OneLine(clean(cell))), h.columns[i]
		switch {
		case i == key:
			used = append(used, phrase.New("%s (to find the pictures)", heading))
			isPlain = false
		case heading == "":
		case slices.ContainsFunc(h.alternatives, func(alt alternative) bool { return alt.at == i }):
			used = append(used, phrase.New("%s (where %s is empty)", heading, columnOf(cell).heading()))
			isPlain = false
		case c.field == "":
			unused = append(unused, heading)
		case columnName(cell) == columnName(c.heading()):
			used = append(used, heading)
			isPlain = isPlain && !slices.Contains(partFields, c.field)
		default:
			used = append(used, phrase.New("%s (as %s)", heading, c.heading()))
			isPlain = false
		}
	}
	if len(unused) == 0 && isPlain {
		return phrase.Phrase{}
	}
	if len(unused) == 0 {
		return phrase.New("Columns used: %v.", phrase.List(used, mostListed))
	}
	return phrase.New("Columns used: %v. Not used: %v.", phrase.List(used, mostListed), phrase.List(unused, mostListed))
}

// misspelt returns the missing column that name is probably a typing mistake for, or "". It is stricter
// than suggest.Nearest, which would take a database's "owner" and "time" for "order" and "title".
func (h *header) misspelt(name string) string {
	word, _, _ := strings.Cut(name, "_")
	field, near := suggest.Nearest(word, usualFields)
	sameLetters := len(word) == len(field) && strings.Trim(word, field) == "" && strings.Trim(field, word) == ""
	oneEditAway := levenshtein.ComputeDistance(word, field) <= 1
	if !near || !sameLetters && !oneEditAway {
		return ""
	}
	meant := field + name[len(word):]
	if c := columnOf(meant); c.field == "" || h.has(c) {
		return ""
	}
	return meant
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
