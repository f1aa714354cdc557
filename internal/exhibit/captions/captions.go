// Package captions reads and writes what a curator says about the pictures: captions.csv,
// as spreadsheets and editors really save it, and failing that the files' names.
package captions

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
)

// FileName is the name of the sheet that labels the folder it is in.
const FileName = "captions.csv"

// The limits of one sheet.
const (
	maxBytes    = 8 << 20
	maxRows     = 20_000
	maxColumns  = 1000
	maxCell     = 2000 // characters
	maxProblems = 100
)

// Label is what the exhibit says about one picture file.
type Label struct {
	// Name is the picture's path, exactly as given to Read.
	Name string
	// Captions are by lower-case language tag, such as "ja" or "pt-br", with "" for
	// the curator's own columns. A translation has only the cells that were filled in.
	Captions map[string]exhibit.Caption
	Crop     exhibit.Crop
	Hidden   bool
}

// Problem is something wrong in a sheet. It costs a cell, a row, or if Line is 0, the sheet.
type Problem struct { //nolint:errname // collected in lists for a curator, never returned as a failure
	// File is the sheet's slash-separated path below the pictures folder.
	File string
	Line int
	Err  error
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %v", p.File, p.Err)
	}
	return fmt.Sprintf("%s, line %d: %v", p.File, p.Line, p.Err)
}

func (p Problem) Unwrap() error { return p.Err }

// picture is a Label in the making. Its title is empty unless a sheet gives one.
type picture struct {
	Label
	order   float64
	sortKey string
	// row is the one that labels it, if any.
	row *entry
}

// label returns a copy that shares nothing, with the title that visitors see.
func (p *picture) label() Label {
	l := p.Label
	l.Captions = maps.Clone(l.Captions)
	own := l.Captions[""]
	if own.Title == "" {
		own.Title = titleFromName(p.Name)
	}
	l.Captions[""] = own
	return l
}

// Read labels the pictures in dir, whose names are slash-separated paths below it.
// Whatever is wrong, it returns one Label for each name, in the order of the exhibit.
func Read(dir string, names []string) ([]Label, []Problem) {
	b := newBook(dir, names)
	problems := b.read(false)
	labels := make([]Label, len(names))
	for i, p := range b.ordered() {
		labels[i] = p.label()
	}
	return labels, problems
}

// Book is all the sheets of a pictures folder. It serves for one change, and then Save.
type Book struct {
	dir      string
	pictures map[string]*picture
	below    map[string][]*picture // by folder
	sheets   map[string]*sheet     // by folder
}

// Open reads the sheets as Read does, in order to change them.
func Open(dir string, names []string) *Book {
	b := newBook(dir, names)
	b.read(true)
	return b
}

func newBook(dir string, names []string) *Book {
	b := &Book{dir: dir, pictures: map[string]*picture{}, below: map[string][]*picture{".": nil}, sheets: map[string]*sheet{}}
	for _, name := range names {
		p := &picture{Label: Label{Name: name, Captions: map[string]exhibit.Caption{}}, order: unordered, sortKey: naturalKey(name)}
		b.pictures[name] = p
		for folder := name; folder != path.Dir(folder); {
			folder = path.Dir(folder)
			b.below[folder] = append(b.below[folder], p)
		}
	}
	return b
}

func (b *Book) read(keepCells bool) (problems []Problem) {
	for _, folder := range innermostFirst(b.below) {
		file, passedOver := findSheet(b.dir, folder)
		problems = append(problems, passedOver...)
		if file != "" {
			s := b.addSheet(file)
			s.keepCells = keepCells
			problems = append(problems, s.read(filepath.Join(b.dir, file))...)
		}
	}
	return problems
}

func (b *Book) addSheet(file string) *sheet {
	folder := path.Dir(file)
	s := &sheet{file: file, separator: ",", index: newIndex(filepath.Base(filepath.Join(b.dir, folder)), folder, b.below[folder])}
	b.sheets[folder] = s
	return s
}

func (b *Book) ordered() []*picture {
	return slices.SortedFunc(maps.Values(b.pictures), func(a, b *picture) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.sortKey, b.sortKey), cmp.Compare(a.Name, b.Name))
	})
}

// innermostFirst lists folders so that the sheet nearest to a picture is the first to label it.
func innermostFirst(below map[string][]*picture) []string {
	var folders []string
	for folder := range below {
		if folder != "." {
			folders = append(folders, folder)
		}
	}
	slices.SortFunc(folders, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return append(folders, ".")
}
