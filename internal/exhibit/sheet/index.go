package sheet

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/files"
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
	byLooseName map[spelling][]*picture
	byKey       map[string][]keyMatch
	byStart     map[string][]*picture
	// longestWords has one of each of those keys, without leading zeros.
	longestWords map[string]bool

	suggestions int
	// next, if set, is tried for what this one does not find.
	next *index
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
)

func newIndex(folderName, folder string, pictures []*picture) *index {
	x := &index{folder: files.FoldName(folderName), all: pictures, names: make([]string, len(pictures)), byName: make(map[string][]*picture, len(pictures))}
	prefix := folder + "/"
	for i, p := range pictures {
		x.names[i] = strings.TrimPrefix(p.knownAs(), prefix)
		name := norm.NFC.String(x.names[i])
		x.byName[name] = append(x.byName[name], p)
	}
	return x
}

func (x *index) indexLooseNames() {
	x.byLooseName = make(map[spelling][]*picture, 4*len(x.names))
	for i, name := range x.names {
		key := files.FoldName(name)
		for _, s := range []spelling{
			{folded, key},
			{withoutExtension, files.Stem(key)},
			{withoutFolder, path.Base(key)},
			{withoutEither, files.Stem(path.Base(key))},
		} {
			x.byLooseName[s] = append(x.byLooseName[s], x.all[i])
		}
	}
}

func (x *index) find(name string) []*picture {
	found := x.findHere(name)
	if found == nil && x.next != nil {
		return x.next.find(name)
	}
	return found
}

func (x *index) findHere(name string) []*picture {
	if found := x.byName[name]; found != nil {
		return found
	}
	if name == "" || len(name) > exhibit.MaxCaption {
		return nil
	}
	key := path.Clean(files.FoldName(name))
	if found := x.lookup(key, withoutEither); found != nil {
		return found
	}
	if stem := filetype.TrimRaw(key); stem != key { // it means the picture that was made from that
		return x.findHere(stem)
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

// Finder returns a function that gives those of some pictures that a cell of a sheet in a folder would mean.
func Finder(folder string, names []string) func(given string) []string {
	var pictures []*picture
	for _, name := range names {
		if folder == "." || strings.HasPrefix(name, folder+"/") {
			pictures = append(pictures, &picture{name: name})
		}
	}
	x := newIndex("", folder, pictures)
	return func(given string) (found []string) {
		matches := x.find(norm.NFC.String(given))
		if len(matches) == 0 && (metadata.TrimExtension(given) == given || isURL(given)) {
			matches = x.picturesByKey(given)
		}
		for _, p := range matches {
			found = append(found, p.name)
		}
		return found
	}
}

func indexOfNames(folderName string, names []string) *index {
	var pictures []*picture
	for _, name := range names {
		pictures = append(pictures, &picture{name: name})
	}
	return newIndex(folderName, ".", pictures)
}

// allNames includes those of the next index.
func (x *index) allNames() []string {
	if x.next == nil {
		return x.names
	}
	return slices.Concat(x.names, x.next.names)
}
