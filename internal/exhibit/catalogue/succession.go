package catalogue

import (
	"cmp"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
)

// These make the Catalogue of an exhibit that is to take another's place.

// WithImport adds sheets as the newest input. Their At is one more than the Clock.
func (c Catalogue) WithImport(added Import) Catalogue {
	added.At = c.Clock + 1
	c.Imports = slices.Concat(c.Imports, []Import{added})
	return c
}

// WithCodePage has the sheets in the folder read as the setting says, and those of the last import in a code page.
func (c Catalogue) WithCodePage(codePage files.CodePage) Catalogue {
	c = c.clone()
	for file, seen := range c.Sheets {
		seen.CodePage = nil
		c.Sheets[file] = seen
	}
	if c.Imports = slices.Clone(c.Imports); len(c.Imports) > 0 {
		c.Imports[len(c.Imports)-1].CodePage = codePage
	}
	return c
}

// WithCodePageKept has the sheets that are in the folder now go on being read as they are, whatever the setting becomes.
func (c Catalogue) WithCodePageKept(setting files.CodePage) Catalogue {
	c = c.clone()
	for file, seen := range c.Sheets {
		seen.CodePage = cmp.Or(seen.CodePage, &setting)
		c.Sheets[file] = seen
	}
	return c
}

// DropCoveredImports forgets those of which the last has every row and column, or else the last if it has only become edits. It returns their Ats.
// The Inputs must have the waiting rows.
func (d *Draft) DropCoveredImports() (dropped []int) {
	imported := d.exhibit.inputs.Imported
	if len(d.Imports) == 0 {
		return nil
	}
	last := d.Imports[len(d.Imports)-1]
	if says := imported[last.At]; len(says.Returned) > 0 && len(says.Rows)+len(says.Waiting) == 0 {
		d.Imports = slices.Clone(d.Imports[:len(d.Imports)-1])
		return []int{last.At}
	}
	d.Imports = slices.DeleteFunc(slices.Clone(d.Imports), func(i Import) bool {
		isCovered := i.At != last.At && d.exhibit.covers(imported[last.At], imported[i.At])
		if isCovered {
			dropped = append(dropped, i.At)
		}
		return isCovered
	})
	return dropped
}

// covers reports whether newer says all that older does of the pictures that are there, and is a later version of its other rows.
func (e *Exhibit) covers(newer, older *sheet.Labels) bool {
	isNumbered := func(row *sheet.Row) bool { return row.Order != sheet.Unordered }
	for name, rows := range older.Rows {
		if e.byName[name] == nil {
			continue
		}
		var fields []exhibit.Field
		for _, row := range newer.Rows[name] {
			fields = append(fields, row.Fields...)
		}
		lacks := func(field exhibit.Field) bool { return !slices.Contains(fields, field) }
		for _, row := range rows {
			if slices.ContainsFunc(row.Fields, lacks) || isNumbered(row) && !slices.ContainsFunc(newer.Rows[name], isNumbered) {
				return false
			}
		}
	}
	if newer.Skipped() < older.Skipped()-older.Skipped()/maxLostOneIn {
		return false
	}
	lost := 0
	for name, waiting := range older.Waiting {
		again := newer.Waiting[name]
		if waiting.Hidden && !again.Hidden {
			return false
		}
		if len(again.Values) < len(waiting.Values) {
			lost++
		}
	}
	// A collection's export loses a few rows each time, and every one of them would be kept for good.
	return lost*maxLostOneIn <= len(older.Waiting)
}

const maxLostOneIn = 10

// Successor starts the Catalogue of an exhibit that replaces this one, and has pictures of some names. Only hiding and the Choices carry over.
func (e *Exhibit) Successor(names []string) Catalogue {
	next := Catalogue{Clock: e.Catalogue.Clock, Hidden: e.Catalogue.Hidden, Choices: e.Catalogue.Choices, replacing: true}
	for _, name := range names {
		if p := e.byName[name]; p != nil && p.record != nil {
			r := p.record
			hiding := Hiding{By: r.By, Inherited: r.Inherited, ShownAfter: r.ShownAfter}
			next.Records = append(next.Records, &Record{Name: r.Name, Size: r.Size, Sum: r.Sum, Hiding: hiding})
		}
	}
	return next
}

// TakeEditsSince copies what staff have set in another exhibit since its last import, to the pictures that both have.
func (d *Draft) TakeEditsSince(other *Exhibit) {
	d.Clock = max(d.Clock, other.Catalogue.Clock)
	for _, theirs := range other.Pictures {
		if theirs.record == nil {
			continue
		}
		p := d.exhibit.byName[theirs.Name]
		if p != nil && theirs.record.By == exhibit.ByStaff && theirs.record.LastImport == 0 {
			d.HideAsNamesake(p, theirs)
		}
		if !theirs.record.isEdited() {
			continue
		}
		if p == nil || !p.hasBytesOf(theirs.record) {
			p = first(d.exhibit.Pictures, func(p *Picture) bool { return other.byName[p.Name] == nil && p.hasBytesOf(theirs.record) })
		}
		for field, edit := range theirs.record.Edits {
			if p != nil && edit.Value != nil && edit.At > other.Catalogue.ImportedAt {
				d.Set(p, field, *edit.Value)
			}
		}
	}
}

// MarkImported is the last change that an import makes. The edits that follow it are those that TakeEditsSince takes.
func (d *Draft) MarkImported() { d.ImportedAt = d.Clock }
