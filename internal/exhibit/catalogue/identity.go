package catalogue

import (
	"cmp"
	"path"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
)

// A picture is known by its bytes first, and then by its name. A file is hashed only if its size is a Record's.

// attachRecords gives each Record to its picture, and has it follow one that is renamed or replaced.
func (e *Exhibit) attachRecords() {
	c := &e.Catalogue
	copies := e.copiesOfRecords()
	var live, deleted []*Record
	for _, r := range c.Records {
		r.present = false
		if r.Deleted == nil {
			live = append(live, r)
		} else {
			deleted = append(deleted, r)
		}
	}
	pass := func(records []*Record, find func(*Record) *Picture) {
		for _, r := range records {
			if r.present {
				continue
			}
			if p := find(r); p != nil && p.record == nil {
				e.attach(r, p)
			}
		}
	}
	unchanged := func(r *Record) *Picture {
		if p := e.byName[r.Name]; p != nil && p.hasBytesOf(r) {
			return p
		}
		return nil
	}
	freeCopy := func(r *Record, fits func(*Picture) bool) *Picture {
		return first(copies[r.Sum], func(p *Picture) bool { return p.record == nil && fits(p) })
	}

	names := map[*Record]string{}
	for _, r := range live {
		names[r] = r.Name
	}

	pass(live, unchanged)
	pass(deleted, unchanged) // put back by hand
	pass(live, func(r *Record) *Picture {
		return freeCopy(r, func(p *Picture) bool { return path.Base(p.Name) == path.Base(r.Name) })
	})
	pass(live, func(r *Record) *Picture { return freeCopy(r, func(*Picture) bool { return true }) })
	// A hidden picture's name stays hidden when it is renamed, since a better scan may take its place.
	var oldNames []*Record
	for _, r := range live {
		if r.By != exhibit.Shown && r.Name != names[r] {
			oldNames = append(oldNames, &Record{Name: names[r], Replaced: r.Sum, Hiding: Hiding{By: r.By}})
		}
	}
	c.Records = append(c.Records, oldNames...)
	pass(slices.Concat(live, oldNames), func(r *Record) *Picture { return e.byName[r.Name] })

	e.recordCopies(live, copies)
	e.tidyRecords()
}

// isOldName is true of a Record that only keeps the name that a hidden picture had.
func (r *Record) isOldName() bool { return r.Sum == "" && r.Replaced != "" }

func first[T any](items []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(items, fits); i >= 0 {
		return items[i]
	}
	return nil
}

// hasBytesOf goes by the size alone if the file cannot be read.
func (p *Picture) hasBytesOf(r *Record) bool {
	return p.Size == r.Size && r.Sum != "" && (p.Sum() == r.Sum || p.Sum() == "")
}

// copiesOfRecords returns the pictures that have the size of any Record, by their sums.
func (e *Exhibit) copiesOfRecords() map[exhibit.Sum][]*Picture {
	sizes := map[int64]bool{}
	for _, r := range e.Catalogue.Records {
		sizes[r.Size] = sizes[r.Size] || r.Deleted == nil
	}
	copies := map[exhibit.Sum][]*Picture{}
	for _, p := range e.Pictures {
		if sizes[p.Size] && p.Sum() != "" {
			copies[p.Sum()] = append(copies[p.Sum()], p)
		}
	}
	return copies
}

func (e *Exhibit) attach(r *Record, p *Picture) {
	p.record = r
	r.present = true
	r.Name = p.Name
	r.Deleted = nil
	sum := p.Sum()
	if sum == "" || sum == r.Sum {
		return
	}
	r.Replaced = cmp.Or(r.Replaced, r.Sum)
	if r.Replaced == sum { // it was only being copied
		r.Replaced = ""
	}
	r.Size = p.Size
	r.Sum = sum
	r.ShownAfter = 0
}

// recordCopies gives a Record to each copy of a picture that has one, so that a copy is never taken for a renamed file.
// A copy does inherit the edits of a picture that has gone, since rsync renames a file by copying and then deleting it.
func (e *Exhibit) recordCopies(records []*Record, copies map[exhibit.Sum][]*Picture) {
	for _, r := range records {
		for _, p := range copies[r.Sum] {
			heir := e.record(p)
			if !r.present && r.isEdited() && !heir.isEdited() {
				heir.Edits = r.Edits
				r.Edits = nil
			}
		}
	}
}

// record returns a picture's, which it adds if need be.
func (e *Exhibit) record(p *Picture) *Record {
	if p.record == nil {
		p.record = e.Catalogue.addRecord(*p.File)
	}
	return p.record
}

func (c *Catalogue) addRecord(file File) *Record {
	r := &Record{Name: file.Name, Size: file.Size, Sum: file.Sum(), present: true}
	c.Records = append(c.Records, r)
	return r
}

// tidyRecords drops those that say nothing. Those whose files are there go first, to have the first claim next time.
func (e *Exhibit) tidyRecords() {
	var present, absent []*Record
	e.deleted = map[string][]*Record{}
	isHidden := map[exhibit.Sum]bool{}
	for _, r := range e.Catalogue.Records {
		isHidden[r.Sum] = isHidden[r.Sum] || r.By != exhibit.Shown
	}
	for _, r := range e.Catalogue.Records {
		switch {
		case r.present:
			present = append(present, r)
		case r.Deleted != nil:
			absent = append(absent, r)
			e.deleted[sheet.BaseStem(r.Name)] = append(e.deleted[sheet.BaseStem(r.Name)], r)
		case r.isOldName() && (e.byName[r.Name] != nil || !isHidden[r.Replaced]):
		case r.isEdited() || r.Hiding != Hiding{}:
			absent = append(absent, r)
		}
	}
	e.Catalogue.Records = slices.Concat(present, absent)
}
