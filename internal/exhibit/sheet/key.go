package sheet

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
func (r *reader) needsKey(rows iter.Seq[line]) bool {
	if !r.has(fileColumn) {
		return true
	}
	if !r.has(column{}) && !r.has(linkColumn) {
		return false // there is no other column to try
	}
	found, missed := 0, 0
	for l := range rows {
		switch name := r.cell(l.cells, fileColumn); {
		case name == "" && !allBlank(l.cells):
			return true
		case len(r.index.find(name)) > 0:
			found++
		default:
			missed++
		}
	}
	return missed > found // it may be a column of the donors' files
}

// mayBeKey is true of an ignored column, and of "link", which an export may use for its pictures' addresses.
func (r *reader) mayBeKey(i int) bool { return r.columns[i] == column{} || r.columns[i] == linkColumn }

// findKey returns the ignored column whose values name the most pictures. A likely heading counts for
// much, as a year or a count can be a file's name by chance. If none names any, that alone decides.
func (r *reader) findKey(rows iter.Seq[line]) int {
	named := make([]map[*picture]int, len(r.columns)) // how often
	for l := range rows {
		for i, cell := range l.cells[:min(len(l.cells), len(r.columns))] {
			if !r.mayBeKey(i) {
				continue
			}
			for _, p := range r.index.picturesByKey(strings.TrimSpace(cell)) {
				if named[i] == nil {
					named[i] = map[*picture]int{}
				}
				named[i][p]++
			}
		}
	}
	best, bestScore := noKey, 0
	for i, heading := range r.cells {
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
	entry entry
}

// matchByKey returns a row's claims, unless it names its picture by a file cell.
func (r *reader) matchByKey(e entry) (claims []claim) {
	if !e.byKey && !isList(e.given) {
		return nil
	}
	exact := r.index.find(e.given)
	if !e.byKey && len(exact) > 0 {
		return nil
	}
	for _, p := range exact {
		claims = append(claims, claim{keyMatch{p, -1}, e})
	}
	for _, m := range r.index.findByKey(e.given) {
		if !slices.Contains(exact, m.picture) {
			claims = append(claims, claim{m, e})
		}
	}
	return claims
}

// applyClaims gives each picture that has no row yet to the row that names it most closely.
func (r *reader) applyClaims(claims []claim) {
	slices.SortStableFunc(claims, func(a, b claim) int { return a.distance - b.distance })
	won := map[*picture]int{}  // at what distance
	firstUse := map[int]*Row{} // by the row's number
	for _, c := range claims {
		distance, byClaim := won[c.picture]
		if c.labelledBy == r && (!byClaim || distance < c.distance) {
			continue
		}
		row := r.apply(c.entry, []*picture{c.picture})
		if row == nil {
			continue
		}
		won[c.picture] = c.distance
		if first := firstUse[c.entry.number]; first != nil {
			first.Key = ""
			row.Key = ""
		} else {
			firstUse[c.entry.number] = row
		}
	}
}
