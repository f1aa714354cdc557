package captions

import (
	"maps"
	"slices"
)

// Export returns one sheet with every label and column, and a row for each picture
// in names, under the name given there. Cells that look like formulas are escaped.
func (ed *Editor) Export(names map[string]string) ([]byte, error) {
	out := newEditor(".", slices.Collect(maps.Values(names)))
	s := out.topSheet()
	s.ensureHeader()
	for _, p := range ed.ordered() {
		name, wanted := names[p.Name]
		if !wanted {
			continue
		}
		cells := append(difference(Label{}, p.label()), Cell{"crop", p.Crop.String()}, orderCell(len(s.entries)))
		for _, cell := range p.content() {
			if c, _ := parseColumn(columnName(cell.Column)); c.field == "" {
				cells = append(cells, Cell{escapeFormula(clean(cell.Column)), escapeFormula(clean(cell.Text))})
			}
		}
		if err := out.Put(name, cells); err != nil {
			return nil, err
		}
	}
	for _, e := range s.entries {
		e.widen()
	}
	return s.encode()
}
