package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"puzzlekiosk/internal/exhibit/metadata"
)

// A collection system's export has no file column, but others may name the pictures: an object
// number, a path or a URL. Those are the sheet's key columns. One of its rows may label several pictures.

// maxKey is the longest cell that can name pictures, in bytes.
const maxKey = 4000

// needsKey reports whether the file column leaves out rows that another might serve.
func (r *reader) needsKey(rows []line) bool {
	if !r.has(fileColumn) {
		return true
	}
	found, missed := 0, 0
	for _, l := range rows {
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

// candidate is a column that might be a key.
type candidate struct {
	at    int
	score int
	// isSure is set if it names pictures, and can hardly be doing so by chance.
	isSure bool
}

// findKeys returns the columns that name pictures, best first. Where one is needed and none names any, a likely heading alone decides.
func (r *reader) findKeys(rows []line) (keys []int) {
	needsOne := r.needsKey(rows)
	var candidates []candidate
	for at, c := range r.columns {
		// An export may use "link" for its pictures' addresses.
		if c == (column{}) && (needsOne || isLikelyKey(r.cells[at])) || c == linkColumn && needsOne {
			candidates = append(candidates, r.tryKey(at, rows))
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.score - a.score })
	for i, c := range candidates {
		if i == 0 && needsOne && c.score > 0 || c.isSure && r.columns[c.at] != linkColumn {
			keys = append(keys, c.at)
		}
	}
	return keys
}

// tryKey lets a likely heading count for much, as a year or a count can be a file's name by chance.
func (r *reader) tryKey(at int, rows []line) candidate {
	isLikely, namesFiles := isLikelyKey(r.cells[at]), true
	named := map[*picture]int{} // how often
	for _, l := range rows {
		cell := cellAt(l.cells, at)
		for _, m := range r.index.findByKey(cell) {
			if isLikely || m.form != byFolder {
				named[m.picture]++
				namesFiles = namesFiles && metadata.TrimExtension(cell) != cell
			}
		}
	}
	c := candidate{at: at}
	for _, times := range named {
		c.score += 4 / times // a column such as "Parent" names one picture in many rows
	}
	c.isSure = len(named) > 0 && (isLikely && 2*c.score >= 4*len(named) || namesFiles && !r.has(fileColumn))
	if isLikely {
		c.score = 4*c.score + 1
	}
	return c
}

// claim is a row's bid for a picture.
type claim struct {
	keyMatch
	entry entry
	// key is the place of its column among the keys.
	key int
	// isExtra is set if the row has named a picture of its own.
	isExtra bool
}

// objectNumber tells 1975.1.23 in a file column from a picture's name, which would not be meant for its namesakes.
var objectNumber = regexp.MustCompile(`(?:\d[_/-]|\.)\d+[a-z]?$`)

// claimsOf returns a row's claims on the pictures that it does not simply name.
func (r *reader) claimsOf(e entry, namesOne bool) (claims []claim) {
	add := func(key int, given string) {
		keyed := entry{e.line, given, true}
		for _, p := range r.index.find(given) {
			claims = append(claims, claim{keyMatch{picture: p}, keyed, key, namesOne})
		}
		for _, m := range r.index.findByKey(given) {
			claims = append(claims, claim{m, keyed, key, namesOne})
		}
	}
	file := r.cell(e.cells, fileColumn)
	isBare := metadata.TrimExtension(file) == file && strings.ContainsFunc(file, unicode.IsDigit)
	if isURL(file) || objectNumber.MatchString(file) || !namesOne && (isList(file) || isBare) {
		add(0, file)
	}
	for key, at := range r.keys {
		add(key, cellAt(e.cells, at))
	}
	return claims
}

// applyClaims gives each picture that has no row yet to the row that names it most closely.
func (r *reader) applyClaims(claims []claim) {
	compare := func(a, b claim) int { return cmp.Or(cmp.Compare(a.form, b.form), a.distance-b.distance, a.key-b.key) }
	slices.SortStableFunc(claims, compare)
	winners := map[*picture]claim{}
	firstUse := map[int]*Row{} // by the row's number
	for _, c := range claims {
		winner, byClaim := winners[c.picture]
		isSettled := c.labelledBy == r && (!byClaim || c.rowNumber == c.entry.number || compare(winner, c) < 0)
		if isSettled || c.isExtra && r.isReturned(c.entry) {
			continue
		}
		if c.labelledBy != nil && (c.isExtra || c.key > 0 || c.form > byVersion) { // several rows may well share one
			r.hideIfAsked(c.entry, c.picture)
			continue
		}
		row := r.apply(c.entry, []*picture{c.picture})
		if row == nil {
			continue
		}
		winners[c.picture] = c
		first := firstUse[c.entry.number]
		if first != nil || c.isExtra {
			row.Key = ""
		}
		if first != nil {
			first.Key = ""
		}
		firstUse[c.entry.number] = row
	}
}
