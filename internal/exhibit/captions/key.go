package captions

import (
	"iter"
	"slices"
	"strings"
)

// A collection system's export has no file column, but another may name the pictures: an object
// number, a path or a URL. That is the sheet's key column. One of its rows may label several pictures.

const (
	noKey = -1
	// maxKey is the longest cell that can name pictures, in bytes.
	maxKey = 4000
)

// needsKey reports whether the file column leaves out rows that another might serve.
func (s *sheet) needsKey(rows iter.Seq[row]) bool {
	if !s.has(fileColumn) {
		return true
	}
	if !s.has(column{}) && !s.has(linkColumn) {
		return false // there is no other column to try
	}
	found, missed := 0, 0
	for r := range rows {
		switch name := s.cell(r.cells, fileColumn); {
		case name == "" && !allBlank(r.cells):
			return true
		case len(s.index.find(name)) > 0:
			found++
		default:
			missed++
		}
	}
	return missed > found // it may be a column of the donors' files
}

// mayBeKey is true of an ignored column, and of "link", which an export may use for its pictures' addresses.
func (s *sheet) mayBeKey(i int) bool { return s.columns[i] == column{} || s.columns[i] == linkColumn }

// findKey returns the ignored column whose values name the most pictures. A likely heading counts for
// much, as a year or a count can be a file's name by chance. If none names any, that alone decides.
func (s *sheet) findKey(rows iter.Seq[row]) int {
	named := make([]map[*picture]int, len(s.columns)) // how often
	for r := range rows {
		for i, cell := range r.cells[:min(len(r.cells), len(s.columns))] {
			if !s.mayBeKey(i) {
				continue
			}
			for _, p := range s.index.picturesByKey(strings.TrimSpace(cell)) {
				if named[i] == nil {
					named[i] = map[*picture]int{}
				}
				named[i][p]++
			}
		}
	}
	best, bestScore := noKey, 0
	for i, heading := range s.cells {
		score := 0
		for _, times := range named[i] {
			score += 4 / times // a column such as "Parent" names one picture in many rows
		}
		if isLikelyKey(heading) {
			score = 4*score + 1
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// claim is a row's bid for a picture.
type claim struct {
	keyMatch
	entry *entry
}

// matchByKey returns a row's claims, unless it names its picture by a file cell.
func (s *sheet) matchByKey(e *entry) (claims []claim) {
	if !e.byKey && !isList(e.given) {
		return nil
	}
	exact := s.index.find(e.given)
	if !e.byKey && len(exact) > 0 {
		return nil
	}
	for _, p := range exact {
		claims = append(claims, claim{keyMatch{p, -1}, e})
	}
	for _, m := range s.index.findByKey(e.given) {
		if !slices.Contains(exact, m.picture) {
			claims = append(claims, claim{m, e})
		}
	}
	return claims
}

// applyClaims gives each picture that has no row yet to the row that names it most closely.
func (s *sheet) applyClaims(claims []claim) {
	slices.SortStableFunc(claims, func(a, b claim) int { return a.distance - b.distance })
	won := map[*picture]int{} // at what distance
	labelled := map[*entry]row{}
	for _, c := range claims {
		p, e := c.picture, c.entry
		distance, byClaim := won[p]
		if p.row != nil && p.row.sheet == s && (!byClaim || distance < c.distance) {
			continue
		}
		if asRead, ok := labelled[e]; ok {
			e = s.copyRow(e, asRead, p)
		}
		asRead := e.row
		asRead.cells = slices.Clone(e.cells)
		s.apply(e, []*picture{p})
		if p.row == e {
			won[p] = c.distance
			labelled[e] = asRead
		}
	}
}

// copyRow gives a further picture of one object a row of its own, so that staff can edit each apart.
func (s *sheet) copyRow(first *entry, asRead row, p *picture) *entry {
	e := &entry{row: asRead, sheet: s, given: first.given, byKey: true}
	e.cells = slices.Clone(asRead.cells)
	if s.edits == nil { // so that it stays this picture's if the sheet is rewritten
		e.store(Cell{Column: fileField, Text: escapeFormula(s.nameOf(p))})
	}
	s.entries = append(s.entries, e)
	return e
}
