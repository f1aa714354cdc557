package catalogue

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// Draft is a Catalogue that staff are changing. Its pictures stay as they were resolved.
type Draft struct {
	Catalogue
	exhibit *Exhibit
	records map[string]*Record // of the pictures that are there
	order   []string
}

// Draft starts a change.
func (e *Exhibit) Draft() *Draft {
	d := &Draft{Catalogue: e.Catalogue.clone(), exhibit: e, records: map[string]*Record{}, order: namesOf(e.Pictures)}
	for _, r := range d.Records {
		if r.present {
			d.records[r.Name] = r
		}
	}
	return d
}

// missingError is the error for a picture that is not in the exhibit. It is an fs.ErrNotExist.
type missingError string

func (e missingError) Error() string { return e.Phrase().String() }
func (missingError) Unwrap() error   { return fs.ErrNotExist }

func (e missingError) Phrase() phrase.Phrase {
	return phrase.New("there is no picture %q", suggest.Clip(string(e)))
}

// Find returns the pictures of some names, once each. It passes over those that have gone, and fails if all have.
func (d *Draft) Find(names ...string) (found []*Picture, err error) {
	wanted := setOf(names)
	for _, name := range names {
		if p := d.exhibit.byName[name]; p != nil && wanted[name] {
			found = append(found, p)
			wanted[name] = false
		}
	}
	if len(found) == 0 {
		return nil, missingError(strings.Join(names, ", "))
	}
	return found, nil
}

// Values returns a picture's label as it was when the Draft was started.
func (d *Draft) Values(p *Picture) exhibit.Values { return d.exhibit.Values(p) }

func (d *Draft) record(p *Picture) *Record {
	if d.records[p.Name] == nil {
		d.records[p.Name] = d.addRecord(*p.File)
	}
	return d.records[p.Name]
}

// Set edits a field, unless it has that value already.
func (d *Draft) Set(p *Picture, field exhibit.Field, value string) {
	was := d.Values(p)[field]
	if value == was {
		return
	}
	r := d.record(p)
	r.setEdit(field, Edit{Value: &value, At: d.tick(), Past: remember(r.Edits[field].Past, was)})
}

// setAll edits the fields that differ from some values, but for those that are excepted.
func (d *Draft) setAll(p *Picture, values exhibit.Values, except func(exhibit.Field) bool) {
	fields := d.Values(p)
	maps.Copy(fields, values)
	for field := range fields {
		if !except(field) {
			d.Set(p, field, values[field])
		}
	}
}

// Confirm says that staff have looked at a picture as it is now, which ends any Doubt.
func (d *Draft) Confirm(p *Picture) {
	if p.Doubt.IsZero() {
		return
	}
	r := d.record(p)
	r.Replaced = ""
	r.Inherited = false
	if r.By == exhibit.BySheet && !p.folderHides() {
		r.By = exhibit.ByStaff
	}
}

// SetHidden hides a picture with its copies, or shows just this one.
func (d *Draft) SetHidden(p *Picture, hidden bool) {
	if !hidden && p.HiddenBy == exhibit.Shown {
		return
	}
	d.tick()
	d.Confirm(p)
	if hidden {
		d.hide(d.record(p), exhibit.ByStaff)
		return
	}
	d.show(d.record(p))
	d.forgetLogo(p.Name)
}

// HideAsNamesake hides a picture that has the name of a hidden one, since it may be another scan of that.
func (d *Draft) HideAsNamesake(p, hidden *Picture) {
	if p.HiddenBy != exhibit.Shown || p.Sum() == hidden.Sum() {
		return
	}
	d.tick()
	r := d.record(p)
	r.Replaced = hidden.Sum()
	d.hide(r, exhibit.ByStaff)
}

// MarkLogo keeps a file from being a puzzle once it is no longer the logo.
func (d *Draft) MarkLogo(name string) {
	if !slices.Contains(d.Logos, name) {
		d.Logos = slices.Concat(d.Logos, []string{name})
	}
}

func (d *Draft) forgetLogo(name string) {
	d.Logos = slices.DeleteFunc(slices.Clone(d.Logos), func(logo string) bool { return logo == name })
}

// HandBack lets the sheets, the metadata and the name decide a field again, even by a cell that was a deleted picture's.
func (d *Draft) HandBack(p *Picture, field exhibit.Field) {
	d.tick()
	if r := d.records[p.Name]; r != nil {
		r.handBack(field)
	}
	for _, predecessor := range d.exhibit.predecessors(p) {
		r := d.Records[slices.Index(d.exhibit.Catalogue.Records, predecessor)]
		r.Deleted = r.Deleted.without(field)
	}
}

// HandBackAll drops the edits of every picture, even those that are away, and staff's order. What is hidden stays so.
func (d *Draft) HandBackAll() {
	d.tick()
	for _, r := range d.Records {
		for field := range r.Edits {
			r.handBack(field)
		}
	}
	if len(d.Order.Places) > 0 {
		d.Order.handBack(d.order)
	}
}

func (r *Record) handBack(field exhibit.Field) {
	if edit := r.Edits[field]; edit.Value != nil {
		r.Edits[field] = Edit{At: edit.At, Past: remember(edit.Past, *edit.Value)}
	}
}

func (d Deletion) without(field exhibit.Field) *Deletion {
	d.Values = slices.Clone(d.Values)
	for i, values := range d.Values {
		d.Values[i] = maps.Clone(values)
		delete(d.Values[i], field)
	}
	return &d
}

// Edited counts the pictures that have a field of staff's, and reports whether the order is theirs.
func (e *Exhibit) Edited() (pictures int, order bool) {
	for _, p := range e.Pictures {
		if p.record != nil && p.record.isEdited() {
			pictures++
		}
	}
	return pictures, len(e.Catalogue.Order.Places) > 0
}

// Receive keeps the receipt for an edit of a picture, and reports false if it has it already.
func (d *Draft) Receive(p *Picture, receipt string) (isNew bool) {
	r := d.record(p)
	isNew = !slices.Contains(r.Receipts, receipt)
	r.Receipts = remember(r.Receipts, receipt)
	return isNew
}
