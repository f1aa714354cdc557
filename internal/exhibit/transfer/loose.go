package transfer

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// dropUselessSheets keeps the loose sheets that say something which no better one does.
// The others may be anybody's accounts, and must not stay on the kiosk.
func (a *assembly) dropUselessSheets() error {
	loose := a.names(looseRole)
	if a.Pictures == 0 && len(loose) == 1 { // its rows may wait for their pictures
		return nil
	}
	var trials []trial
	for _, name := range loose {
		trials = append(trials, a.try(name))
	}
	slices.SortStableFunc(trials, func(x, y trial) int {
		return cmp.Or(len(y.says)-len(x.says), y.Matched-x.Matched, len(y.Columns)-len(x.Columns))
	})
	said, read := map[CellID]bool{}, map[slot]string{}
	for _, name := range a.names(sheetRole) {
		read[slot{path.Dir(name), sheet.IsDetails(name)}] = name
	}
	for _, t := range trials {
		other := read[t.slot()]
		isNew := slices.ContainsFunc(t.says, func(cell CellID) bool { return !said[cell] })
		isFirst := other == "" && t.Matched+t.Detailed > 0 // staff may yet choose its columns
		if isFirst || isNew && !slices.Contains(a.names(sheetRole), other) {
			read[t.slot()] = cmp.Or(other, t.name)
			for _, cell := range t.says {
				said[cell] = true
			}
			continue
		}
		if err := a.dropLoose(t, other); err != nil {
			return err
		}
	}
	return nil
}

func (a *assembly) dropLoose(t trial, readInstead string) error {
	switch {
	case t.Refusal != nil:
		a.leaveOut(t.name, t.Refusal)
	case readInstead != "":
		a.leaveOut(t.name, phrase.Errorf("%s is read instead", readInstead))
	default:
		a.leaveOut(t.name, phrase.Errorf("none of its rows names a picture"))
	}
	a.files = slices.DeleteFunc(a.files, func(file sourceFile) bool { return file.name == t.name })
	return os.Remove(filepath.Join(a.fetched, looseFolder, t.name))
}

// trial is a loose sheet that has been read alone.
type trial struct {
	*sheet.Sheet
	name string
	// says has an entry for each picture that it labels, hides or gives details.
	says []CellID
}

// slot is what a sheet is for.
type slot struct {
	folder    string
	isDetails bool
}

func (t trial) slot() slot { return slot{path.Dir(t.name), t.Matched == 0 && t.Detailed > 0} }

// try reads a loose sheet against the pictures that came with it and those that it may join.
func (a *assembly) try(name string) trial {
	var present []string
	if a.Request.Mode.Adds() {
		present = a.present.Contents.Pictures
	}
	labels := a.machine.LoadImported(filepath.Join(a.fetched, looseFolder), []string{name}).Label(present, sheet.Options{
		CodePage: func(*sheet.Sheet) files.CodePage { return a.codePage() }, Cache: a.machine.SheetCache(), Choices: a.choices, Imported: a.ownNames(),
	})
	if len(labels.Sheets) == 0 { // its name is one that is never read
		return trial{Sheet: &sheet.Sheet{}, name: name}
	}
	t := trial{Sheet: labels.Sheets[0], name: name}
	for picture, rows := range labels.Rows {
		for _, row := range rows {
			if row.Hidden {
				t.says = append(t.says, CellID{picture, Hiding})
			}
			if details := (exhibit.Field{Name: exhibit.FieldDetails}); row.Values[details] != "" {
				t.says = append(t.says, CellID{picture, details})
			} else if len(row.Values) > 0 {
				t.says = append(t.says, CellID{Picture: picture})
			}
		}
	}
	return t
}

// ownNames is for an Import whose pictures keep their names.
func (s *source) ownNames() map[string]string {
	names := map[string]string{}
	for _, name := range s.names(pictureRole) {
		names[name] = name
	}
	return names
}
