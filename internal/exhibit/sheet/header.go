package sheet

import (
	"cmp"
	"slices"
	"strings"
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
	publicColumn = column{field: publicField}
)

// header is the row that names the columns.
type header struct {
	line
	columns      []column
	alternatives []alternative
	// blankHides is by the columns that say which pictures are public.
	blankHides map[int]bool
}

// alternative is a second column for a title or an artist, used in rows where the first is empty.
// An object often has a name but no title. A second description is more likely an internal one.
type alternative struct {
	at     int
	column column
}

func (h *header) has(c column) bool { return slices.Contains(h.columns, c) }

func asHeader(r line) header {
	h := header{line: r}
	for _, cell := range r.cells {
		h.columns = append(h.columns, columnOf(cell))
	}
	return h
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

// hides is true of a column that can hide a picture.
func (c column) hides() bool { return c == hiddenColumn || c == publicColumn }

// known counts the headings that mean something.
func (h *header) known() (count int) {
	for _, c := range h.columns {
		if c.field != "" {
			count++
		}
	}
	return count
}

// isBetter lets a file column outweigh all the others. Of two rows with no heading that is known, the one with more cells is better.
func (h *header) isBetter(other *header) bool {
	if h.known()+other.known() == 0 {
		return countFilled(h.cells) > countFilled(other.cells)
	}
	return cmp.Or(compareBools(h.has(fileColumn), other.has(fileColumn)), h.known()-other.known()) > 0
}

// bestHeader returns the first of the top rows that looks most like one. Titles are thus passed over.
func bestHeader(rows []line) (best header) {
	for _, r := range rows {
		if h := asHeader(r); h.isBetter(&best) {
			best = h
		}
	}
	return best
}

// isOfDetails reports whether its table has details, rather than captions.
func (h *header) isOfDetails() bool {
	var fields []string
	for _, heading := range h.cells {
		fields = append(fields, detailColumnOf(heading).field)
	}
	hasSpot := slices.Contains(fields, xField) && slices.Contains(fields, yField)
	return hasSpot && h.has(fileColumn) && !slices.ContainsFunc(h.columns, func(c column) bool { return c.hides() || c.isCreditPart() })
}

func countFilled(cells []string) (count int) {
	for _, cell := range cells {
		if clean(cell) != "" {
			count++
		}
	}
	return count
}
