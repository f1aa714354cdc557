package sheet

import (
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// entry is a row, and what it calls its picture.
type entry struct {
	line
	// given is what its file or key cell says.
	given string
	// byKey is set if that is an object number, a path or a URL, which may mean several pictures.
	byKey bool
}

func (r *reader) newEntry(l line) entry {
	e := entry{line: l, given: r.cell(l.cells, fileColumn)}
	e.byKey = isURL(e.given)
	if len(r.keys) == 0 || len(r.index.find(e.given)) > 0 {
		return e
	}
	for _, at := range r.keys {
		if key := cellAt(l.cells, at); len(r.index.findByKey(key)) > 0 {
			return entry{l, key, true}
		}
	}
	if e.given == "" {
		return entry{l, cellAt(l.cells, r.keys[0]), true}
	}
	return e
}

// pictureOf returns the one picture that a sound row names, or else says why the row is passed over.
func (r *reader) pictureOf(e entry, matches []*picture) (*picture, error) {
	if len(matches) > 1 {
		if i := slices.IndexFunc(matches, func(p *picture) bool { return slices.Contains(r.all.Preferred, p.name) }); i >= 0 {
			matches = matches[i : i+1]
		}
	}
	if err := r.whyNoPicture(e.line, e.given, matches); err != nil {
		return nil, err
	}
	return matches[0], nil
}

// give hands a row to a picture.
func (r *reader) give(p *picture, e entry, row *Row) {
	row.Sheet = r.Sheet
	row.Key = path.Join(path.Dir(r.File), files.FoldName(e.given))
	row.MayBeCut = e.unfinished
	labels := r.all.labels
	labels.Rows[p.name] = append(labels.Rows[p.name], row)
	p.hidden = p.hidden || row.Hidden
	if !e.byKey && p.cameAs == "" && row.Key != files.FoldName(p.name) {
		labels.shortNames[path.Join(path.Dir(r.File), BaseStem(p.name))] = true
	}
}

// passOver reports a row that is not used. It returns true if the row only waits for its picture.
func (r *reader) passOver(e entry, matches []*picture, err error) (waits bool) {
	broken := e.fault != sound || r.overflows(e.line) || strings.ContainsRune(e.given, files.Replacement) || e.given == workbook.Unsaved
	r.misread = r.misread || broken
	r.hideIfAsked(e, matches...)
	switch {
	case broken || e.given == "" && !e.byKey || len(matches) > 0:
		r.mistake(e.number, err)
		return false
	case e.byKey: // an export has rows for a whole collection
		r.countUnmatched(e)
	case len(r.removed.find(e.given)) == 0:
		r.missing = append(r.missing, e)
	}
	return e.given != ""
}

// hideIfAsked is for a row that is not used, which must still not show a picture that the curator has hidden.
func (r *reader) hideIfAsked(e entry, pictures ...*picture) {
	for _, p := range pictures {
		if r.asksToHide(e.line) {
			r.give(p, e, &Row{Record: Record{Order: Unordered, Hidden: true}})
		}
	}
}

// wait keeps what is said of a picture that is not there.
func (r *reader) wait(e entry, change func(*Record)) {
	if !r.all.KeepWaiting {
		return
	}
	name := path.Join(path.Dir(r.File), e.given)
	if e.byKey {
		name = keyPrefix + e.given
	}
	record, known := r.all.labels.Waiting[name]
	if !known {
		record = Record{Values: exhibit.Values{}, Order: Unordered}
	}
	change(&record)
	r.all.labels.Waiting[name] = record
}

// keyPrefix starts the name of a waiting row that has a key in place of a file's name.
const keyPrefix = "\x00"

// IsFileName tells the name of a waiting row from the key of one in a collection's export.
func IsFileName(waiting string) bool { return !strings.HasPrefix(waiting, keyPrefix) }

func (r *reader) cell(cells []string, c column) string {
	return cellAt(cells, slices.Index(r.columns, c))
}

// isIgnorable recognises a # comment, a repeated header and a row with nothing in it.
func (r *reader) isIgnorable(l line, name string) bool {
	isComment := len(l.cells) == 1 && strings.HasPrefix(clean(l.cells[0]), "#")
	return isComment || columnOf(name) == fileColumn || allBlank(l.cells) || slices.Equal(l.cells, r.cells)
}

// whyNoPicture is nil for a sound row that names one picture.
func (r *reader) whyNoPicture(l line, name string, matches []*picture) error {
	switch {
	case l.fault != sound:
		return phrase.Errorf("%w, so the row is left out", l.fault.err())
	case r.overflows(l):
		return phrase.Errorf("the row has %d cells and the header %d, so it is left out; put quotes around any text that has a comma or semicolon", len(l.cells), len(r.columns))
	case name == "":
		return phrase.Errorf("the row has no file name")
	case name == workbook.Unsaved:
		return errUnsaved
	case strings.ContainsRune(name, files.Replacement):
		return phrase.Errorf("the row's file name has characters that cannot be read")
	case len(matches) == 0:
		return phrase.Errorf("there is no picture %q", suggest.Clip(name))
	case len(matches) > 1:
		return phrase.Errorf("%q could be %s or %s; write the name in full", name, matches[0].name, matches[1].name)
	}
	return nil
}

// overflows reports whether an unquoted separator has pushed cells out of their columns.
func (r *reader) overflows(l line) bool {
	if len(l.cells) <= len(r.columns) {
		return false
	}
	if !allBlank(l.cells[len(r.columns):]) {
		return true
	}
	// The extra cells are blank. A cell that starts with a space still suggests an unquoted
	// comma in a sentence, unless the row puts a space after its first separator too.
	startsWithSpace := func(cell string) bool { return strings.HasPrefix(cell, " ") && clean(cell) != "" }
	return !startsWithSpace(l.cells[1]) && slices.ContainsFunc(l.cells[2:], startsWithSpace)
}

func allBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return clean(cell) != "" })
}

// Given returns what a waiting row calls its picture.
func Given(waiting string) string { return strings.TrimPrefix(waiting, keyPrefix) }
