package sheet

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Options is what is known of a folder besides its sheets and its pictures.
type Options struct {
	// CodePage gives that of a sheet, should it not be Unicode.
	CodePage  func(*Sheet) files.CodePage
	Workbooks workbook.Cache
	// Imported has the pictures that came with the sheets: the name that each has now, by the name
	// that it had then. A row means another picture only if it fits none of these.
	Imported map[string]string
	// Removed are pictures that staff have taken away, so a row for one is no mistake.
	Removed []string
	// Preferred are pictures that a row means if it fits others too.
	Preferred   []string
	KeepWaiting bool
}

// Set is the sheets in and below a folder, as their bytes were at one moment.
type Set struct {
	dir   string
	found map[string]foundSheets // by folder
	files map[string]loadedFile
}

type loadedFile struct {
	data []byte
	sum  exhibit.Sum
	err  error
}

// Load reads the sheets among some files of a folder, which are slash-separated paths below it.
func Load(dir string, names []string) Set {
	byFolder := map[string][]string{}
	for _, name := range names {
		byFolder[path.Dir(name)] = append(byFolder[path.Dir(name)], path.Base(name))
	}
	set := Set{dir: dir, found: map[string]foundSheets{}, files: map[string]loadedFile{}}
	for folder, names := range byFolder {
		found := findSheets(folder, names)
		set.found[folder] = found
		for _, name := range found.toRead() {
			var file loadedFile
			file.data, file.err = files.Read(filepath.Join(dir, name), maxBytes)
			file.sum, _ = exhibit.SumOf(bytes.NewReader(file.data))
			set.files[name] = file
		}
	}
	return set
}

// Sums returns those of the files that were loaded.
func (set Set) Sums() (sums []exhibit.Sum) {
	for _, name := range slices.Sorted(maps.Keys(set.files)) {
		sums = append(sums, set.files[name].sum)
	}
	return sums
}

// picture is one that rows are being matched to.
type picture struct {
	name string
	// cameAs is its name among the sheets, if it was imported with them.
	cameAs string
	// labelledBy is the reader of the row that gives its captions, if any, and rowNumber that row's.
	labelledBy *reader
	rowNumber  int
	hidden     bool
	details    []exhibit.Detail
	detailsRow *Row
}

// labelling is a Set while it is matched to pictures.
type labelling struct {
	Set
	Options
	labels *Labels
	// These are by each folder above them.
	came, others, removed map[string][]*picture
}

// Label matches the rows to pictures, whose names are slash-separated paths below the folder.
func (set Set) Label(pictures []string, o Options) *Labels {
	l := newLabelling(set, pictures, o)
	folders := l.innermostFirst()
	for _, folder := range folders {
		l.readFolder(set.found[folder])
	}
	for _, folder := range folders {
		for _, file := range set.found[folder].passedOver {
			l.checkPassedOver(file, set.found[folder].captions)
		}
	}
	for _, p := range slices.Concat(l.came["."], l.others["."]) {
		if p.detailsRow != nil {
			p.detailsRow.Values = exhibit.Values{detailsField: exhibit.EncodeDetails(p.details)}
		}
	}
	return l.labels
}

func newLabelling(set Set, pictures []string, o Options) *labelling {
	l := &labelling{
		Set: set, Options: o, came: map[string][]*picture{}, others: map[string][]*picture{}, removed: map[string][]*picture{},
		labels: &Labels{Rows: map[string][]*Row{}, Waiting: map[string]Record{}, shortNames: map[string]bool{}},
	}
	add := func(to map[string][]*picture, p *picture) {
		for folder := p.knownAs(); folder != path.Dir(folder); {
			folder = path.Dir(folder)
			to[folder] = append(to[folder], p)
		}
	}
	hasCome := map[string]bool{}
	for _, cameAs := range slices.Sorted(maps.Keys(o.Imported)) {
		hasCome[o.Imported[cameAs]] = true
		add(l.came, &picture{name: o.Imported[cameAs], cameAs: cameAs})
	}
	for _, name := range pictures {
		if !hasCome[name] {
			add(l.others, &picture{name: name})
		}
	}
	for _, name := range o.Removed {
		add(l.removed, &picture{name: name})
	}
	return l
}

func (p *picture) knownAs() string { return cmp.Or(p.cameAs, p.name) }

// innermostFirst lists the folders that have sheets and pictures, so that the sheet nearest to a picture is the first to label it.
func (l *labelling) innermostFirst() []string {
	var folders []string
	for folder := range l.found {
		if folder != "." && len(l.came[folder])+len(l.others[folder]) > 0 {
			folders = append(folders, folder)
		}
	}
	slices.SortFunc(folders, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return append(folders, ".")
}

func (l *labelling) readFolder(found foundSheets) {
	labels := l.labels
	labels.Problems = append(labels.Problems, found.problems...)
	for _, file := range found.passedOver {
		labels.Notes = append(labels.Notes, phrase.New("%s is not read, because %s is.", file, found.captions))
	}
	if found.captions != "" {
		r := l.newReader(found.captions)
		r.read(r.readCaptions)
		labels.Incomplete = labels.Incomplete || r.misread || r.Unreadable || r.unmatched > 0 && r.matched == 0
	} else if len(found.problems) > 0 { // the captions are in a form that cannot be read
		labels.Incomplete = true
	}
	labels.Problems = append(labels.Problems, found.detailProblems...)
	if found.details != "" {
		r := l.newReader(found.details)
		r.read(r.readDetails)
	}
}

func (l *labelling) newReader(file string) *reader {
	folder := path.Dir(file)
	folderName := filepath.Base(filepath.Join(l.dir, folder))
	r := &reader{
		Sheet: &Sheet{File: file, Sum: l.files[file].sum, Plain: true}, all: l, key: noKey,
		index: newIndex(folderName, folder, l.others[folder]), removed: newIndex(folderName, folder, l.removed[folder]),
	}
	if len(l.came[folder]) > 0 {
		others := r.index
		r.index = newIndex(folderName, folder, l.came[folder])
		r.index.next = others
	}
	return r
}

// checkPassedOver reports a workbook that is not read, if it would hide a picture that the sheets do not.
func (l *labelling) checkPassedOver(file, instead string) {
	var shown []string
	for _, p := range slices.Concat(l.came[path.Dir(file)], l.others[path.Dir(file)]) {
		if !p.hidden {
			shown = append(shown, p.knownAs())
		}
	}
	trial := newLabelling(l.Set, shown, Options{CodePage: l.CodePage, Workbooks: l.Workbooks})
	r := trial.newReader(file)
	r.read(r.readCaptions)
	l.labels.PassedOver = append(l.labels.PassedOver, r.Sheet)
	for _, p := range trial.others["."] {
		if p.hidden {
			err := phrase.Errorf("it hides %s, but %s is read instead; keep only one of them", p.name, instead)
			l.labels.Problems = append(l.labels.Problems, Problem{File: file, Err: err})
			return
		}
	}
}
