// Package captions reads and edits a folder's sheets, in the forms that spreadsheets and collection
// systems save. A picture with no caption there gets one from its metadata, or a title from its name.
package captions

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// FileName is the name of the sheet that labels the folder it is in.
const FileName = "captions.csv"

// MaxCaption is the most characters in a title, a credit or a description.
const MaxCaption = 2000

// MaxSheetBytes is the size of the largest sheet that is read.
const MaxSheetBytes = 8 << 20

// The limits of one sheet.
const (
	maxBytes    = MaxSheetBytes
	maxRows     = 20_000
	maxColumns  = 1000
	maxCell     = MaxCaption
	maxProblems = 100
)

// Label is what the exhibit says about one picture file.
type Label struct {
	// Name is the picture's path, exactly as given to Read.
	Name string
	// Captions are by lower-case language tag, such as "ja" or "pt-br", with "" for
	// the curator's own columns. A translation has only the cells that were filled in.
	Captions exhibit.Captions
	Details  []exhibit.Detail
	Crop     exhibit.Crop
	Hidden   bool
	// Source says where the captions came from, in words for staff. It is empty if there are none.
	Source string

	// untitled is set if its title has been cleared, rather than never given.
	untitled bool
}

// Options is what is known of a folder besides its sheets. The zero value knows nothing.
type Options struct {
	// CodePage is for sheets that are not Unicode.
	CodePage files.CodePage
	// WorkbookCache is a folder for what was read from workbooks, or "" for none.
	WorkbookCache string
	// Metadata returns a picture's records, best first. It is asked only about pictures that no sheet has captioned.
	Metadata func(name string) []metadata.Record
	// HiddenBefore has the pictures that were hidden when the folder was last read.
	// They stay hidden while the sheet that could say so cannot be read.
	HiddenBefore map[string]bool
	// OnOvertaken, if set, hears that a workbook has overtaken some edits. Opening and saving then drops them for good.
	OnOvertaken func()
	// OnRead, if set, is given the bytes of each file that Save might replace, with its path below the folder.
	OnRead func(file string, data []byte)
	// OnDrafted, if set, is called when Save has written its drafts and replaced nothing yet.
	OnDrafted func()
}

// Problem is something wrong in a sheet. A cell or a row is left out, or the whole sheet if Row is 0.
type Problem struct { //nolint:errname // collected in lists for a curator, never returned as a failure
	// File is the sheet's slash-separated path below the pictures folder.
	File string
	// Row is its number as a spreadsheet shows it.
	Row int
	Err error
}

func (p Problem) Error() string { return p.Phrase().String() }

// Phrase implements phrase.Phraser.
func (p Problem) Phrase() phrase.Phrase {
	if p.Row == 0 {
		return phrase.New("%s: %v", p.File, p.Err)
	}
	return phrase.New("%s, row %d: %v", p.File, p.Row, p.Err)
}

func (p Problem) Unwrap() error { return p.Err }

// captionText is a clean cell that is part of a caption.
type captionText struct {
	column
	text string
}

// picture is a Label while the sheets are being read. Its Captions are made from texts only when they are asked for.
type picture struct {
	Label
	texts []captionText
	order float64
	// naturalName is made by sortKey when it is first needed.
	naturalName string
	// row is the one that labels it, if any.
	row        *entry
	detailRows []detailRow
}

func (p *picture) sortKey() string {
	if p.naturalName == "" {
		p.naturalName = naturalKey(p.Name)
	}
	return p.naturalName
}

// Read labels the pictures in dir, whose names are slash-separated paths below it.
// Whatever is wrong, it returns one Label for each name, in the order of the exhibit.
// Notes are advice, such as the code page that a sheet was read in, or the columns that were not used.
func Read(dir string, names []string, o Options) (labels []Label, problems []Problem, notes []phrase.Phrase) {
	ed := newEditor(dir, names, o)
	problems, notes = ed.read()
	labels = make([]Label, len(names))
	for i, p := range ed.ordered() {
		labels[i] = ed.label(p)
	}
	return labels, problems, notes
}

// Editor changes the sheets of a pictures folder. Open one, make changes, and Save.
type Editor struct {
	dir          string
	options      Options
	pictures     map[string]*picture
	below        map[string][]*picture // by folder
	sheets       map[string]*sheet     // by folder
	detailSheets map[string]*sheet     // likewise
	keepCells    bool                  // false for Read, to save memory
}

// Open reads the sheets as Read does, in order to change them.
func Open(dir string, names []string, o Options) *Editor {
	ed := newEditor(dir, names, o)
	ed.keepCells = true
	ed.read()
	return ed
}

func newEditor(dir string, names []string, o Options) *Editor {
	ed := &Editor{dir: dir, options: o, pictures: make(map[string]*picture, len(names)), below: map[string][]*picture{".": nil}, sheets: map[string]*sheet{}}
	ed.detailSheets = map[string]*sheet{}
	for _, name := range names {
		p := &picture{Label: Label{Name: name}, order: unordered}
		ed.pictures[name] = p
		for folder := name; folder != path.Dir(folder); {
			folder = path.Dir(folder)
			ed.below[folder] = append(ed.below[folder], p)
		}
	}
	return ed
}

func (ed *Editor) read() (problems []Problem, notes []phrase.Phrase) {
	var passedOver []string
	for _, folder := range innermostFirst(ed.below) {
		found := findSheet(ed.dir, folder)
		problems = append(problems, found.problems...)
		for _, file := range found.workbooks {
			notes = append(notes, phrase.New("%s is not read, because %s is.", file, found.file))
			passedOver = append(passedOver, file)
		}
		switch {
		case found.file != "":
			s := ed.addSheet(found.file)
			problems = append(problems, s.read(filepath.Join(ed.dir, found.file), ed.options)...)
			notes = append(notes, s.notes...)
			if s.changed && ed.options.OnOvertaken != nil {
				ed.options.OnOvertaken()
			}
		case len(found.problems) > 0: // the captions are in a form that cannot be read
			s := ed.addSheet(path.Join(folder, FileName))
			s.unreadable = true
			s.otherForm = found.problems[0].File
		}
		problems = append(problems, found.detailProblems...)
		if found.details != "" {
			s := ed.addDetailSheet(found.details)
			problems = append(problems, s.read(filepath.Join(ed.dir, found.details), ed.options)...)
			notes = append(notes, s.notes...)
		}
	}
	for _, folder := range innermostFirst(ed.below) {
		if s := ed.sheets[folder]; s != nil && s.mayHideMore() {
			notes = append(notes, s.keepHidden(ed.below[folder], ed.options.HiddenBefore)...)
		}
	}
	for _, file := range passedOver {
		problems = append(problems, ed.checkPassedOver(file)...)
	}
	return problems, notes
}

func (ed *Editor) newSheet(file string) *sheet {
	folder := path.Dir(file)
	folderName := filepath.Base(filepath.Join(ed.dir, folder))
	return &sheet{file: file, separator: ",", key: noKey, keepCells: ed.keepCells, index: newIndex(folderName, folder, ed.below[folder])}
}

func (ed *Editor) addSheet(file string) *sheet {
	s := ed.newSheet(file)
	ed.sheets[path.Dir(file)] = s
	return s
}

func (ed *Editor) addDetailSheet(file string) *sheet {
	s := ed.newSheet(file)
	s.holdsDetails = true
	ed.detailSheets[path.Dir(file)] = s
	return s
}

// allSheets returns those of captions, and then those of details.
func (ed *Editor) allSheets() []*sheet {
	return slices.Concat(inOrder(ed.sheets), inOrder(ed.detailSheets))
}

func inOrder(byFolder map[string]*sheet) (sheets []*sheet) {
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		sheets = append(sheets, byFolder[folder])
	}
	return sheets
}

func (ed *Editor) ordered() []*picture {
	order := slices.AppendSeq(make([]*picture, 0, len(ed.pictures)), maps.Values(ed.pictures))
	slices.SortFunc(order, func(a, b *picture) int {
		if a.order != b.order {
			return cmp.Compare(a.order, b.order)
		}
		return cmp.Or(strings.Compare(a.sortKey(), b.sortKey()), strings.Compare(a.Name, b.Name))
	})
	return order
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
