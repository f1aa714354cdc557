package captions

import (
	"maps"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// ErrTooLarge is the error for an exported sheet that could not be read back.
var ErrTooLarge = phrase.Errorf("the captions are too many for one sheet")

// Export makes sheets that say what an Editor's pictures have, whatever its source. Cells that look like formulas are escaped.
type Export struct {
	from   *Editor
	places map[string]int // by name
	// carried are the rows that a sheet of the export has in full.
	carried map[*entry]bool
}

// Export starts one of some of the pictures.
func (ed *Editor) Export(names []string) *Export {
	x := &Export{from: ed, places: map[string]int{}, carried: map[*entry]bool{}}
	for _, name := range names {
		x.places[name] = 0
	}
	place := 0
	for _, p := range ed.ordered() {
		if _, wanted := x.places[p.Name]; wanted {
			x.places[p.Name] = place
			place++
		}
	}
	return x
}

// Sheet returns one with a row for each picture in names, under the name given there. The order runs through all the
// sheets of an Export. With whole set, names has every picture, and the rows that wait for their pictures follow.
func (x *Export) Sheet(names map[string]string, whole bool) ([]byte, error) {
	out := newEditor(".", slices.Collect(maps.Values(names)), Options{})
	s := out.topSheet()
	s.ensureHeader()
	var rows []*entry
	for _, name := range x.inOrder(names) {
		p := x.from.pictures[name]
		if err := out.Put(names[name], append(x.from.exportCells(p), orderCell(x.places[name]))); err != nil {
			return nil, err
		}
		rows = append(rows, p.row)
	}
	if whole {
		rows = append(rows, x.addWaitingRows(s)...)
	}
	return x.finish(s, rows)
}

func (x *Export) inOrder(names map[string]string) []string {
	return slices.SortedFunc(maps.Keys(names), func(a, b string) int { return x.places[a] - x.places[b] })
}

// finish encodes a sheet that was made from some rows.
func (x *Export) finish(s *sheet, rows []*entry) ([]byte, error) {
	for _, e := range s.entries {
		e.widen()
	}
	data, err := s.encode()
	if err != nil {
		return nil, ErrTooLarge
	}
	for _, e := range rows {
		x.carried[e] = true
	}
	return data, nil
}

// addWaitingRows copies to a sheet the rows that name a file which is not there, and returns them.
func (x *Export) addWaitingRows(to *sheet) (rows []*entry) {
	for _, folder := range slices.Sorted(maps.Keys(x.from.sheets)) {
		s := x.from.sheets[folder]
		for _, e := range s.entries {
			name := path.Join(folder, e.given)
			deleted := s.edits != nil && slices.Contains(s.edits.Deleted, e.given)
			if !e.absent || e.byKey || deleted || len(to.index.find(name)) > 0 {
				continue
			}
			row := to.addRow(name)
			for _, cell := range e.content() {
				row.set(escaped(cell))
			}
			rows = append(rows, e)
		}
	}
	return rows
}

// CarriedFiles returns the sheets, and workbooks' edits, of which the Export's sheets have every row.
func (x *Export) CarriedFiles() (names []string) {
	for _, s := range x.from.allSheets() {
		lost := func(e *entry) bool { return !x.carried[e] || s.hasUnreadCell(e) }
		if s.misread || s.otherForm != "" || slices.ContainsFunc(s.entries, lost) {
			continue
		}
		names = append(names, s.file)
		if s.edits != nil {
			names = append(names, path.Join(path.Dir(s.file), EditsName))
		}
	}
	return names
}

// hasUnreadCell reports whether a row has something that its picture's label lacks, through a mistake or the code page.
func (s *sheet) hasUnreadCell(e *entry) bool {
	damaged := func(cell string) bool { return strings.ContainsRune(cell, files.Replacement) }
	onRow := func(p Problem) bool { return p.Row == e.number }
	return slices.ContainsFunc(e.cells, damaged) || !e.absent && (s.unlisted > 0 || slices.ContainsFunc(s.problems, onRow))
}

// IsOriginal reports whether a file of this name holds captions, even if it is not read.
func IsOriginal(name string) bool {
	base := foldName(path.Base(name))
	return IsCaptions(name) || IsSheet(name) && (strings.HasPrefix(base, "caption") || strings.HasPrefix(base, "details"+unreadMark))
}

func escaped(cell Cell) Cell {
	cell.Column = escapeFormula(clean(cell.Column))
	cell.Text = escapeFormula(clean(cell.Text))
	return cell
}

// exportCells has a picture's label, whatever its source, and its row's other columns.
func (ed *Editor) exportCells(p *picture) Row {
	label := ed.label(p)
	for language, parts := range p.credits() { // the other parts go in their own columns
		caption := label.Captions[language]
		caption.Credit = parts[creditField]
		label.Captions[language] = caption
	}
	cells := append(difference(Label{}, label), Cell{Column: cropField, Text: p.Crop.String()})
	for _, cell := range p.content() {
		if cell.Ignored || !isLabelField(columnOf(cell.Column).field) {
			cells = append(cells, escaped(cell))
		}
	}
	return cells
}
