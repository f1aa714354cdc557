package captions

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/language"

	"puzzlekiosk/internal/suggest"
)

// The header is among so many rows from the top.
const headerWithin = 30

// column is what a header cell means. The zero column is one to ignore.
type column struct{ field, language string }

var (
	fields       = []string{"file", "title", "credit", "description", "crop", "order", "hidden"}
	translatable = fields[1:4]
	// What collections databases call them.
	synonyms = map[string]string{"file_name": "file", "filename": "file", "credit_line": "credit", "creditline": "credit"}

	fileColumn, hiddenColumn = column{field: "file"}, column{field: "hidden"}
)

// header is the row that names the columns.
type header struct {
	row
	columns []column
}

// findHeader returns the row that names the most columns, under any separator, and
// a scanner of the rows below it. Titles and Excel's sep=; line are thus passed over.
func findHeader(text string) (best header, below scanner, err error) {
	most := 0
	for _, separator := range []string{",", ";", "\t", "|"} {
		s, count := scanner{rest: text, separator: separator}, 0
		for r := range s.rows() {
			h, score := header{row: r}, 0
			for _, cell := range r.cells {
				c, _ := parseColumn(columnName(cell))
				if h.columns = append(h.columns, c); c.field != "" {
					score++
				}
			}
			if slices.Contains(h.columns, fileColumn) {
				score += maxColumns
			}
			if score > most {
				best, below, most = h, s, score
			}
			if count++; count == headerWithin {
				break
			}
		}
	}
	switch {
	case most == 0:
		err = fmt.Errorf("no header was found; the first row must name the columns, such as %s", strings.Join(fields[:4], ","))
	case most < maxColumns:
		err = errors.New(`the header has no column "file" for the pictures' file names`)
	}
	return best, below, err
}

// check drops repeated columns, and names them and those that seem misspelt.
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

// misspelt returns the missing column that name is a slip for. It is stricter than
// suggest.Nearest, to which a database's "owner" and "time" are near "order" and "title".
func (h *header) misspelt(name string) string {
	word, _, _ := strings.Cut(name, "_")
	field, near := suggest.Nearest(word, fields)
	if !near || strings.Trim(word, field) != "" && levenshtein.ComputeDistance(word, field) > 1 {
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
	tag, err := languageTag(code)
	if tag == "" {
		return column{}, err
	}
	return column{field, tag}, nil
}

// languageTag returns the canonical form of a language code, or "" for another
// kind of word, as in title_type. The error is for a country's code, as in title_jp.
func languageTag(code string) (string, error) {
	tag, err := language.Parse(code)
	if err != nil {
		if region, err := language.ParseRegion(code); err == nil && len(code) == 2 && region.IsCountry() {
			spoken, _ := language.Make("und-" + code).Base()
			return "", fmt.Errorf("%q is a country's code, not a language's; did you mean %q?", code, spoken)
		}
		return "", nil
	}
	base, _, _ := tag.Raw()
	script, _ := tag.Script()
	// Nearly any three letters are some language, "alt" and "old" too, so those must have a locale.
	_, hasLocale := language.CompactIndex(language.Make(base.String()))
	switch name := base.String(); {
	case name == "und", len(name) > 2 && !hasLocale:
		return "", nil
	case name == "zh" && script.String() == "Hant":
		return "zh-hant", nil
	case name == "zh":
		return name, nil
	}
	return strings.ToLower(tag.String()), nil
}
