package captions

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

// SetDetail changes the i-th of the Details in a picture's Label, or adds one if there is no such.
func (ed *Editor) SetDetail(name string, i int, detail exhibit.Detail) error {
	p := ed.pictures[name]
	if p == nil {
		return missingError(name)
	}
	saysSomething := func(c exhibit.Caption) bool { return c != exhibit.Caption{} }
	if !slices.ContainsFunc(slices.Collect(maps.Values(detail.Captions)), saysSomething) {
		return ErrEmptyDetail
	}
	at := p.rowOfDetail(i)
	if at < 0 && len(p.details()) == exhibit.MaxDetails {
		return phrase.Errorf("%s has %d details already, which is the limit", name, exhibit.MaxDetails)
	}
	if at < 0 {
		return ed.PutDetails(name, []Row{detailCells(exhibit.Detail{}, detail)})
	}
	r := p.detailRows[at]
	r.sheet.changed = true
	for _, cell := range detailCells(*r.detail, detail) {
		r.store(cell)
	}
	return nil
}

// DeleteDetail removes the i-th of the Details in a picture's Label, if there is one.
func (ed *Editor) DeleteDetail(name string, i int) {
	if p := ed.pictures[name]; p != nil && p.rowOfDetail(i) >= 0 {
		p.detailRows[p.rowOfDetail(i)].remove()
	}
}

func (e *entry) remove() {
	e.sheet.changed = true
	e.sheet.entries = slices.DeleteFunc(e.sheet.entries, func(other *entry) bool { return other == e })
}

// TakeDetails removes a picture's details, even those that have mistakes, and returns them for PutDetails.
func (ed *Editor) TakeDetails(name string) []Row {
	p := ed.pictures[name]
	if p == nil {
		return nil
	}
	rows := p.detailContents()
	for _, r := range p.detailRows {
		r.remove()
	}
	p.detailRows = nil
	return rows
}

func (p *picture) detailContents() (rows []Row) {
	for _, r := range p.detailRows {
		rows = append(rows, r.content())
	}
	return rows
}

// PutDetails adds rows after those that a picture has.
func (ed *Editor) PutDetails(name string, rows []Row) error {
	p := ed.pictures[name]
	switch {
	case len(rows) == 0:
		return nil
	case p == nil:
		return missingError(name)
	case !CanName(name):
		return phrase.Errorf("the name %q cannot be written in %s; rename the file", name, DetailsName)
	}
	s := ed.detailSheetFor(p)
	for _, cells := range rows {
		p.detailRows = append(p.detailRows, detailRow{entry: s.addDetailRow(s.nameOf(p), cells)})
	}
	return nil
}

// ReplaceDetails gives a picture other details, unless there are none.
func (ed *Editor) ReplaceDetails(name string, rows []Row) error {
	if len(rows) > 0 {
		ed.TakeDetails(name)
	}
	return ed.PutDetails(name, rows)
}

func (s *sheet) addDetailRow(name string, cells Row) *entry {
	s.changed = true
	e := s.addRow(name)
	for _, cell := range cells {
		e.store(cell)
	}
	e.widen()
	return e
}

// detailSheetFor returns the one with a picture's last detail, or else the nearest.
func (ed *Editor) detailSheetFor(p *picture) *sheet {
	if len(p.detailRows) > 0 {
		return p.detailRows[len(p.detailRows)-1].sheet
	}
	for folder := path.Dir(p.Name); folder != "."; folder = path.Dir(folder) {
		if s := ed.detailSheets[folder]; s != nil {
			return s
		}
	}
	return ed.topDetailSheet()
}

func (ed *Editor) topDetailSheet() *sheet {
	if s := ed.detailSheets["."]; s != nil {
		return s
	}
	return ed.addDetailSheet(DetailsName)
}

// mergeDetails gives each picture that has details in another Editor those in place of its own.
func (ed *Editor) mergeDetails(other *Editor, names map[string]string) (err error) {
	offered := map[string][]Row{}
	for _, s := range inOrder(other.detailSheets) {
		err = errors.Join(err, s.keepCopies(filepath.Join(other.dir, s.file), ed.dir))
		for _, e := range s.entries {
			if e.absent {
				name := path.Join(path.Dir(s.file), e.given)
				offered[name] = append(offered[name], e.content())
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(offered)) {
		err = errors.Join(err, ed.mergeAbsentDetails(name, offered[name]))
	}
	for _, p := range other.ordered() {
		if name, here := names[p.Name]; here {
			err = errors.Join(err, ed.ReplaceDetails(name, p.detailContents()))
		}
	}
	return err
}

// mergeAbsentDetails takes rows that came without their picture, which may be here already or come later.
func (ed *Editor) mergeAbsentDetails(name string, rows []Row) error {
	s := ed.topDetailSheet()
	if found := s.index.find(name); len(found) == 1 {
		return ed.ReplaceDetails(found[0].Name, rows)
	}
	s.entries = slices.DeleteFunc(s.entries, func(e *entry) bool { return e.absent && foldName(e.given) == foldName(name) })
	for _, cells := range rows {
		s.addDetailRow(name, cells)
	}
	return nil
}

// Details is Sheet for the details. It returns nil if there are none.
func (x *Export) Details(names map[string]string, whole bool) ([]byte, error) {
	s := newEditor(".", nil, Options{}).topDetailSheet()
	var rows []*entry
	carry := func(name string, e *entry) {
		cells := e.content()
		for i, cell := range cells {
			cells[i] = escaped(cell)
		}
		s.addDetailRow(name, cells)
		rows = append(rows, e)
	}
	for _, name := range x.inOrder(names) {
		for _, r := range x.from.pictures[name].detailRows {
			carry(names[name], r.entry)
		}
	}
	for _, from := range inOrder(x.from.detailSheets) {
		for _, e := range from.entries {
			if whole && e.absent {
				carry(path.Join(path.Dir(from.file), e.given), e)
			}
		}
	}
	if len(rows) == 0 {
		return nil, nil
	}
	return x.finish(s, rows)
}
