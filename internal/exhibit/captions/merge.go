package captions

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
)

// Merge copies in the rows of another Editor, which win in every column that their sheet has, but in the order only if takeOrder.
// names maps its pictures' names to their names here. A sheet of other's that was misread
// or is not Unicode is copied into this folder at once, without waiting for Save.
func (ed *Editor) Merge(other *Editor, names map[string]string, takeOrder bool) error {
	wanted := func(cells Row) Row {
		return slices.DeleteFunc(cells, func(cell Cell) bool { return !takeOrder && isOrder(cell) })
	}
	// Rows without a picture go first, so that a picture's own row overrides them.
	for _, folder := range slices.Sorted(maps.Keys(other.sheets)) {
		s := other.sheets[folder]
		if err := s.keepCopies(filepath.Join(other.dir, s.file), ed.dir); err != nil {
			return err
		}
		if s.otherForm != "" {
			if err := s.keepUnread(filepath.Join(other.dir, s.otherForm), ed.dir, path.Ext(s.otherForm)); err != nil {
				return err
			}
		}
		for _, e := range s.entries {
			if !e.absent {
				continue
			}
			if err := ed.mergeAbsent(folder, e, wanted(e.content())); err != nil {
				return err
			}
		}
	}
	for _, p := range other.ordered() {
		name, here := names[p.Name]
		if !here {
			continue
		}
		if p.row != nil && path.Dir(p.row.sheet.file) != "." {
			ed.ensureSheetBeside(name) // one sheet may not hold what several did
		}
		if err := ed.Put(name, withoutOldCredit(wanted(p.content()))); err != nil {
			return err
		}
	}
	return ed.mergeDetails(other, names)
}

// ensureSheetBeside has a picture's folder get a sheet, should a row be added for it.
func (ed *Editor) ensureSheetBeside(name string) {
	if folder := path.Dir(name); ed.sheets[folder] == nil {
		ed.addSheet(path.Join(folder, FileName))
	}
}

// withoutOldCredit has a row that brings a credit first clear any whole credit, which would mask it.
func withoutOldCredit(cells Row) (all Row) {
	for _, cell := range cells {
		if c := columnOf(cell.Column); isCreditPart(c.field) && !cell.Ignored {
			all = append(all, Cell{Column: column{wholeCreditField, c.language}.heading()})
		}
	}
	return append(all, cells...)
}

// mergeAbsent takes a row that came without its picture, which may be here already or come later.
func (ed *Editor) mergeAbsent(folder string, from *entry, cells Row) error {
	s := ed.topSheet()
	name := path.Join(folder, from.given)
	find := s.index.find
	if from.byKey {
		name = from.given
		find = s.index.picturesByKey
	}
	found := find(name)
	if len(found) == 1 || from.byKey && len(found) > 1 {
		var err error
		for _, p := range found {
			err = errors.Join(err, ed.put(p, withoutOldCredit(cells)))
		}
		return err
	}
	if s.absentRows == nil {
		s.absentRows = map[string]*entry{}
		for _, e := range s.entries {
			if e.absent {
				s.absentRows[foldName(e.given)] = e
			}
		}
	}
	ed.markChanged(s)
	e := s.absentRows[foldName(name)]
	if e == nil {
		e = s.addRow(name)
		s.absentRows[foldName(name)] = e
	}
	if from.byKey && from.sheet.cell(from.cells, fileColumn) == "" && e.number == 0 {
		e.store(Cell{Column: fileField}) // so that its key goes on naming the picture
	}
	for _, cell := range cells {
		e.set(cell)
	}
	return nil
}
