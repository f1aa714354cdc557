package transfer

import (
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// dropUselessSheets leaves each folder the loose sheet that labels the most pictures, and the one with the most details.
// The others may be anybody's accounts, and must not stay on the kiosk.
func (a *assembly) dropUselessSheets() error {
	type slot struct {
		folder    string
		isDetails bool
	}
	type choice struct {
		name string
		rows int
	}
	best, slots := map[slot]choice{}, map[string]slot{}
	for _, name := range a.names(sheetRole) {
		best[slot{path.Dir(name), sheet.IsDetails(name)}] = choice{name, math.MaxInt}
	}
	loose := a.names(looseRole)
	isAlone := a.Pictures == 0 && len(loose) == 1 // its rows may wait for their pictures
	why := map[string]error{}
	for _, name := range loose {
		at := slot{folder: path.Dir(name)}
		if best[at].rows < math.MaxInt {
			read := a.try(name)
			at.isDetails = read.Matched == 0 && read.Detailed > 0
			if rows := read.Matched + read.Detailed; rows > best[at].rows || isAlone {
				best[at] = choice{name, rows}
			}
			why[name] = read.Refusal
		}
		slots[name] = at
	}
	for _, name := range loose {
		switch other := best[slots[name]].name; {
		case other == name:
			continue
		case why[name] != nil:
			a.leaveOut(name, why[name])
		case other != "":
			a.leaveOut(name, phrase.Errorf("%s is read instead", other))
		default:
			a.leaveOut(name, phrase.Errorf("none of its rows names a picture"))
		}
		a.files = slices.DeleteFunc(a.files, func(file sourceFile) bool { return file.name == name })
		if err := os.Remove(filepath.Join(a.fetched, looseFolder, name)); err != nil {
			return err
		}
	}
	return nil
}

// try reads a loose sheet against the pictures that came with it and those that it may join.
func (a *assembly) try(name string) *sheet.Sheet {
	var present []string
	if a.Request.Mode.Adds() {
		present = a.present.Contents.Pictures
	}
	labels := a.machine.LoadImported(filepath.Join(a.fetched, looseFolder), []string{name}).Label(present, sheet.Options{
		CodePage: func(*sheet.Sheet) files.CodePage { return a.codePage() }, Cache: a.machine.SheetCache(), Choices: a.choices, Imported: a.ownNames(),
	})
	if len(labels.Sheets) == 0 { // its name is one that is never read
		return &sheet.Sheet{}
	}
	return labels.Sheets[0]
}

// ownNames is for an Import whose pictures keep their names.
func (s *source) ownNames() map[string]string {
	names := map[string]string{}
	for _, name := range s.names(pictureRole) {
		names[name] = name
	}
	return names
}
