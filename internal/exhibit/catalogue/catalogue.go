// Package catalogue holds what staff have done to an exhibit, and resolves that with the
// pictures' names, metadata and sheets into what visitors see. It reads no file and no clock.
package catalogue

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// version goes up when a release could misread what a later one stores.
const version = 1

// Catalogue is stored as one file, which is replaced whole. The zero Catalogue is that of a new exhibit.
type Catalogue struct {
	Version int `json:"version"`
	// Clock counts the changes that staff and sheets make, since a Pi's own cannot put them in order.
	Clock int `json:"clock"`
	// ImportedAt is the Clock when an import was last made or undone.
	ImportedAt int `json:"imported_at,omitempty"`

	Records []*Record `json:"pictures,omitempty"`
	Order   Order     `json:"order,omitzero"`
	Hidden  Hidden    `json:"hidden,omitempty"`
	// Logos are the files that are or were the logo, and are no puzzles until staff show them.
	Logos []string `json:"logos,omitempty"`

	// Sheets are those in the folder, by path, as they were last read.
	Sheets map[string]SeenSheet `json:"sheets,omitempty"`
	// Imports are oldest first.
	Imports []Import `json:"imports,omitempty"`
	// Choices are what staff have said of sheets' columns.
	Choices sheet.Choices `json:"columns,omitempty"`
	// Dismissed are the IDs of the mistakes that staff have decided to live with.
	Dismissed []string  `json:"dismissed,omitempty"`
	Histories Histories `json:"histories,omitzero"`

	// Moves belong to the last change, and may not all have been made. Storing them first makes it all or nothing.
	Moves []Move `json:"moves,omitempty"`

	// Migrated are the files of workbook edits, from release 0.2.0, that have been taken in.
	Migrated []exhibit.Sum `json:"migrated,omitempty"`
	// Preferred are the pictures that those files gave a row which fits others too.
	Preferred []string `json:"preferred,omitempty"`

	// replacing is set until the catalogue of an import that replaces an exhibit has been resolved.
	replacing bool
}

// Record is a picture that has been edited, hidden or deleted, or is a copy of one. It outlasts its file.
type Record struct {
	Name string      `json:"name"`
	Size int64       `json:"size"`
	Sum  exhibit.Sum `json:"sha256"`
	// Replaced is the Sum when staff last saved it, if it has had other bytes since.
	Replaced exhibit.Sum `json:"replaced,omitempty"`

	Edits map[exhibit.Field]Edit `json:"edits,omitempty"`
	// Receipts are of the edits that have been taken from downloaded sheets, so that none is taken twice.
	Receipts []string `json:"receipts,omitempty"`
	Hiding
	Deleted *Deletion `json:"deleted,omitempty"`

	// present is set if the exhibit has its file.
	present bool
}

// Edit is a field that staff have set at some time.
type Edit struct {
	// Value is nil once a sheet has taken the field over, or staff have handed it back.
	Value *string `json:"value,omitempty"`
	// At is the Clock when it was set.
	At int `json:"at"`
	// Past has the values that staff have replaced, oldest first. A sheet that says one of them says nothing new.
	Past []string `json:"past"`
}

// Deletion keeps the rows of a deleted picture from labelling another.
type Deletion struct {
	At int `json:"at"`
	// Keys and Values are those of its rows.
	Keys   []string         `json:"keys,omitempty"`
	Values []exhibit.Values `json:"values,omitempty"`
}

// SeenSheet is a sheet in the exhibit's folder.
type SeenSheet struct {
	Sum exhibit.Sum `json:"sha256"`
	// At is the Clock when those bytes were first read.
	At int `json:"at"`
	// CodePage is the one that it goes on being read in, if an import has since brought another setting.
	CodePage *files.CodePage `json:"code_page,omitempty"`
}

// Import is the sheets that were added to the exhibit at one time.
type Import struct {
	// At is the Clock then, and names their folder.
	At       int            `json:"at"`
	CodePage files.CodePage `json:"code_page"`
	// Exhibit is the ID of the one that it was sent to. The rows that were downloaded from there became edits, and say nothing more.
	Exhibit string `json:"exhibit,omitempty"`
	// Pictures has the names that its pictures got, by those that they came with. Sizes is by the names that they got.
	Pictures map[string]string `json:"pictures,omitempty"`
	Sizes    map[string]int64  `json:"sizes,omitempty"`
}

// Move is of a file, between paths below the exhibit's folder or the trash.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// ErrUnreadable is the error for a stored file that cannot be used.
var ErrUnreadable = phrase.Errorf("it is damaged, or from a later version")

// Parse reverses Encode.
func Parse(data []byte) (Catalogue, error) {
	var c Catalogue
	if json.Unmarshal(data, &c) != nil || c.Version != version || slices.Contains(c.Records, nil) {
		return Catalogue{}, ErrUnreadable
	}
	leadsOut := func(m Move) bool { return !filepath.IsLocal(m.From) || !filepath.IsLocal(m.To) }
	if slices.ContainsFunc(c.Moves, leadsOut) {
		return Catalogue{}, ErrUnreadable
	}
	return c, nil
}

// Encode gives the same bytes for the same Catalogue.
func (c Catalogue) Encode() []byte {
	c.Version = version
	data, _ := json.Marshal(c) // it has nothing that JSON cannot hold
	return data
}

// clone shares only what is replaced rather than changed.
func (c Catalogue) clone() Catalogue {
	c.Records = slices.Clone(c.Records)
	for i, r := range c.Records {
		c.Records[i] = r.clone()
	}
	c.Hidden = c.Hidden.With(nil)
	c.Sheets = maps.Collect(maps.All(c.Sheets))
	return c
}

func (r Record) clone() *Record {
	r.Edits = maps.Clone(r.Edits)
	return &r
}

// tick advances the Clock, and returns it.
func (c *Catalogue) tick() int {
	c.Clock++
	return c.Clock
}

// Removed returns the names of the pictures that staff have deleted, or made the logo.
func (c Catalogue) Removed() []string {
	names := slices.Clone(c.Logos)
	for _, r := range c.Records {
		if r.Deleted != nil {
			names = append(names, r.Name)
		}
	}
	return names
}

// CodePageOf returns the one that a sheet in the folder is read in.
func (c Catalogue) CodePageOf(s *sheet.Sheet, setting files.CodePage) files.CodePage {
	if seen, ok := c.seen(s); ok && seen.CodePage != nil {
		return *seen.CodePage
	}
	return setting
}

// seen finds a sheet's bytes, even under another name.
func (c Catalogue) seen(s *sheet.Sheet) (SeenSheet, bool) {
	if seen := c.Sheets[s.File]; seen.Sum == s.Sum {
		return seen, true
	}
	for _, file := range slices.Sorted(maps.Keys(c.Sheets)) {
		if c.Sheets[file].Sum == s.Sum {
			return c.Sheets[file], true
		}
	}
	return SeenSheet{}, false
}

func (r *Record) isEdited() bool {
	for _, edit := range r.Edits {
		if edit.Value != nil {
			return true
		}
	}
	return false
}

func (r *Record) setEdit(field exhibit.Field, edit Edit) {
	if r.Edits == nil {
		r.Edits = map[exhibit.Field]Edit{}
	}
	r.Edits[field] = edit
}

// maxPast bounds what is remembered of one field.
const maxPast = 100

// remember adds a value that is not there, and does not change the slice that it is given.
func remember(past []string, value string) []string {
	if slices.Contains(past, value) {
		return past
	}
	return slices.Concat(past[max(0, len(past)-maxPast+1):], []string{value})
}

// CodePages lists the setting, and each sheet that is read in another.
func (c Catalogue) CodePages(setting files.CodePage) []string {
	all := []string{setting.String()}
	for _, file := range slices.Sorted(maps.Keys(c.Sheets)) {
		if seen := c.Sheets[file]; seen.CodePage != nil {
			all = append(all, file, seen.CodePage.String())
		}
	}
	return all
}
