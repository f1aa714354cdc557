package sheet

import (
	"math"
	"slices"
	"strings"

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
	case isAmong(hiddenWords, text):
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
