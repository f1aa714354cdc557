package transfer

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
)

// maxHeldOriginal is the size up to which a sheet is read at once, so that an edit during the export does not spoil it.
const maxHeldOriginal = 16 << 20

// addPictures adds pictures, which are by their names on the kiosk, and their sheets.
func (e *Export) addPictures(pictures map[string]exportFile) error {
	rows := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		rows[name] = pictures[name].name
		e.files = append(e.files, pictures[name])
	}
	sheets, err := e.sheets.write(rows)
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		e.addData(name, sheets[name])
	}
	return err
}

// addOriginals adds the originals that came with an earlier backup, and the sheets that say more than the export's own.
func (e *Export) addOriginals(l *folder.Listing) {
	kept := filepath.Join(e.dir, folder.OriginalsFolder)
	for _, name := range folder.FilesBelow(kept) {
		if !folder.IsClutter(path.Base(name)) {
			e.addOriginal(kept, name)
		}
	}
	e.addUncarried(e.dir, l.Contents.Sheets, l.Sheets)
	for _, i := range l.Catalogue.Imports {
		dir := folder.ImportDir(e.dir, i.At)
		e.addUncarried(dir, folder.FilesBelow(dir), l.Imported[i.At])
	}
}

func (e *Export) addUncarried(dir string, names []string, labels *sheet.Labels) {
	for _, name := range names {
		isPlain := slices.ContainsFunc(labels.Sheets, func(s *sheet.Sheet) bool { return s.File == name && s.Plain })
		isRead := slices.ContainsFunc(labels.Sheets, func(s *sheet.Sheet) bool { return s.File == name })
		if (isRead || sheet.IsOriginal(name)) && !isPlain {
			e.addOriginal(dir, name)
		}
	}
}

// addOriginal adds a file below dir as it is, in originalsFolder.
func (e *Export) addOriginal(dir, name string) {
	file, ok := e.open(name, filepath.Join(dir, name), checkNothing)
	if !ok {
		return
	}
	// The slash keeps the namer's record of this folder apart from that of any on the kiosk.
	e.namer.given["/"] = folder.OriginalsFolder
	like := "/" + name
	file.name = e.namer.name(folder.Numbered(like, func(name string) bool { return e.namer.given[name] != "" }))
	if data, err := files.Read(file.path, maxHeldOriginal); err == nil {
		e.addData(file.name, data)
		return
	}
	e.files = append(e.files, file)
}
