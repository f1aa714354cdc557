package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture/vips"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

const (
	// Exports are numbered, since the clock may be wrong.
	exportPrefix = "puzzle-kiosk-export-"
	// unfinishedExport is hidden, so that no import takes what a pulled stick was left with.
	unfinishedExport = ".puzzle-kiosk-unfinished"
	// leftOutFile lists what an export lacks, if anything.
	leftOutFile = "left-out.txt"
	// ReportFile is for a description of the kiosk, which is no part of the exhibit.
	ReportFile = "report.txt"
)

func exportNumber(name string) (int, bool) {
	digits, ok := strings.CutPrefix(fold(name), exportPrefix)
	n, err := strconv.ParseUint(digits, 10, 30)
	return int(n), ok && err == nil
}

// Export is the exhibit as it was at one moment, under names that any stick can hold.
type Export struct {
	// Fingerprint is the exhibit's at that moment.
	Fingerprint Fingerprint
	// LeftOut has an error for each file or folder that it lacks, because the kiosk cannot read it or it is no picture.
	LeftOut []error

	folder *Folder
	files  []exportFile
	namer  namer
}

// exportFile is either a file on the kiosk, or data.
type exportFile struct {
	name string
	size int64
	path string
	id   FileID
	data []byte
}

// PlanExport lists what an export will hold, and fails if that could not be imported. No change may be under way.
func (f *Folder) PlanExport() (*Export, error) {
	e := &Export{Fingerprint: f.Fingerprint(), folder: f, namer: newNamer()}
	found := f.walkUpTo(unlimited)
	if slices.Contains(found.unreadable, ".") {
		return nil, found.problems[0]
	}
	e.LeftOut = found.problems
	pictures := map[string]exportFile{}
	for _, name := range found.names {
		if file, ok := e.open(name, found.byName[name].Path, checkPicture); ok {
			file.name = e.namer.name(name)
			pictures[name] = file
		}
	}
	sheets := f.treeOf(found).captions().Export(slices.Collect(maps.Keys(pictures)))
	if err := e.addPictures(pictures, sheets); err != nil {
		return nil, phrase.Errorf("%s: %w", captions.FileName, err)
	}
	e.addRecordings(found, pictures)
	e.addSettings()
	e.addLanguages()
	e.addOriginals(found.sheets, sheets.CarriedFiles())
	if len(e.LeftOut) > 0 {
		e.addData(leftOutFile, fmt.Appendf(nil, "Not in this backup:\r\n\r\n%v\r\n", phrase.Join(e.LeftOut, "\r\n")))
	}
	return e, e.checkLimits()
}

// checkLimits fails if an import would not take so many files.
func (e *Export) checkLimits() error {
	entries := map[string]bool{}
	index := 0
	for _, file := range e.files {
		index += indexEntry + len(file.name)
		for name := file.name; name != "."; name = path.Dir(name) {
			entries[name] = true
		}
	}
	const spare = 100 // for the folder itself, the statistics, and what a PC adds
	if len(entries)+spare > maxEntries || index+spare*indexEntry > maxIndex {
		return phrase.Errorf("the exhibit has %d files, which is more than a backup could restore; copy the pictures folder instead", len(e.files))
	}
	return nil
}

// addSettings adds exhibit.toml, and the logo and font from wherever they lie.
func (e *Export) addSettings() {
	current := e.folder.settings()
	names := map[string]string{}
	for _, house := range houseFiles {
		if name := e.addHouseFile(house, house.path(current)); name != "" {
			names[house.key] = name
		}
	}
	e.addData(settingsFile, settings.WithValues(current.ExhibitTOML(), names))

	toml, err := os.ReadFile(filepath.Join(e.folder.dir, settingsFile))
	if _, mistakes := settings.ParseExhibit(toml); len(mistakes) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		e.addOriginal(settingsFile)
	}
}

// addHouseFile returns the name that the logo or font has in the export, or "".
func (e *Export) addHouseFile(house houseFile, path string) string {
	if path == "" {
		return ""
	}
	check := checkNothing
	if house.role == pictureRole {
		check = checkPicture
	}
	file, ok := e.open(filepath.Base(path), path, check)
	if !ok {
		return ""
	}
	name := within(e.folder.dir, path)
	top, _, _ := strings.Cut(name, "/")
	if name == "" || slices.ContainsFunc(strings.Split(name, "/"), isClutter) || top == originalsFolder {
		name = house.stem + filepath.Ext(path)
	}
	file.name = e.namer.name(numbered(name, func(name string) bool { return e.namer.given[name] != "" }))
	e.files = append(e.files, file)
	return file.name
}

func (e *Export) addLanguages() {
	e.namer.given[languagesFolder] = languagesFolder
	for _, name := range e.folder.languageFiles() {
		if file, ok := e.open(name, filepath.Join(e.folder.dir, name), checkNothing); ok {
			file.name = e.namer.name(name)
			e.files = append(e.files, file)
		}
	}
}

func (e *Export) addData(name string, data []byte) {
	e.files = append(e.files, exportFile{name: name, size: int64(len(data)), data: data})
}

// open returns a file that is still to be named, or else adds to LeftOut why it cannot be exported.
func (e *Export) open(name, path string, check func(path string) error) (exportFile, bool) {
	file, info, err := files.OpenRegular(path)
	if err == nil {
		_ = file.Close()
		err = check(path)
	}
	if err == nil && info.Size() > vips.MaxBytes {
		err = phrase.Errorf("it is larger than the limit of %v", phrase.Bytes(int64(vips.MaxBytes)))
	}
	if err != nil {
		e.LeftOut = append(e.LeftOut, phrase.Errorf("%s: %w", name, files.Cause(err)))
		return exportFile{}, false
	}
	return exportFile{size: info.Size(), path: path, id: Identify(path, info)}, true
}

func checkNothing(string) error { return nil }

// checkPicture fails for a file that an import would not take for a picture.
func checkPicture(path string) error {
	file, _, err := files.OpenRegular(path)
	if err != nil {
		return err
	}
	defer file.Close()
	isPicture, err := vips.Recognises(path, file)
	if err == nil && !isPicture {
		return phrase.Errorf("it is not a picture of a kind that the kiosk shows")
	}
	return err
}
