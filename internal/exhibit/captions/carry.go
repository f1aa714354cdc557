package captions

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
)

// Row is what a sheet says of one picture, even in columns that mean nothing to the kiosk.
type Row []Cell

// Cell is the text under a heading, both as they are written in the sheet.
type Cell struct {
	Column string `json:"column"`
	Text   string `json:"text"`
}

// content returns a row's cells but for the file's name and any that are garbled.
func (e *entry) content() (cells Row) {
	s := e.sheet
	for i, heading := range s.cells {
		if s.columns[i] == fileColumn || columnName(heading) == "" || s.place(heading) != i {
			continue
		}
		cell := Cell{Column: heading}
		if i < len(e.cells) {
			cell.Text = e.cells[i]
		}
		if !strings.ContainsRune(heading+cell.Text, files.Lost) {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (p *picture) content() (cells Row) {
	if p.row != nil {
		cells = p.row.content()
	}
	if p.Hidden { // perhaps by another row
		cells = append(cells, hiddenCell(true))
	}
	return cells
}

// Take removes a picture's row, and returns it for Put.
func (b *Book) Take(name string) (Row, error) {
	p := b.pictures[name]
	if p == nil {
		return nil, missingError(name)
	}
	cells := p.content()
	p.Hidden = false // so that no row is added to keep it so
	if e := p.row; e != nil {
		b.touch(e.sheet)
		e.sheet.entries = slices.DeleteFunc(e.sheet.entries, func(other *entry) bool { return other == e })
		p.row = nil
	}
	return cells, nil
}

// Put sets a picture's cells.
func (b *Book) Put(name string, cells Row) error {
	switch p := b.pictures[name]; {
	case p == nil:
		return missingError(name)
	case len(cells) == 0:
		return nil
	default:
		return b.put(p, cells)
	}
}

// Join copies in the rows of another Book, which win in every column that their sheet has.
// names says what each of its pictures is called here. Unlike other changes, it keeps
// a sheet aside at once if that was not read properly.
func (b *Book) Join(other *Book, names map[string]string) error {
	// These go first, so that a picture's own row has the last word.
	for _, folder := range slices.Sorted(maps.Keys(other.sheets)) {
		s := other.sheets[folder]
		if s.misread {
			if err := keepAside(filepath.Join(other.dir, s.file), b.dir); err != nil {
				return err
			}
		}
		for _, e := range s.entries {
			if e.absent {
				if err := b.adopt(path.Join(folder, s.cell(e.cells, fileColumn)), e.content()); err != nil {
					return err
				}
			}
		}
	}
	for _, p := range other.ordered() {
		if name, here := names[p.Name]; here {
			if err := b.Put(name, p.content()); err != nil {
				return err
			}
		}
	}
	return nil
}

// adopt takes a row that came without its picture, which may be here already or come later.
func (b *Book) adopt(name string, cells Row) error {
	s := b.top()
	if found := s.index.find(name); len(found) == 1 {
		return b.put(found[0], cells)
	}
	if s.awaited == nil {
		s.awaited = map[string]*entry{}
		for _, e := range s.entries {
			if e.absent {
				s.awaited[foldName(s.cell(e.cells, fileColumn))] = e
			}
		}
	}
	b.touch(s)
	key := foldName(name)
	if s.awaited[key] == nil {
		s.awaited[key] = s.addRow(name)
	}
	for _, cell := range cells {
		s.awaited[key].set(cell)
	}
	return nil
}

// Export returns one sheet that says all there is to say, with a row for each picture
// in names, under the name given there. No cell is a formula to a spreadsheet.
func (b *Book) Export(names map[string]string) ([]byte, error) {
	out := newBook(".", slices.Collect(maps.Values(names)))
	s := out.top()
	s.start()
	for _, p := range b.ordered() {
		name, wanted := names[p.Name]
		if !wanted {
			continue
		}
		cells := append(difference(Label{}, p.label()), Cell{"crop", p.Crop.String()}, orderCell(len(s.entries)))
		for _, cell := range p.content() {
			if c, _ := parseColumn(columnName(cell.Column)); c.field == "" {
				cells = append(cells, Cell{asCell(clean(cell.Column)), asCell(clean(cell.Text))})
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
