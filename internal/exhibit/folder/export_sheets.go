package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// partPrefix starts the name of a subfolder for pictures whose captions their own folder's sheet has no room for.
const partPrefix = "export-part-"

// maxHeldOriginal is the size up to which a sheet is read at once, so that an edit during the export does not spoil it.
const maxHeldOriginal = 16 << 20

// addPictures adds pictures, which are by their names on the kiosk, and one sheet for them all. If that would be too large, each folder gets its own.
func (e *Export) addPictures(pictures map[string]exportFile, sheets *captions.Export) error {
	names := slices.Sorted(maps.Keys(pictures))
	err := e.addFolder(".", names, pictures, sheets, true)
	if !errors.Is(err, captions.ErrTooLarge) {
		return err
	}
	byFolder := map[string][]string{".": nil}
	for _, name := range names {
		folder := path.Dir(pictures[name].name)
		byFolder[folder] = append(byFolder[folder], name)
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		if err := e.addInParts(folder, folder, byFolder[folder], pictures, sheets); err != nil {
			return err
		}
	}
	return nil
}

// addInParts adds some of a folder's pictures in the folder part. Half go on to a new part for as long as their sheet is too large.
func (e *Export) addInParts(folder, part string, names []string, pictures map[string]exportFile, sheets *captions.Export) error {
	for _, name := range names {
		file := pictures[name]
		file.name = path.Join(part, path.Base(file.name))
		pictures[name] = file
	}
	err := e.addFolder(part, names, pictures, sheets, false)
	if !errors.Is(err, captions.ErrTooLarge) || len(names) < 2 {
		return err
	}
	half := len(names) / 2
	if err := e.addInParts(folder, part, names[:half], pictures, sheets); err != nil {
		return err
	}
	return e.addInParts(folder, e.newPart(folder), names[half:], pictures, sheets)
}

func (e *Export) newPart(folder string) string {
	for n := 2; ; n++ {
		if part := path.Join(folder, fmt.Sprint(partPrefix, n)); !e.namer.taken[fold(part)] {
			e.namer.taken[fold(part)] = true
			return part
		}
	}
}

// addFolder adds pictures that lie in or below a folder of the export, and their sheet.
func (e *Export) addFolder(folder string, names []string, pictures map[string]exportFile, sheets *captions.Export, whole bool) error {
	rows := map[string]string{}
	for _, name := range names {
		rows[name] = strings.TrimPrefix(pictures[name].name, folder+"/")
	}
	sheet, err := sheets.Sheet(rows, whole)
	if err != nil {
		return err
	}
	details, err := sheets.Details(rows, whole)
	if err != nil {
		return err
	}
	if details != nil {
		e.addData(path.Join(folder, captions.DetailsName), details)
	}
	for _, name := range names {
		e.files = append(e.files, pictures[name])
	}
	e.addData(path.Join(folder, captions.FileName), sheet)
	return nil
}

// addOriginals adds the originals that came with an earlier backup, and the sheets that are not carried in full.
func (e *Export) addOriginals(sheets, carried []string) {
	_ = filepath.WalkDir(filepath.Join(e.folder.dir, originalsFolder), func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(e.folder.dir, path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			e.LeftOut = append(e.LeftOut, phrase.Errorf("%s: %w", name, files.Cause(err)))
		case entry.Type().IsRegular() && !isClutter(entry.Name()):
			e.addOriginal(name)
		}
		return nil
	})
	for _, name := range sheets {
		if !slices.Contains(carried, name) {
			e.addOriginal(name)
		}
	}
}

// addOriginal adds a file of the exhibit as it is, in originalsFolder.
func (e *Export) addOriginal(name string) {
	file, ok := e.open(name, filepath.Join(e.folder.dir, name), checkNothing)
	if !ok {
		return
	}
	// The slash keeps the namer's record of this folder apart from that of any on the kiosk.
	e.namer.given["/"] = originalsFolder
	like := "/" + strings.TrimPrefix(name, originalsFolder+"/")
	file.name = e.namer.name(numbered(like, func(name string) bool { return e.namer.given[name] != "" }))
	if data, err := files.Read(file.path, maxHeldOriginal); err == nil {
		e.addData(file.name, data)
		return
	}
	e.files = append(e.files, file)
}
