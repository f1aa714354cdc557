package transfer

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
)

// partPrefix starts the name of a subfolder for pictures whose captions their own folder's sheet has no room for.
const partPrefix = "export-part-"

// maxHeldOriginal is the size up to which a sheet is read at once, so that an edit during the export does not spoil it.
const maxHeldOriginal = 16 << 20

// addPictures adds pictures, which are by their names on the kiosk, and one sheet for them all. If that would be too large, each folder gets its own.
func (e *Export) addPictures(pictures map[string]exportFile) error {
	names := slices.Sorted(maps.Keys(pictures))
	err := e.addFolder(".", names, pictures, true)
	if !errors.Is(err, sheet.ErrTooLarge) {
		return err
	}
	byFolder := map[string][]string{".": nil}
	for _, name := range names {
		dir := path.Dir(pictures[name].name)
		byFolder[dir] = append(byFolder[dir], name)
	}
	for _, dir := range slices.Sorted(maps.Keys(byFolder)) {
		if err := e.addInParts(dir, dir, byFolder[dir], pictures); err != nil {
			return err
		}
	}
	return nil
}

// addInParts adds some of a folder's pictures in the folder part. Half go on to a new part for as long as their sheet is too large.
func (e *Export) addInParts(dir, part string, names []string, pictures map[string]exportFile) error {
	for _, name := range names {
		file := pictures[name]
		file.name = path.Join(part, path.Base(file.name))
		pictures[name] = file
	}
	err := e.addFolder(part, names, pictures, false)
	if !errors.Is(err, sheet.ErrTooLarge) || len(names) < 2 {
		return err
	}
	half := len(names) / 2
	if err := e.addInParts(dir, part, names[:half], pictures); err != nil {
		return err
	}
	return e.addInParts(dir, e.newPart(dir), names[half:], pictures)
}

func (e *Export) newPart(dir string) string {
	for n := 2; ; n++ {
		if part := path.Join(dir, fmt.Sprint(partPrefix, n)); !e.namer.taken[files.FoldName(part)] {
			e.namer.taken[files.FoldName(part)] = true
			return part
		}
	}
}

// addFolder adds pictures that lie in or below a folder of the export, and their sheets.
func (e *Export) addFolder(dir string, names []string, pictures map[string]exportFile, whole bool) error {
	rows := map[string]string{}
	for _, name := range names {
		rows[name] = strings.TrimPrefix(pictures[name].name, dir+"/")
	}
	sheets, err := e.sheets.write(rows, whole)
	if err != nil {
		return err
	}
	for _, name := range names {
		e.files = append(e.files, pictures[name])
	}
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		e.addData(path.Join(dir, name), sheets[name])
	}
	e.hasWaitingRows = whole
	return nil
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
		isCarried := isPlain && (e.hasWaitingRows || len(labels.Waiting) == 0)
		if sheet.IsOriginal(name) && !isCarried {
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
