package sheet

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/plain"
)

// keyMatch is a picture that a key may mean. The lower the distance, the more closely it is named.
type keyMatch struct {
	*picture
	distance int
}

var keyForms = []form{withoutExtension, withoutEither, withoutSuffix}

// findByKey returns the pictures that an object number, a path, a URL or a list of files may mean, closest first.
func (x *index) findByKey(value string) (matches []keyMatch) {
	if value == "" || len(value) > maxKey {
		return nil
	}
	if x.byKey == nil {
		x.indexKeys()
	}
	items := []string{value}
	if isList(value) {
		items = listSeparator.Split(value, -1)
	}
	for _, item := range items {
		for _, m := range x.findItem(item) {
			if !slices.ContainsFunc(matches, func(other keyMatch) bool { return other.picture == m.picture }) {
				matches = append(matches, m)
			}
		}
	}
	if matches == nil && x.next != nil {
		return x.next.findByKey(value)
	}
	return matches
}

// picturesByKey is findByKey without the distances.
func (x *index) picturesByKey(value string) (found []*picture) {
	for _, m := range x.findByKey(value) {
		found = append(found, m.picture)
	}
	return found
}

// findItem goes by the fullest name that finds anything.
func (x *index) findItem(item string) (matches []keyMatch) {
	for i, name := range namesIn(item) {
		key := plain.Key(name)
		for j, f := range keyForms {
			for _, p := range x.byKey[spelling{f, key}] {
				matches = append(matches, keyMatch{p, i*len(keyForms) + j})
			}
		}
		if len(matches) > 0 {
			break
		}
	}
	return matches
}

// viewNumber tells apart the pictures of one object, as in 1975.1.23_002 and 1975.1.23 (2).
var viewNumber = regexp.MustCompile(`^([^_]*\.[^_]*)_\d{1,3}$|^(.*)(?: \(\d+\)|_0\d\d?)$`)

func (x *index) indexKeys() {
	x.byKey = map[spelling][]*picture{}
	for i, name := range x.names {
		name = metadata.TrimExtension(name)
		object := viewNumber.ReplaceAllString(metadata.TrimVersionSuffixes(path.Base(name)), "$1$2")
		for _, s := range []spelling{
			{withoutExtension, plain.Key(name)}, {withoutEither, plain.Key(path.Base(name))}, {withoutSuffix, plain.Key(object)},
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
		names := []string{metadata.TrimExtension(segments[last])}
		// An IIIF address ends in ID/region/size/rotation/default.jpg.
		if last >= 4 && metadata.IsIIIFName(names[0]) {
			return []string{metadata.TrimExtension(path.Base(segments[last-4]))}
		}
		return names
	}
	name := metadata.TrimExtension(value)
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

var listSeparator = regexp.MustCompile(`\s*[|;,\n]\s*`)

// isList reports whether a cell has several files or URLs.
func isList(value string) bool {
	if !strings.ContainsAny(value, "|;,\n") {
		return false
	}
	return !slices.ContainsFunc(listSeparator.Split(value, -1), func(item string) bool { return !isURL(item) && metadata.TrimExtension(item) == item })
}
