package captions

import (
	"iter"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A collection system's export has no file column, but another may name the pictures: an object
// number, a path or a URL. That is the sheet's key column. It serves each row that has no file cell.

const (
	noKey = -1
	// maxKey is the longest cell that can name a picture, in bytes.
	maxKey = 1000
)

// findKey returns the ignored column whose values name the most pictures. If none names any, it goes by the headings.
func (s *sheet) findKey(rows iter.Seq[row]) int {
	named := make([]map[*picture]bool, len(s.columns))
	for r := range rows {
		for i, cell := range r.cells[:min(len(r.cells), len(s.columns))] {
			if s.columns[i] != (column{}) {
				continue
			}
			for _, p := range s.index.findByKey(strings.TrimSpace(cell)) {
				if named[i] == nil {
					named[i] = map[*picture]bool{}
				}
				named[i][p] = true
			}
		}
	}
	best, bestScore := noKey, 0
	for i, heading := range s.cells {
		score := 2 * len(named[i])
		if slices.Contains(likelyKeys(), foldHeading(heading)) {
			score++
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// findByKey returns the pictures that an object number, a path or a URL may mean.
func (x *index) findByKey(value string) []*picture {
	if value == "" || len(value) > maxKey {
		return nil
	}
	if x.byKey == nil {
		x.indexKeys()
	}
	for _, name := range namesIn(value) {
		key := keyOf(name)
		for _, f := range []form{withoutExtension, withoutEither, withoutSuffix} {
			if found := x.byKey[spelling{f, key}]; found != nil {
				return found
			}
		}
	}
	return nil
}

func (x *index) indexKeys() {
	x.byKey = map[spelling][]*picture{}
	for i, name := range x.names {
		name = trimExtension(name)
		for _, s := range []spelling{
			{withoutExtension, keyOf(name)}, {withoutEither, keyOf(path.Base(name))}, {withoutSuffix, keyOf(trimVersionSuffixes(path.Base(name)))},
		} {
			if s.text != "" {
				x.byKey[s] = append(x.byKey[s], x.all[i])
			}
		}
	}
}

// namesIn lists what a value may call a picture, fullest first.
func namesIn(value string) []string {
	if isURL(value) {
		u, err := url.Parse(value)
		if err != nil {
			return nil
		}
		segments := strings.Split(u.Path, "/")
		last := len(segments) - 1
		names := []string{trimExtension(segments[last])}
		// An IIIF address ends in ID/region/size/rotation/default.jpg.
		if last >= 4 && isIIIFName(names[0]) {
			return []string{trimExtension(path.Base(segments[last-4]))}
		}
		return names
	}
	name := trimExtension(value)
	names := []string{name}
	if name == value {
		return names // it is a number such as P.1/2001, and not a path
	}
	for i, r := range name {
		if r == '/' || r == '\\' {
			names = append(names, name[i+1:])
		}
	}
	return names
}

func isURL(value string) bool {
	scheme, _, found := strings.Cut(value, "://")
	return found && slices.Contains([]string{"http", "https", "file"}, strings.ToLower(scheme))
}

// keyOf makes 1975.1.23, 1975_1_23 and 1975/1/23 the same, as a file's name cannot have every mark.
func keyOf(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(name)), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	return strings.Join(words, "-")
}
