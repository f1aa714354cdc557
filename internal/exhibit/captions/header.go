package captions

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/language"

	"puzzlekiosk/internal/lang"
	"puzzlekiosk/internal/suggest"
)

// headerWithin is how many rows are searched for the header.
const headerWithin = 30

// column is what a header cell means. The zero column is one to ignore.
type column struct{ field, language string }

var (
	fields       = []string{"file", "title", "credit", "description", "crop", "order", "hidden"}
	translatable = fields[1:4]
	// What collections databases call them.
	synonyms = map[string]string{"file_name": "file", "filename": "file", "credit_line": "credit", "creditline": "credit"}

	fileColumn   = column{field: "file"}
	hiddenColumn = column{field: "hidden"}
)

// header is the row that names the columns.
type header struct {
	row
	columns []column
}

// findHeader returns the row that names the most columns, under any separator, and
// a scanner of the rows below it. Titles and Excel's sep=; line are thus passed over.
func findHeader(text string) (best header, below scanner, err error) {
	bestScore := 0
	for _, separator := range []string{",", ";", "\t", "|"} {
		s := scanner{rest: text, separator: separator}
		count := 0
		for r := range s.rows() {
			h := asHeader(r)
			if score := h.score(); score > bestScore {
				best = h
				below = s
				bestScore = score
			}
			count++
			if count == headerWithin {
				break
			}
		}
	}
	switch {
	case bestScore == 0:
		err = fmt.Errorf("no header was found; the first row must name the columns, such as %s", strings.Join(fields[:4], ","))
	case !slices.Contains(best.columns, fileColumn):
		err = errors.New(`the header has no column "file" for the pictures' file names`)
	}
	return best, below, err
}

func asHeader(r row) header {
	h := header{row: r}
	for _, cell := range r.cells {
		c, _ := parseColumn(columnName(cell))
		h.columns = append(h.columns, c)
	}
	return h
}

// score counts the known columns. The file column outweighs all the others.
func (h *header) score() (score int) {
	for _, c := range h.columns {
		if c.field != "" {
			score++
		}
	}
	if slices.Contains(h.columns, fileColumn) {
		score += maxColumns
	}
	return score
}

// check reports misspelt and repeated columns, and makes the repeats ignored.
func (h *header) check() (errs []error) {
	for i, cell := range h.cells {
		name := columnName(cell)
		c, err := parseColumn(name)
		switch {
		case err != nil:
			errs = append(errs, fmt.Errorf("the column %q is ignored: %w", suggest.Clip(name), err))
		case c.field == "":
			if meant := h.misspelt(name); meant != "" {
				errs = append(errs, fmt.Errorf("the column %q is ignored; did you mean %q?", suggest.Clip(name), meant))
			}
		case slices.Index(h.columns, c) < i:
			errs = append(errs, fmt.Errorf("the column %q repeats an earlier one, and is ignored", name))
			h.columns[i] = column{}
		}
	}
	return errs
}

// misspelt returns the missing column that name is probably a typing mistake for, or "". It is stricter
// than suggest.Nearest, which would take a database's "owner" and "time" for "order" and "title".
func (h *header) misspelt(name string) string {
	word, _, _ := strings.Cut(name, "_")
	field, near := suggest.Nearest(word, fields)
	sameLetters := strings.Trim(word, field) == ""
	oneEditAway := levenshtein.ComputeDistance(word, field) <= 1
	if !near || !sameLetters && !oneEditAway {
		return ""
	}
	meant := field + name[len(word):]
	if c, _ := parseColumn(meant); c.field == "" || slices.Contains(h.columns, c) {
		return ""
	}
	return meant
}

var wordBreaks = regexp.MustCompile(`[\s_.:*()\[\]#-]+`)

// columnName makes "Title (JA)" and "title-ja" into "title_ja".
func columnName(cell string) string {
	return strings.Trim(wordBreaks.ReplaceAllString(strings.ToLower(clean(suggest.Clip(cell))), "_"), "_")
}

func parseColumn(name string) (column, error) {
	if field, ok := synonyms[name]; ok {
		name = field
	}
	if slices.Contains(fields, name) {
		return column{field: name}, nil
	}
	field, code, _ := strings.Cut(name, "_")
	if !slices.Contains(translatable, field) {
		return column{}, nil
	}
	tag, err := columnLanguage(code)
	if tag == "" {
		return column{}, err
	}
	return column{field, tag}, nil
}

// columnLanguage returns the language that a column's name ends in, or "" for another
// kind of word, as in title_type. The error is for a country's code, as in title_jp.
func columnLanguage(code string) (string, error) {
	tag, err := lang.CanonicalTag(code)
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
		return fmt.Errorf("%q is a country's code, not a language's; did you mean %q?", code, spoken)
	}
	return nil
}
