package sheet

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Options is what is known of a folder besides its sheets and its pictures.
type Options struct {
	// CodePage gives that of a sheet, should it not be Unicode.
	CodePage func(*Sheet) files.CodePage
	Cache    Cache
	Choices  Choices
	// Exhibit is the one whose downloaded rows go into Labels.Returned, or "".
	Exhibit string
	// Expected are pictures that are on their way, so that a long sheet need not be read again for each.
	Expected []string
	// Imported has the pictures that came with the sheets: the name that each has now, by the name
	// that it had then. A row means another picture only if it fits none of these.
	Imported map[string]string
	// Removed are pictures that staff have taken away, so a row for one is no mistake.
	Removed []string
	// Preferred are pictures that a row means if it fits others too.
	Preferred   []string
	KeepWaiting bool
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
	// hasBadDetail is set if a row of its details has a mistake.
	hasBadDetail bool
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
			l.checkPassedOver(file, set.found[folder].captions[0])
		}
	}
	for _, p := range slices.Concat(l.came["."], l.others["."]) {
		l.giveDetails(p)
	}
	return l.labels
}

func newLabelling(set Set, pictures []string, o Options) *labelling {
	l := &labelling{
		Set: set, Options: o, came: map[string][]*picture{}, others: map[string][]*picture{}, removed: map[string][]*picture{},
		labels: &Labels{Rows: map[string][]*Row{}, Waiting: map[string]Record{}, Returned: map[string]*Returned{}, shortNames: map[string]bool{}},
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
		labels.Notes = append(labels.Notes, phrase.New("%s is not read, because %s is.", file, found.captions[0]))
	}
	for _, file := range found.captions {
		r := l.newReader(file)
		r.read()
		labels.Incomplete = labels.Incomplete || r.misread || r.Unreadable || r.Unmatched > 0 && r.Matched == 0
	}
	if len(found.captions) == 0 && len(found.problems) > 0 { // the captions are in a form that cannot be read
		labels.Incomplete = true
	}
	labels.Problems = append(labels.Problems, found.detailProblems...)
	if found.details != "" {
		l.newReader(found.details).read()
	}
}

func (l *labelling) newReader(file string) *reader {
	folder := path.Dir(file)
	folderName := filepath.Base(filepath.Join(l.dir, folder))
	r := &reader{
		Sheet: &Sheet{File: file, Sum: l.files[file].sum, Plain: true}, all: l,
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
	trial := newLabelling(l.Set, shown, Options{CodePage: l.CodePage, Cache: l.Cache, Choices: l.Choices})
	r := trial.newReader(file)
	r.read()
	l.labels.PassedOver = append(l.labels.PassedOver, r.Sheet)
	for _, p := range trial.others["."] {
		if p.hidden {
			err := phrase.Errorf("it hides %s, but %s is read instead; keep only one of them", p.name, instead)
			l.labels.Problems = append(l.labels.Problems, Problem{File: file, Err: err})
			return
		}
	}
}
