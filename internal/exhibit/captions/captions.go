// Package captions reads and writes captions.csv, in the forms that spreadsheets and
// editors save. A picture with no title there gets one from its file's name.
package captions

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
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

// Problem is something wrong in a sheet. A cell or a row is left out, or the whole sheet if Line is 0.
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

// picture is a Label while the sheets are being read. Its title is empty unless a sheet gives one.
type picture struct {
	Label
	order   float64
	sortKey string
	// row is the one that labels it, if any.
	row *entry
}

// label returns a deep copy, with the title that visitors see.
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
// A sheet that is not Unicode is read in codePage, and gets a note, which is advice and not a problem.
func Read(dir string, names []string, codePage files.CodePage) (labels []Label, problems []Problem, notes []string) {
	ed := newEditor(dir, names)
	problems, notes = ed.read(codePage)
	labels = make([]Label, len(names))
	for i, p := range ed.ordered() {
		labels[i] = p.label()
	}
	return labels, problems, notes
}

// Editor changes the sheets of a pictures folder. Open one, make one change, and Save.
type Editor struct {
	dir       string
	pictures  map[string]*picture
	below     map[string][]*picture // by folder
	sheets    map[string]*sheet     // by folder
	keepCells bool                  // false for Read, to save memory
}

// Open reads the sheets as Read does, in order to change them.
func Open(dir string, names []string, codePage files.CodePage) *Editor {
	ed := newEditor(dir, names)
	ed.keepCells = true
	ed.read(codePage)
	return ed
}

func newEditor(dir string, names []string) *Editor {
	ed := &Editor{dir: dir, pictures: map[string]*picture{}, below: map[string][]*picture{".": nil}, sheets: map[string]*sheet{}}
	for _, name := range names {
		p := &picture{Label: Label{Name: name, Captions: map[string]exhibit.Caption{}}, order: unordered, sortKey: naturalKey(name)}
		ed.pictures[name] = p
		for folder := name; folder != path.Dir(folder); {
			folder = path.Dir(folder)
			ed.below[folder] = append(ed.below[folder], p)
		}
	}
	return ed
}

func (ed *Editor) read(codePage files.CodePage) (problems []Problem, notes []string) {
	for _, folder := range innermostFirst(ed.below) {
		file, notRead := findSheet(ed.dir, folder)
		problems = append(problems, notRead...)
		if file == "" {
			continue
		}
		s := ed.addSheet(file)
		problems = append(problems, s.read(filepath.Join(ed.dir, file), codePage)...)
		if s.note != "" {
			notes = append(notes, s.note)
		}
	}
	return problems, notes
}

func (ed *Editor) addSheet(file string) *sheet {
	folder := path.Dir(file)
	folderName := filepath.Base(filepath.Join(ed.dir, folder))
	s := &sheet{file: file, separator: ",", keepCells: ed.keepCells, index: newIndex(folderName, folder, ed.below[folder])}
	ed.sheets[folder] = s
	return s
}

func (ed *Editor) ordered() []*picture {
	return slices.SortedFunc(maps.Values(ed.pictures), func(a, b *picture) int {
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
