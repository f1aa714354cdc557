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
func (h *header) settle(rows []line, chosen choosing) (errs []error) {
	guesses := make([]guess, len(h.cells))
	for i := range h.cells {
		var err error
		guesses[i], err = h.guess(i, rows)
		if chosen.overrules(guesses[i].column, h.cells[i]) {
			guesses[i] = guess{}
		}
		if guesses[i].field == descriptionField && len(valuesAt(rows, i)) == 0 {
			guesses[i].rank += lastRank
		}
		if err != nil && len(chosen.places) == 0 {
			errs = append(errs, err)
		}
	}
	for _, role := range slices.Sorted(maps.Keys(chosen.places)) {
		if at := chosen.places[role]; at != noColumn {
			guesses[at] = guess{column: role.column()}
		}
	}

	best := map[column]int{}
	for i, g := range guesses {
		if at, isTaken := best[g.column]; !isTaken || g.rank < guesses[at].rank {
			best[g.column] = i
		}
	}
	h.blankHides = map[int]bool{}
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
		if g.column == publicColumn { // where some are marked public, the rest are not
			values := valuesAt(rows, i)
			h.blankHides[i] = slices.ContainsFunc(values, saysPublic)
			if hasBlanks := len(values) < countRows(rows); h.blankHides[i] && hasBlanks && slices.ContainsFunc(values, saysNo) {
				errs = append(errs, phrase.Errorf("the column %q has empty cells beside yes and no, and those hide their pictures too", columnName(h.cells[i])))
			}
		}
	}
	slices.SortStableFunc(h.alternatives, func(a, b alternative) int { return guesses[a.at].rank - guesses[b.at].rank })
	return errs
}

// guess goes by a column's heading, and where that may mislead, by its neighbours and its values.
func (h *header) guess(at int, rows []line) (guess, error) {
	name := columnName(h.cells[at])
	c, rank, err := parseColumn(name)
	if err != nil {
		return guess{}, phrase.Errorf("the column %q is ignored: %w", suggest.Clip(name), err)
	}
	mostAre := func(fits func(string) bool) bool {
		values := valuesAt(rows, at)
		return 2*len(slices.DeleteFunc(slices.Clone(values), fits)) < len(values)
	}
	someIs := func(fits func(string) bool) bool { return slices.ContainsFunc(valuesAt(rows, at), fits) }
	g, folded := guess{c, rank}, foldHeading(name)
	switch {
	case c == publicColumn || c == hiddenColumn && rank > 0: // "Published" may be a year, and "Show" an exhibition
		if len(valuesAt(rows, at)) > 0 && !mostAre(isYesOrNo) && !someIs(isYesOrNoWord) {
			return guess{}, nil
		}
	case c.field == dateField && hasAny(folded, []string{"created", "creationdate"}): // it may be the record's
		if mostAre(timestamp.MatchString) || mostAre(wholeDate.MatchString) && h.mentions("modified", "updated", "createdby") {
			return guess{}, nil
		}
	case c.field == firstDateField || c.field == lastDateField:
		if h.has(column{field: dateField}) {
			return guess{}, nil
		}
	case c.field == orderField && h.mentions("family") && h.mentions("genus", "kingdom", "phylum", "species", "scientificname"):
		return guess{}, nil
	case folded == "attribution" && (h.count(artistField) > 1 || mostAre(isDoubtAlone)):
		return guess{column: column{field: attributionField}}, nil
	case folded == "prefix" || folded == "qualifier": // it may be a number's or a date's
		if !someIs(isDoubt) {
			return guess{}, nil
		}
	case folded == "label" && h.hasField(titleField):
		return guess{column{field: descriptionField}, lastRank - 1}, nil
	case (folded == "label" || folded == "name") && !h.hasField(titleField), folded == "name" && h.mentions("primarycreatormaker"):
		return guess{column: column{field: titleField}}, nil
	case folded == "fullname" && !h.hasField(artistField) && h.mentions("artist", "maker", "partytype"):
		return guess{column: column{field: artistField}}, nil
	case c.field == "" && hasAny(folded, statusWords) && someIs(isHiddenWord) && mostAre(isYesOrNo):
		return guess{column: publicColumn}, nil
	case c.field == "" && !hasAny(folded, noteWords) && mostAre(isCopyrightLine):
		return guess{column{field: copyrightField}, 1}, nil
	case c.field == "":
		return h.guessMisspelt(name)
	}
	return g, nil
}

var (
	wholeDate = regexp.MustCompile(`^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})`)
	timestamp = regexp.MustCompile(wholeDate.String() + `[T ]\d\d?:\d\d`)
)

func isCopyrightLine(text string) bool {
	return strings.HasPrefix(strings.TrimPrefix(text, "Copyright "), "©") || strings.HasPrefix(strings.ToLower(text), "(c) ")
}

// valuesAt returns a column's cells that are not empty.
func valuesAt(rows []line, at int) (values []string) {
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
