package sheet

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

func isAmong(words []string, text string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, text) })
}

// parseYes reports false for a text that is neither yes nor no.
func parseYes(text string) (isYes, ok bool) {
	if number, err := parseOrder(text); err == nil {
		return number != 0, number == 0 || math.Abs(number) == 1 // Access writes true as -1
	}
	isYes = isAmong(yes, text)
	return isYes, isYes || isAmong(no, text)
}

// parseHiding reads a cell that is not empty. An unknown word hides, because showing a withdrawn picture is the worse mistake.
func (c column) parseHiding(text string) (hidden bool, _ error) {
	isYes, ok := parseYes(text)
	switch {
	case ok:
		return isYes == (c == hiddenColumn), nil
	case isHiddenWord(text):
		return true, nil
	case isAmong(shownWords, text):
		return false, nil
	case text == workbook.Unsaved:
		return true, phrase.Errorf("%w; until then the picture is hidden", errUnsaved)
	}
	return true, phrase.Errorf("%q is not yes or no, so the picture is hidden", suggest.Clip(text))
}

func isYesOrNo(text string) bool {
	_, err := publicColumn.parseHiding(text)
	return err == nil || text == workbook.Unsaved
}

func saysPublic(text string) bool {
	hidden, _ := publicColumn.parseHiding(text)
	return !hidden
}

// asksToHide reports whether a row does, even if extra separators have moved its cells to the right.
func (h *header) asksToHide(l line) bool {
	extra := max(0, len(l.cells)-len(h.columns))
	for at, c := range h.columns {
		if !c.hides() {
			continue
		}
		if h.blankHides[at] && cellAt(l.cells, at+extra) == "" {
			return true
		}
		for i := range extra + 1 {
			text := cellAt(l.cells, at+i)
			if hidden, err := c.parseHiding(text); text != "" && hidden && (err == nil || extra == 0) {
				return true
			}
		}
	}
	return false
}

// hasWholeHidingCells is false if it has none, or the file may have been cut off before one's word.
func (h *header) hasWholeHidingCells(l line) bool {
	last := -1
	for at, c := range h.columns {
		if c.hides() {
			last = at
		}
	}
	mayBeCut := l.unfinished && len(l.cells) <= last+1 && cellAt(l.cells, last) == ""
	return last >= 0 && !mayBeCut
}

// isHiddenWord is true of "Private", and of "Not public".
func isHiddenWord(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	return isAmong(hiddenWords, text) || strings.EqualFold(first, "not") && isAmong(shownWords, rest)
}

// isYesOrNoWord is false of a number or a dash, which a column of anything may have.
func isYesOrNoWord(text string) bool {
	return isYesOrNo(text) && strings.ContainsFunc(text, unicode.IsLetter)
}

func saysNo(text string) bool { return isYesOrNo(text) && !saysPublic(text) }

// hideOtherViews hides those pictures with no row that a hiding row may also mean. It goes by less than a label needs.
func (r *reader) hideOtherViews(rows []line) {
	for _, l := range rows {
		if !r.asksToHide(l) {
			continue
		}
		e := r.newEntry(l)
		if r.isReturned(e) {
			continue
		}
		for at, c := range r.columns {
			var meant []*picture
			switch cell := cellAt(l.cells, at); {
			case c == fileColumn || slices.Contains(r.keys, at):
				meant = r.index.startingWith(cell)
			case c == column{} && metadata.TrimExtension(cell) != cell:
				meant = r.index.find(cell)
			}
			r.hideIfAsked(e, slices.DeleteFunc(slices.Clone(meant), func(p *picture) bool { return p.labelledBy != nil || p.hidden })...)
		}
	}
}
