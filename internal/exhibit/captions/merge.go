package captions

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
)

// Merge copies in the rows of another Editor, which win in every column that their sheet has.
// names maps its pictures' names to their names here. A sheet of other's that was misread
// or is not Unicode is copied into this folder at once, without waiting for Save.
func (ed *Editor) Merge(other *Editor, names map[string]string) error {
	// Rows without a picture go first, so that a picture's own row overrides them.
	for _, folder := range slices.Sorted(maps.Keys(other.sheets)) {
		s := other.sheets[folder]
		if err := s.keepCopies(filepath.Join(other.dir, s.file), ed.dir); err != nil {
			return err
		}
		for _, e := range s.entries {
			if !e.absent {
				continue
			}
			name := path.Join(folder, s.cell(e.cells, fileColumn))
			if err := ed.mergeAbsent(name, e.content()); err != nil {
				return err
			}
		}
	}
	for _, p := range other.ordered() {
		if name, here := names[p.Name]; here {
			if err := ed.Put(name, p.content()); err != nil {
				return err
			}
		}
	}
	return nil
}

// mergeAbsent takes a row that came without its picture, which may be here already or come later.
func (ed *Editor) mergeAbsent(name string, cells Row) error {
	s := ed.topSheet()
	if found := s.index.find(name); len(found) == 1 {
		return ed.put(found[0], cells)
	}
	if s.absentRows == nil {
		s.absentRows = map[string]*entry{}
		for _, e := range s.entries {
			if e.absent {
				s.absentRows[foldName(s.cell(e.cells, fileColumn))] = e
			}
		}
	}
	ed.markChanged(s)
	key := foldName(name)
	if s.absentRows[key] == nil {
		s.absentRows[key] = s.addRow(name)
	}
	for _, cell := range cells {
		s.absentRows[key].set(cell)
	}
	return nil
}
