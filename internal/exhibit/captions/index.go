package captions

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// maxSuggestions limits the time spent on a sheet, since each suggestion compares against every name.
const maxSuggestions = 20

// index finds the pictures that a sheet's file cell may mean.
type index struct {
	folder string // the folded name of the sheet's own folder
	names  []string
	all    []*picture // in the order of names
	byName map[string][]*picture
	// These are made when they are first needed.
	byLooseName, byKey map[spelling][]*picture

	suggestions int
}

// spelling is one way to write a picture's name.
type spelling struct {
	form form
	text string
}

// form is how much of a name is written. The fullest form that matches is used.
type form uint8

const (
	folded form = iota
	withoutExtension
	withoutFolder
	withoutEither
	withoutSuffix // such as _web
)

func newIndex(folderName, folder string, pictures []*picture) *index {
	x := &index{folder: foldName(folderName), all: pictures, names: make([]string, len(pictures)), byName: make(map[string][]*picture, len(pictures))}
	prefix := folder + "/"
	for i, p := range pictures {
		x.names[i] = strings.TrimPrefix(p.Name, prefix)
		name := norm.NFC.String(x.names[i])
		x.byName[name] = append(x.byName[name], p)
	}
	return x
}

func (x *index) indexLooseNames() {
	x.byLooseName = make(map[spelling][]*picture, 4*len(x.names))
	for i, name := range x.names {
		key := foldName(name)
		for _, s := range []spelling{
			{folded, key},
			{withoutExtension, stem(key)},
			{withoutFolder, path.Base(key)},
			{withoutEither, stem(path.Base(key))},
		} {
			x.byLooseName[s] = append(x.byLooseName[s], x.all[i])
		}
	}
}

func (x *index) find(name string) []*picture {
	if found := x.byName[name]; found != nil {
		return found
	}
	if name == "" || len(name) > maxCell {
		return nil
	}
	key := path.Clean(foldName(name))
	if found := x.lookup(key, withoutEither); found != nil {
		return found
	}
	// For a full path on the curator's computer, try it without more and more of its folders.
	top, _, _ := strings.Cut(key, "/")
	if top == "" || top == x.folder || strings.HasSuffix(top, ":") {
		for key != "" {
			_, key, _ = strings.Cut(key, "/")
			if found := x.lookup(key, withoutExtension); found != nil {
				return found
			}
		}
	}
	return nil
}

func (x *index) lookup(key string, loosest form) []*picture {
	if x.byLooseName == nil {
		x.indexLooseNames()
	}
	for f := folded; f <= loosest; f++ {
		if found := x.byLooseName[spelling{f, key}]; found != nil {
			return found
		}
	}
	return nil
}

// missing is the error for a name that finds nothing.
func (x *index) missing(name string) error {
	x.suggestions++
	if x.suggestions <= maxSuggestions {
		if nearest, ok := suggest.Nearest(name, x.names); ok {
			return phrase.Errorf("there is no picture %q; did you mean %q?", suggest.Clip(name), nearest)
		}
	}
	return phrase.Errorf("there is no picture %q", suggest.Clip(name))
}

// What a spreadsheet's autocorrection, or Windows, makes of the marks in a name.
var plainMarks = strings.NewReplacer(`\`, "/", "’", "'", "‘", "'", "–", "-")

// foldName removes the differences between names that a person does not see as differences.
func foldName(name string) string {
	if isPrintableASCII(name) { // the same, and many times quicker
		return oneLine(strings.ToLower(strings.ReplaceAll(name, `\`, "/")))
	}
	name = cases.Fold().String(norm.NFKC.String(plainMarks.Replace(name)))
	return strings.Join(strings.Fields(name), " ")
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func stem(name string) string { return strings.TrimSpace(strings.TrimSuffix(name, path.Ext(name))) }

// Unmatched returns the names that rows give to no picture, and the pictures that have no row.
func (ed *Editor) Unmatched() (rows, pictures []string) {
	for _, folder := range slices.Sorted(maps.Keys(ed.sheets)) {
		for _, e := range ed.sheets[folder].entries {
			if e.absent || e.broken && e.given != "" {
				rows = append(rows, e.given)
			}
		}
	}
	for _, p := range ed.ordered() {
		if p.row == nil {
			pictures = append(pictures, p.Name)
		}
	}
	return rows, pictures
}
