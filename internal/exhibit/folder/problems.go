package folder

import (
	"errors"
	"fmt"
	"hash/crc32"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Stray is the problem of a file that is of no use as it is. Setting the file aside ends it.
type Stray struct { //nolint:errname // it is listed for a curator, and never returned as a failure
	Name string
	Err  error
}

func (s Stray) Error() string { return s.Err.Error() }
func (s Stray) Unwrap() error { return s.Err }

// Phrase implements phrase.Phraser.
func (s Stray) Phrase() phrase.Phrase { return phrase.Of(s.Err) }

// Mistake is a problem that staff may decide to live with, such as one in a row of a sheet.
type Mistake struct{ Err error } //nolint:errname // as Stray

func (m Mistake) Error() string { return m.Err.Error() }
func (m Mistake) Unwrap() error { return m.Err }

// Phrase implements phrase.Phraser.
func (m Mistake) Phrase() phrase.Phrase { return phrase.Of(m.Err) }

// ID stays the same for as long as its words do.
func (m Mistake) ID() string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(m.Error()))) }

// addMistake makes a note of one that staff have dismissed.
func (l *Listing) addMistake(err error) {
	m := Mistake{err}
	if slices.Contains(l.Catalogue.Dismissed, m.ID()) {
		l.dismissed = append(l.dismissed, m.ID())
		l.Notes = append(l.Notes, phrase.New("Dismissed: %v", m))
	} else {
		l.Problems = append(l.Problems, m)
	}
}

func (l *Listing) addSheetProblems() {
	for _, problem := range l.Sheets.Problems {
		isRead := func(s *sheet.Sheet) bool { return s.File == problem.File && !s.Unreadable }
		if slices.ContainsFunc(l.Sheets.Sheets, isRead) {
			l.addMistake(problem)
		} else {
			l.Problems = append(l.Problems, Stray{problem.File, problem})
		}
	}
	// Staff can mend an imported sheet only by importing it again, so only the last is reported.
	if imports := l.Catalogue.Imports; len(imports) > 0 {
		last := l.Imported[imports[len(imports)-1].At]
		for _, problem := range last.Problems {
			l.addMistake(phrase.Errorf("in the last import, %w", problem))
		}
		for _, note := range last.Notes {
			l.Notes = append(l.Notes, phrase.New("In the last import, %v", note))
		}
	}
}

// Dismiss makes notes of some Mistakes, by their IDs, from the next reading on.
func (f *Folder) Dismiss(ids []string) error {
	l := f.Listing()
	dismissed := slices.Clone(l.dismissed)
	for _, problem := range l.Problems {
		if m, ok := errors.AsType[Mistake](problem); ok && slices.Contains(ids, m.ID()) {
			dismissed = append(dismissed, m.ID())
		}
	}
	return f.Edit(func(d *catalogue.Draft) error {
		d.Dismissed = dismissed
		return nil
	})
}

// SetAside moves a file to the OriginalsFolder, where nothing reads it and backups have it.
func (f *Folder) SetAside(name string) error {
	to := filepath.Join(f.dir, FreeName(f.dir, path.Join(OriginalsFolder, name)))
	if err := f.WithRoom(func() error { return files.Move(filepath.Join(f.dir, name), to) }); err != nil {
		return phrase.Errorf("the change cannot be saved: %w", files.Cause(err))
	}
	return nil
}
