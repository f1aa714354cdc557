package captions

import (
	"maps"
	"slices"
)

// Export returns one sheet with every label and column, and a row for each picture
// in names, under the name given there. Cells that look like formulas are escaped.
func (ed *Editor) Export(names map[string]string) ([]byte, error) {
	out := newEditor(".", slices.Collect(maps.Values(names)), Options{})
	s := out.topSheet()
	s.ensureHeader()
	for _, p := range ed.ordered() {
		name, wanted := names[p.Name]
		if !wanted {
			continue
		}
		if err := out.Put(name, append(ed.exportCells(p), orderCell(len(s.entries)))); err != nil {
			return nil, err
		}
	}
	for _, e := range s.entries {
		e.widen()
	}
	return s.encode()
}

// exportCells has a picture's label, whatever its source, and its row's other columns.
func (ed *Editor) exportCells(p *picture) Row {
	label := ed.label(p)
	for language, parts := range p.credits { // the other parts go in their own columns
		caption := label.Captions[language]
		caption.Credit = parts[creditField]
		label.Captions[language] = caption
	}
	cells := append(difference(Label{}, label), Cell{Column: cropField, Text: p.Crop.String()})
	for _, cell := range p.content() {
		if cell.Ignored || !slices.Contains(usualFields, columnOf(cell.Column).field) {
			cell.Column = escapeFormula(clean(cell.Column))
			cell.Text = escapeFormula(clean(cell.Text))
			cells = append(cells, cell)
		}
	}
	return cells
}
