package transfer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

const (
	// unfinishedExport is hidden, so that no import takes what a pulled stick was left with.
	unfinishedExport = ".puzzle-kiosk-unfinished"
	// leftOutFile lists what an export lacks, if anything.
	leftOutFile = "left-out.txt"
	// ReportFile is for a description of the kiosk, which is no part of the exhibit.
	ReportFile = "report.txt"
	// VisitsFile is for the figures on its visits.
	VisitsFile = "visits.html"
)

// Export is the exhibit as it was at one moment, under names that any stick can hold.
type Export struct {
	// LeftOut has an error for each file or folder that it lacks, because the kiosk cannot read it or it is no picture.
	LeftOut []error

	dir      string
	settings settings.Settings
	machine  *folder.Machine
	files    []exportFile
	namer    namer
	sheets   sheetWriter
}

// exportFile is either a file on the kiosk, or data.
type exportFile struct {
	name string
	size int64
	path string
	info fs.FileInfo
	data []byte
}

// PlanExport lists what an export will hold, and fails if that could not be imported. No change may be under way.
func (x Exhibit) PlanExport() (*Export, error) {
	e, err := x.newExport()
	if err != nil {
		return nil, err
	}
	return e, e.finish()
}

func (x Exhibit) newExport() (*Export, error) {
	l := x.whole()
	if l.Contents.Unreadable {
		return nil, l.Contents.Problems[0]
	}
	e := &Export{
		LeftOut: l.Contents.Problems,
		dir:     x.folder.Dir(), settings: x.folder.Settings(), machine: x.machine, namer: newNamer(), sheets: newSheetWriter(l),
	}
	pictures := map[string]exportFile{}
	for _, name := range l.Contents.Pictures {
		if file, ok := e.open(name, l.Contents.Files[name].Path, checkPicture); ok {
			file.name = e.namer.name(name)
			pictures[name] = file
		}
	}
	if err := e.addPictures(pictures); err != nil {
		return nil, phrase.Errorf("%s: %w", sheet.FileName, err)
	}
	e.addRecordings(l.Contents, pictures)
	e.addSettings()
	e.addLanguages()
	e.addOriginals(l)
	return e, nil
}

// finish adds the list of what it lacks.
func (e *Export) finish() error {
	if len(e.LeftOut) > 0 {
		e.addData(leftOutFile, fmt.Appendf(nil, "Not in this backup:\r\n\r\n%v\r\n", phrase.Join(e.LeftOut, "\r\n")))
	}
	return e.checkLimits()
}

// addRecordings adds those of the pictures that have been added, by their names on the kiosk.
func (e *Export) addRecordings(found folder.Contents, pictures map[string]exportFile) {
	matched, strays := folder.MatchRecordings(found.Pictures, found.Recordings)
	e.LeftOut = append(e.LeftOut, strays...)
	for _, picture := range found.Pictures {
		for tag, name := range matched[picture] {
			if pictures[picture].name == "" {
				e.LeftOut = append(e.LeftOut, phrase.Errorf("%s: its picture is left out", name))
			} else if file, ok := e.open(name, found.Files[name].Path, checkNothing); ok {
				file.name = folder.RecordingName(pictures[picture].name, tag, name)
				e.files = append(e.files, file)
			}
		}
	}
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
	current := e.settings
	names := map[string]string{}
	for _, branding := range brandingFiles {
		if name := e.addBrandingFile(branding, branding.path(current)); name != "" {
			names[branding.key] = name
		}
	}
	e.addData(settings.ExhibitFile, settings.WithValues(current.ExhibitTOML(), names))

	toml, err := os.ReadFile(filepath.Join(e.dir, settings.ExhibitFile))
	if _, mistakes := settings.ParseExhibit(toml); len(mistakes) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		e.addOriginal(e.dir, settings.ExhibitFile)
	}
}

// addBrandingFile returns the name that the logo or font has in the export, or "".
func (e *Export) addBrandingFile(branding brandingFile, path string) string {
	if path == "" {
		return ""
	}
	check := checkNothing
	if branding.role == pictureRole {
		check = checkPicture
	}
	file, ok := e.open(filepath.Base(path), path, check)
	if !ok {
		return ""
	}
	name := files.Within(e.dir, path)
	top, _, _ := strings.Cut(name, "/")
	if name == "" || slices.ContainsFunc(strings.Split(name, "/"), folder.IsClutter) || top == folder.OriginalsFolder {
		name = branding.stem + filepath.Ext(path)
	}
	file.name = e.namer.name(folder.Numbered(name, func(name string) bool { return e.namer.given[name] != "" }))
	e.files = append(e.files, file)
	return file.name
}

func (e *Export) addLanguages() {
	e.namer.given[folder.LanguagesFolder] = folder.LanguagesFolder
	for _, name := range languageFiles(e.dir) {
		if file, ok := e.open(name, filepath.Join(e.dir, name), checkNothing); ok {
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
	if err == nil && info.Size() > exhibit.MaxFileBytes && !sheet.CanRead(name) {
		err = phrase.Errorf("it is larger than the limit of %v", phrase.Bytes(int64(exhibit.MaxFileBytes)))
	}
	if err != nil {
		e.LeftOut = append(e.LeftOut, phrase.Errorf("%s: %w", name, files.Cause(err)))
		return exportFile{}, false
	}
	return exportFile{size: info.Size(), path: path, info: info}, true
}

func checkNothing(string) error { return nil }

// checkPicture fails for a file that an import would not take for a picture.
func checkPicture(path string) error {
	file, _, err := files.OpenRegular(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = filetype.Of(path, file)
	return err
}
