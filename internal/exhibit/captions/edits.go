package captions

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// EditsName is the file beside a workbook that holds what staff have changed on the kiosk.
const EditsName = "captions.xlsx.edits.json"

const editsVersion = 1

// workbookEdits is the content of EditsName. An edit counts only while the workbook's cell is
// still what it was when the edit was made, so a later change to the workbook wins.
type workbookEdits struct {
	Version int `json:"version"`
	// Pictures are by their path from the workbook's folder.
	Pictures map[string][]cellEdit `json:"pictures"`
	// Deleted lists the rows whose pictures staff have deleted, which are not reported as missing.
	Deleted []string `json:"deleted,omitempty"`

	asRead  []byte
	damaged bool // the file must be kept before it is replaced
}

type cellEdit struct {
	Column string `json:"column"`
	Was    string `json:"was"`
	Text   string `json:"text"`
}

// readEdits returns no edits, with the reason, if the file is there but cannot be read.
func readEdits(path string) (*workbookEdits, error) {
	edits := &workbookEdits{}
	data, err := files.Read(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return edits, nil
	}
	edits.asRead = data
	if err == nil && (json.Unmarshal(data, edits) != nil || edits.Version != editsVersion) {
		err = phrase.Errorf("it is damaged, or from a later version")
	}
	if err != nil {
		return &workbookEdits{damaged: true}, err
	}
	return edits, nil
}

// applyEdits lays a picture's edits over its row, and forgets those that the workbook has overtaken.
func (s *sheet) applyEdits(e *entry) {
	e.workbookCells = slices.Clone(e.cells)
	edits, edited := s.edits.Pictures[e.name]
	if !edited {
		return
	}
	rowMayBeLost := e.number == 0 && s.misread
	kept := slices.DeleteFunc(edits, func(edit cellEdit) bool {
		return !rowMayBeLost && !sameMeaning(edit.Column, edit.Was, e.workbookText(edit.Column))
	})
	s.edits.Pictures[e.name] = kept
	s.changed = s.changed || len(kept) < len(edits)
	for _, edit := range kept {
		e.store(Cell{Column: edit.Column, Text: edit.Text})
	}
}

// workbookText returns what the workbook itself has under a heading. For a whole credit, that is all of its parts.
func (e *entry) workbookText(heading string) string {
	wanted := columnOf(heading)
	at := e.sheet.columnIndex(Cell{Column: heading})
	var texts []string
	for i, text := range e.workbookCells {
		isPart := wanted.field == wholeCreditField && isCreditPart(e.sheet.columns[i].field)
		if (i == at || isPart) && text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " | ")
}

// sameMeaning takes "no" and an empty cell for the same, so that tidying the workbook shows nothing that staff hid.
func sameMeaning(heading, a, b string) bool {
	if columnOf(heading) != hiddenColumn {
		return clean(a) == clean(b)
	}
	aHides, _ := parseHidden(clean(a))
	bHides, _ := parseHidden(clean(b))
	return aHides == bHides
}

// addEditedRows gives a row to each picture that has edits but none in the workbook.
func (s *sheet) addEditedRows() {
	for _, name := range slices.Sorted(maps.Keys(s.edits.Pictures)) {
		found := s.index.find(norm.NFC.String(name))
		if len(found) == 0 && (trimExtension(name) == name || isURL(name)) { // an import brought an export's row
			found = s.index.picturesByKey(name)
		}
		for _, p := range found {
			if p.row == nil {
				s.label(p, s.addRow(name))
			}
		}
	}
}

// preferEdited picks the picture that a row's short name meant before another with a similar name was added.
func (s *sheet) preferEdited(matches []*picture) []*picture {
	for _, p := range matches {
		if s.edits.has(s.nameOf(p), fileColumn) {
			return []*picture{p}
		}
	}
	return matches
}

// record notes that a cell of a row is being changed.
func (w *workbookEdits) record(e *entry, cell Cell) {
	edit := cellEdit{Column: cell.Column, Was: e.workbookText(cell.Column), Text: cell.Text}
	edits := w.Pictures[e.name]
	same := func(other cellEdit) bool { return sameColumn(other.Column, cell.Column) }
	if i := slices.IndexFunc(edits, same); i >= 0 {
		edit.Was = edits[i].Was
		edits = slices.Delete(edits, i, i+1)
	}
	// Showing a picture is an edit even if the cell seems the same, as the workbook may be unreadable just now.
	if edit.Text != edit.Was || e.sheet.unreadable {
		edits = append(edits, edit)
	}
	if w.Pictures == nil {
		w.Pictures = map[string][]cellEdit{}
	}
	w.Pictures[e.name] = edits
}

func sameColumn(a, b string) bool {
	return a == b || columnOf(a) != (column{}) && columnOf(a) == columnOf(b)
}

// remove notes that a row's picture has been deleted. Its edits stay, for when it is brought back.
func (w *workbookEdits) remove(e *entry) {
	if e.number > 0 && !slices.Contains(w.Deleted, e.given) {
		w.Deleted = append(w.Deleted, e.given)
	}
}

func (w *workbookEdits) draft(path string) (files.Draft, error) {
	w.Version = editsVersion
	maps.DeleteFunc(w.Pictures, func(_ string, edits []cellEdit) bool { return len(edits) == 0 })
	data, err := json.MarshalIndent(w, "", " ")
	if err != nil {
		return files.Draft{}, err
	}
	if len(data) > maxBytes {
		return files.Draft{}, phrase.Errorf("the edits would pass the limit of %d MB", maxBytes>>20)
	}
	draft, err := files.NewDraft(path, 0o644, files.Bytes(data))
	if err == nil && w.damaged {
		err = files.KeepDamaged(path)
	}
	return draft, err
}

func (w *workbookEdits) has(name string, c column) bool {
	return slices.ContainsFunc(w.Pictures[name], func(edit cellEdit) bool { return columnOf(edit.Column) == c })
}
