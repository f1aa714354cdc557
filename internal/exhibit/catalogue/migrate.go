package catalogue

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
)

// Releases up to 0.2.0 had no catalogue. They wrote staff's edits into a CSV, or into a file beside a workbook.

// WorkbookEditsName is that of the file beside a workbook.
const WorkbookEditsName = "captions.xlsx.edits.json"

// WorkbookEdits is the content of such a file.
type WorkbookEdits struct {
	Folder string      `json:"-"`
	Sum    exhibit.Sum `json:"-"`

	Version int `json:"version"`
	// Pictures are by their path from the Folder.
	Pictures map[string][]cellEdit `json:"pictures"`
	// Deleted lists the rows whose pictures staff deleted.
	Deleted []string `json:"deleted"`
}

// cellEdit counted only while the workbook's cell was still Was.
type cellEdit struct {
	sheet.Cell
	Was string `json:"was"`
}

// ParseWorkbookEdits reads the file that is in a folder.
func ParseWorkbookEdits(folder string, data []byte) (WorkbookEdits, error) {
	edits := WorkbookEdits{Folder: folder}
	if json.Unmarshal(data, &edits) != nil || edits.Version != 1 {
		return WorkbookEdits{}, ErrUnreadable
	}
	edits.Sum, _ = exhibit.SumOf(bytes.NewReader(data))
	return edits, nil
}

// onlyHiding is what still counts of edits that the release ignored, because a CSV had taken their workbook's place.
func (edits WorkbookEdits) onlyHiding() WorkbookEdits {
	hiding := map[string][]cellEdit{}
	for given, cells := range edits.Pictures {
		for _, edit := range cells {
			if sheet.ParseCells([]sheet.Cell{edit.Cell}).Hidden {
				hiding[given] = []cellEdit{edit}
			}
		}
	}
	return WorkbookEdits{Folder: edits.Folder, Pictures: hiding}
}

// Earlier is what such a release left.
type Earlier struct {
	// RanHere is set if it showed the exhibit, and so may have written its CSVs.
	RanHere bool
	// HiddenNames stayed hidden while a sheet could not be read, and CannotTell is set if a file of edits cannot be.
	HiddenNames []string
	CannotTell  bool

	Edits []WorkbookEdits
	// InTrash are the names that deleted pictures had.
	InTrash []string
}

// migration makes a Draft give the exhibit that the release gave.
type migration struct {
	*Draft
	// shown and numbers are what the release made of each picture.
	shown   map[*Picture]bool
	numbers map[*Picture]float64
}

// Migrate returns the Catalogue with what an earlier release stored. The Inputs must have the waiting rows.
func (e *Exhibit) Migrate(earlier Earlier) Catalogue {
	m := migration{Draft: e.Draft(), shown: map[*Picture]bool{}, numbers: map[*Picture]float64{}}
	isInDoubt := e.inputs.Sheets.Incomplete || earlier.CannotTell
	wasHidden := setOf(earlier.HiddenNames)
	for _, p := range e.Pictures {
		m.shown[p] = !p.folderHides()
		m.numbers[p] = p.Number()
		hidesInCSV := func(r row) bool { return r.Hidden && !sheet.IsWorkbook(r.Sheet.File) }
		showsInCSV := func(r row) bool { return r.Shows && !sheet.IsWorkbook(r.Sheet.File) }
		if earlier.RanHere && slices.ContainsFunc(p.rows, hidesInCSV) || isInDoubt && wasHidden[p.Name] && m.shown[p] && !slices.ContainsFunc(p.rows, showsInCSV) {
			m.setHidden(p, true)
		}
	}
	for _, edits := range earlier.Edits {
		m.takeEdits(edits, earlier.InTrash)
	}

	for _, p := range e.Pictures { // copies that were on show stay so
		if r := m.records[p.Name]; m.shown[p] && m.isHiddenOnlyHere(p) && (r == nil || r.ShownAfter < m.Hidden[r.Sum].Times) {
			m.show(m.record(p))
		}
	}
	if slices.ContainsFunc(e.Pictures, func(p *Picture) bool { return m.numbers[p] != p.Number() }) {
		var order []*Picture
		for _, file := range e.inputs.Files {
			order = append(order, e.byName[file.Name])
		}
		slices.SortStableFunc(order, func(a, b *Picture) int { return cmp.Compare(m.numbers[a], m.numbers[b]) })
		m.Arrange(namesOf(order))
	}
	m.MarkImported()
	return m.Catalogue
}

func (m migration) setHidden(p *Picture, hidden bool) {
	m.shown[p] = !hidden
	if hidden {
		m.hide(m.record(p), exhibit.ByStaff)
	}
}

// isHiddenOnlyHere reports whether a picture's bytes are hidden, but were not on the machine before this migration.
func (m migration) isHiddenOnlyHere(p *Picture) bool {
	for sum, bytes := range m.Hidden {
		if bytes.Size == p.Size && sum == p.Sum() {
			return m.exhibit.inputs.Hidden[sum].Times == 0
		}
	}
	return false
}

func (m migration) takeEdits(edits WorkbookEdits, inTrash []string) {
	m.Migrated = slices.Concat(m.Migrated, []exhibit.Sum{edits.Sum})
	if m.exhibit.inputs.Sheets.ReadsCSVIn(edits.Folder) {
		edits = edits.onlyHiding()
	}
	find := sheet.Finder(edits.Folder, m.Names())
	for _, given := range slices.Sorted(maps.Keys(edits.Pictures)) {
		name := path.Join(edits.Folder, given)
		pictures := find(given)
		for _, name := range pictures {
			m.takeCells(m.exhibit.byName[name], edits.Pictures[given])
		}
		if len(pictures) == 0 && !slices.Contains(inTrash, name) {
			m.keepForLater(name, edits.Pictures[given])
		}
	}
	for _, given := range edits.Deleted {
		name := path.Join(edits.Folder, given)
		if waiting, ok := m.exhibit.inputs.Sheets.Waiting[name]; ok {
			deletion := &Deletion{At: m.tick(), Keys: []string{files.FoldName(name)}, Values: []exhibit.Values{waiting.Values}}
			m.Records = append(m.Records, &Record{Name: name, Deleted: deletion})
		}
	}
}

// takeCells lays edits over a picture's row as the release did, and keeps the fields that then differ.
func (m migration) takeCells(p *Picture, edits []cellEdit) {
	inRow := m.exhibit.cellsOf(p).values()
	rowIsLost := len(p.rows) == 0 && m.exhibit.inputs.Sheets.Incomplete
	values := maps.Clone(inRow)
	for _, edit := range edits {
		now := sheet.ParseCells([]sheet.Cell{edit.Cell})
		was := sheet.ParseCells([]sheet.Cell{{Column: edit.Column, Text: edit.Was}})
		switch {
		case len(now.Fields) > 0:
			field := now.Fields[0]
			if rowIsLost || isUnchanged(field, was.Values[field], inRow[field]) {
				values.Set(field, now.Values[field])
			}
		case now.Hidden || now.Shows && (was.Hidden || rowIsLost):
			m.setHidden(p, now.Hidden)
		case now.Order != sheet.Unordered && (rowIsLost || was.Order == p.Number()):
			m.numbers[p] = now.Order
		}
	}
	values, _ = describe(*p.File, values, "")
	m.setAll(p, values, func(exhibit.Field) bool { return false })
}

// isUnchanged compares a credit's words, since its parts were stored with bars between them and in their columns' order.
func isUnchanged(field exhibit.Field, was, is string) bool {
	if field.Name != exhibit.FieldCredit || was == "" {
		return was == is
	}
	words := func(text string) map[string]bool {
		return setOf(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }))
	}
	return field.Language != "" || maps.Equal(words(was), words(is))
}

// keepForLater keeps the edits of a picture that is away, by its name alone.
func (m migration) keepForLater(name string, edits []cellEdit) {
	r := &Record{Name: name}
	for _, edit := range edits {
		now := sheet.ParseCells([]sheet.Cell{edit.Cell})
		for _, field := range now.Fields {
			r.setEdit(field, Edit{Value: new(sheet.Meaning(field, now.Values[field])), At: m.tick()})
		}
		if now.Hidden {
			r.By = exhibit.ByStaff
		}
	}
	m.Records = append(m.Records, r)
}

// PreferredIn returns the pictures that some edits gave a row which fits others too. The sheets must be read with them.
func PreferredIn(all []WorkbookEdits) (names []string) {
	for _, edits := range all {
		for given, cells := range edits.Pictures {
			if slices.ContainsFunc(cells, func(edit cellEdit) bool { return edit.Column == "file" }) {
				names = append(names, path.Join(edits.Folder, given))
			}
		}
	}
	slices.Sort(names)
	return names
}
