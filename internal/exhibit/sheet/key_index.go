package sheet

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/plain"
)

// keyMatch is a picture that a key may mean. The lower its form, and then its distance, the more closely it is named.
type keyMatch struct {
	*picture
	form     keyForm
	distance int
}

// keyForm is what a key is to a picture's name.
type keyForm uint8

const (
	asWritten keyForm = iota
	byPath
	byName
	byVersion // without an ending such as _web
	byNumber  // without leading zeros
	byObject  // without an ending such as _side
	byFolder
)

// findByKey returns the pictures that an object number, a path, a URL or a list of files may mean, closest first.
func (x *index) findByKey(value string) (matches []keyMatch) {
	if x == nil || value == "" || len(value) > maxKey {
		return nil
	}
	if x.byKey == nil {
		x.indexKeys()
	}
	if !x.mayBeIn(value) {
		return x.next.findByKey(value)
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
	if matches == nil {
		return x.next.findByKey(value)
	}
	return matches
}

// mayBeIn is quick, and true of any value that names a picture. Nearly all of a collection's millions of cells name none.
func (x *index) mayBeIn(value string) bool {
	if strings.Contains(value, "%") || !norm.NFKC.IsNormalString(value) {
		return true
	}
	for word := range strings.FieldsFuncSeq(value, plain.EndsWord) {
		if x.longestWords[strings.TrimLeft(strings.ToLower(word), "0")] {
			return true
		}
	}
	return false
}

// findItem goes by the fullest name that finds anything.
func (x *index) findItem(item string) (matches []keyMatch) {
	for i, name := range namesIn(item) {
		key := plain.Key(name)
		matches = append(matches, x.byKey[key]...)
		if unpadded := withoutZeros(key); unpadded != key {
			for _, m := range x.byKey[unpadded] {
				matches = append(matches, keyMatch{m.picture, max(m.form, byNumber), m.distance})
			}
		}
		for j := range matches {
			matches[j].distance += i
		}
		if len(matches) > 0 {
			break
		}
	}
	slices.SortStableFunc(matches, func(a, b keyMatch) int { return cmp.Compare(a.form, b.form) })
	if len(matches) > 0 && matches[0].form < byNumber { // 1.05 is another object than 1.5
		matches = slices.DeleteFunc(matches, func(m keyMatch) bool { return m.form == byNumber })
	}
	return matches
}

func (x *index) indexKeys() {
	x.byKey = map[string][]keyMatch{}
	x.longestWords = map[string]bool{}
	for i, name := range x.names {
		var added []string
		add := func(name string, form keyForm, distance int) {
			key := plain.Key(name)
			longest := slices.MaxFunc(strings.Split(key, "-"), func(a, b string) int { return len(a) - len(b) })
			x.longestWords[strings.TrimLeft(longest, "0")] = true
			for _, spelt := range []string{key, withoutZeros(key)} {
				if spelt != "" && !slices.Contains(added, spelt) {
					added = append(added, spelt)
					x.byKey[spelt] = append(x.byKey[spelt], keyMatch{x.all[i], form, distance})
				}
				form = max(form, byNumber)
			}
		}
		name = metadata.TrimExtension(name)
		stem := metadata.TrimVersionSuffixes(path.Base(name))
		add(name, byPath, 0)
		add(path.Base(name), byName, 0)
		add(stem, byVersion, 0)
		for distance, object := range objectsOf(stem) {
			add(object, byObject, distance)
		}
		for distance, dir := 0, path.Dir(name); dir != "."; distance, dir = distance+1, path.Dir(dir) {
			if !byChance.MatchString(path.Base(dir)) {
				add(path.Base(dir), byFolder, distance)
			}
		}
	}
}

// withoutZeros takes a plain.Key. Excel drops a number's leading zeros.
func withoutZeros(key string) string {
	if !strings.HasPrefix(key, "0") && !strings.Contains(key, "-0") {
		return key
	}
	return leadingZeros.ReplaceAllString(key, "$1$2")
}

var (
	leadingZeros = regexp.MustCompile(`(^|-)0+(\d)`)
	// byChance matches the folders that are more likely a year's or a batch's than an object's.
	byChance = regexp.MustCompile(`^(?:0*\d\d?|(?:19|20)\d\d)$`)
	// viewNumber is as in 1975.1.23_2, 1975.1.23 (2), 123_002 and 1975.1.23b. The 2 of 1975.1.23.2 is another object's.
	viewNumber = regexp.MustCompile(`^([^_]*\.[^_]*)_\d{1,3}$|^([^-]*\.[^-]*)-\d\d?$|^(.*)(?: ?\(\d+\)|_0\d\d?)$|^(.*[._-]\d+)[a-zA-Z]$`)
	lastWord   = regexp.MustCompile(`^(.*?)[ _.(-]+(\pL[\pL\pM]*)[ _-]?\d{0,3}\)?$`)
	// distinctive matches an object's number that a picture's name can hardly start with by chance, as it can with 12 or 1975.
	distinctive = regexp.MustCompile(`\d[._-]\d|\pL[._-]?\d|\d{5}|^0\d\d`)
	viewWords   = strings.Fields("detail details side top bottom base left right reverse obverse inside interior open closed mark label frame framed view alt copy")
)

// objectsOf returns the numbers of the objects that a picture may be another view of, the longest first.
func objectsOf(stem string) (objects []string) {
	endsInViewWords := true
	for {
		word := lastWord.FindStringSubmatch(stem)
		switch {
		case viewNumber.MatchString(stem):
			stem = viewNumber.ReplaceAllString(stem, "$1$2$3$4")
		case word != nil:
			stem = word[1]
			endsInViewWords = endsInViewWords && isAmong(viewWords, word[2])
		default:
			return objects
		}
		if endsInViewWords || distinctive.MatchString(stem) {
			objects = append(objects, stem)
		}
	}
}

// picturesByKey is findByKey without the distances.
func (x *index) picturesByKey(value string) (found []*picture) {
	for _, m := range x.findByKey(value) {
		found = append(found, m.picture)
	}
	return found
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
	name := metadata.TrimExtension(filetype.TrimRaw(value))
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
	isFile := func(item string) bool { return isURL(item) || metadata.TrimExtension(item) != item }
	if !strings.ContainsAny(value, "|;,\n") || !isFile(value) {
		return false
	}
	return !slices.ContainsFunc(listSeparator.Split(value, -1), func(item string) bool { return !isFile(item) })
}

// startingWith returns the pictures whose names or folders are a key with any ending, but for a further number after a dot.
func (x *index) startingWith(value string) (found []*picture) {
	if x == nil || len(value) > maxKey {
		return nil
	}
	if x.byStart == nil {
		x.indexStarts()
	}
	for _, name := range namesIn(value) {
		found = append(found, x.byStart[withoutZeros(plain.Key(name))]...)
	}
	return append(found, x.next.startingWith(value)...)
}

func (x *index) indexStarts() {
	x.byStart = map[string][]*picture{}
	for i, name := range x.names {
		for part := range strings.SplitSeq(metadata.TrimExtension(name), "/") {
			for _, match := range numberEnd.FindAllStringIndex(part+"_", -1) {
				if start := part[:match[0]+1]; !tooCommon.MatchString(start) {
					key := withoutZeros(plain.Key(start))
					x.byStart[key] = append(x.byStart[key], x.all[i])
				}
			}
		}
	}
}

var (
	numberEnd = regexp.MustCompile(`\d(?:[^\d.]|\.\D)`)
	tooCommon = regexp.MustCompile(`^(?:\d\d?|(?:19|20)\d\d)$`)
)
