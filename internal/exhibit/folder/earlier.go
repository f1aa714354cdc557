package folder

import (
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
)

// earlierWorkbooks and earlierMetadata are caches that nothing reads.
const earlierWorkbooks, earlierMetadata = "cache/workbooks-v1", "cache/metadata-v1.json"

// Any of these shows that a release without a catalogue has run here: a cache in the data folder, or a file in the exhibit's.
var (
	earlierCache = "cache/pictures-v1"
	earlierFiles = []string{TrashFolder, ".previous", ".next-v1"}
)

// leftByEarlierRelease returns what is still to be taken into the catalogue, or nil.
func (f *Folder) leftByEarlierRelease(found Contents) (_ *catalogue.Earlier, problems []error) {
	var earlier catalogue.Earlier
	for _, name := range found.WorkbookEdits {
		data, err := files.Read(filepath.Join(f.dir, name), maxStored)
		var edits catalogue.WorkbookEdits
		if err == nil {
			edits, err = catalogue.ParseWorkbookEdits(path.Dir(name), data)
		}
		if err != nil {
			earlier.CannotTell = true
			problems = append(problems, sheet.Problem{File: name, Err: err})
		} else if !slices.Contains(f.store.catalogue.Migrated, edits.Sum) {
			earlier.Edits = append(earlier.Edits, edits)
		}
	}

	if !f.store.exists {
		hidden := f.machine.hidden.get()
		dir, _ := filepath.Abs(f.dir)
		earlier.HiddenNames = hidden.Folders[dir]
		earlier.RanHere = hidden.Version == 1 || files.Exists(filepath.Join(f.machine.data, earlierCache)) ||
			slices.ContainsFunc(earlierFiles, func(name string) bool { return files.Exists(filepath.Join(f.dir, name)) })
	}
	if !earlier.RanHere && len(earlier.Edits) == 0 {
		return nil, problems
	}
	for _, trash := range []trashDir{f.machine.trash(), trashDir(filepath.Join(f.dir, TrashFolder))} {
		for _, t := range trash.read(trash.tickets()) {
			earlier.InTrash = append(earlier.InTrash, t.Name)
		}
	}
	return &earlier, problems
}
