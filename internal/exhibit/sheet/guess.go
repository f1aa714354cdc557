package sheet

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// guess is what one column may be for. Of several for one field, that of the lowest rank is used.
type guess struct {
	column
	rank int
}

// lastRank is below that of any heading.
const lastRank = 100

// settle gives each field its best column, unless staff have chosen one, and ignores the others. It reports headings that are misspelt or repeated.
func (h *header) settle(rows []line, chosen choosing) []error {
	guesses, errs := h.guessAll(rows, chosen)
	best := map[column]int{}
	for i, g := range guesses {
		if at, isTaken := best[g.column]; !isTaken || g.rank < guesses[at].rank {
			best[g.column] = i
		}
	}
	for i, g := range guesses {
		h.columns[i] = column{}
		switch first := best[g.column]; {
		case i == first || g.hides():
			h.columns[i] = g.column
		case columnName(h.cells[i]) == columnName(h.cells[first]) && slices.Contains(usualFields, g.field):
			errs = append(errs, phrase.Errorf("the column %q repeats an earlier one, and is ignored", columnName(h.cells[i])))
		case g.field == titleField || g.field == artistField || g.field == descriptionField && h.isFromExifTool():
			h.alternatives = append(h.alternatives, alternative{i, g.column})
		}
	}
	slices.SortStableFunc(h.alternatives, func(a, b alternative) int { return guesses[a.at].rank - guesses[b.at].rank })
	return append(errs, h.settleBlanks(rows)...)
}

func (h *header) guessAll(rows []line, chosen choosing) (guesses []guess, errs []error) {
	for i, heading := range h.cells {
		g, err := h.guess(heading, valuesAt(rows, i))
		if chosen.overrules(g.column, heading) {
			g = guess{}
		}
		if err != nil && len(chosen.places) == 0 {
			errs = append(errs, err)
		}
		guesses = append(guesses, g)
	}
	for _, role := range slices.Sorted(maps.Keys(chosen.places)) {
		if at := chosen.places[role]; at != noColumn {
			guesses[at] = guess{column: role.column()}
		}
	}
	return guesses, errs
}

// settleBlanks has it that where some rows are marked public, the rest are not.
func (h *header) settleBlanks(rows []line) (errs []error) {
	h.blankHides = map[int]bool{}
	for i, c := range h.columns {
		if c != publicColumn {
			continue
		}
		values := valuesAt(rows, i)
		h.blankHides[i] = values.some(saysPublic)
		if h.blankHides[i] && len(values) < countRows(rows) && values.some(saysNo) {
			errs = append(errs, phrase.Errorf("the column %q has empty cells beside yes and no, and those hide their pictures too", columnName(h.cells[i])))
		}
	}
	return errs
}

// guess goes by a column's heading, and where that may mislead, by its neighbours and its values.
func (h *header) guess(heading string, values columnValues) (guess, error) {
	name := columnName(heading)
	c, rank, err := parseColumn(name)
	switch g, folded := (guess{c, rank}), foldHeading(name); {
	case err != nil:
		return guess{}, phrase.Errorf("the column %q is ignored: %w", suggest.Clip(name), err)
	case c.field == "":
		if g = h.guessUnknown(folded, values); g.field == "" {
			return h.guessMisspelt(name)
		}
		return g, nil
	case h.misleads(g, folded, values):
		return guess{}, nil
	case folded == "attribution" && (h.count(artistField) > 1 || values.most(isDoubtAlone)):
		return guess{column: column{field: attributionField}}, nil
	case c.field == descriptionField && len(values) == 0:
		return guess{c, lastRank}, nil
	default:
		return g, nil
	}
}

// misleads reports whether a heading that is known means something else here.
func (h *header) misleads(g guess, folded string, values columnValues) bool {
	switch {
	case g.column == publicColumn || g.column == hiddenColumn && g.rank > 0: // "Published" may be a year, and "Show" an exhibition
		return len(values) > 0 && !values.most(isYesOrNo) && !values.some(isYesOrNoWord)
	case g.field == dateField && hasAny(folded, []string{"created", "creationdate"}): // it may be the record's
		return values.most(timestamp.MatchString) || values.most(wholeDate.MatchString) && h.mentions("modified", "updated", "createdby")
	case g.field == firstDateField || g.field == lastDateField:
		return h.has(column{field: dateField})
	case g.field == orderField:
		return h.mentions("family") && h.mentions("genus", "kingdom", "phylum", "species", "scientificname")
	case folded == "prefix" || folded == "qualifier": // it may be a number's or a date's
		return !values.some(isDoubt)
	}
	return false
}

// guessUnknown is for a heading that means nothing by itself.
func (h *header) guessUnknown(folded string, values columnValues) guess {
	switch {
	case folded == "label" && h.hasField(titleField):
		return guess{column{field: descriptionField}, lastRank - 1}
	case folded == "label", folded == "name" && (!h.hasField(titleField) || h.mentions("primarycreatormaker")):
		return guess{column: column{field: titleField}}
	case folded == "fullname" && !h.hasField(artistField) && h.mentions("artist", "maker", "partytype"):
		return guess{column: column{field: artistField}}
	case hasAny(folded, statusWords) && values.some(isHiddenWord) && values.most(isYesOrNo):
		return guess{column: publicColumn}
	case !hasAny(folded, noteWords) && values.most(isCopyrightLine):
		return guess{column{field: copyrightField}, 1}
	}
	return guess{}
}

// columnValues are a column's cells that are not empty.
type columnValues []string

func (v columnValues) some(fits func(string) bool) bool { return slices.ContainsFunc(v, fits) }

func (v columnValues) most(fits func(string) bool) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(v), fits)) < len(v)
}

var (
	wholeDate = regexp.MustCompile(`^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})`)
	timestamp = regexp.MustCompile(wholeDate.String() + `[T ]\d\d?:\d\d`)
)

func isCopyrightLine(text string) bool {
	return strings.HasPrefix(strings.TrimPrefix(text, "Copyright "), "©") || strings.HasPrefix(strings.ToLower(text), "(c) ")
}

func valuesAt(rows []line, at int) (values columnValues) {
	for _, l := range rows {
		if text := cellAt(l.cells, at); text != "" {
			values = append(values, text)
		}
	}
	return values
}

// mentions reports whether any heading has one of some words, which are folded.
func (h *header) mentions(words ...string) bool {
	return slices.ContainsFunc(h.cells, func(heading string) bool { return hasAny(foldHeading(suggest.Clip(heading)), words) })
}

// hasField is true in any language.
func (h *header) hasField(field string) bool { return h.count(field) > 0 }

// count goes by the headings alone.
func (h *header) count(field string) (columns int) {
	for _, heading := range h.cells {
		if columnOf(heading).field == field {
			columns++
		}
	}
	return columns
}

func countRows(rows []line) int {
	return len(slices.DeleteFunc(slices.Clone(rows), func(l line) bool { return allBlank(l.cells) }))
}

// isFromExifTool is true of a sheet of the pictures' own metadata, in which each standard has its own column for one caption.
func (h *header) isFromExifTool() bool { return clean(h.cells[0]) == "SourceFile" }

func (h *header) guessMisspelt(name string) (guess, error) {
	switch meant := h.misspelt(name); meant {
	case "":
		return guess{}, nil
	case hiddenField: // showing a withdrawn picture is the worse mistake
		return guess{column: hiddenColumn}, phrase.Errorf("the column %q is taken for %q; mend its name", suggest.Clip(name), meant)
	default:
		return guess{}, phrase.Errorf("the column %q is ignored; did you mean %q?", suggest.Clip(name), meant)
	}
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
