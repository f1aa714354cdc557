package folder

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/vips"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/phrase"
)

const (
	// Exports are numbered, since the clock may be wrong.
	exportPrefix = "puzzle-kiosk-export-"
	// unfinishedExport is hidden, so that no import takes what a pulled stick was left with.
	unfinishedExport = ".puzzle-kiosk-unfinished"
)

func exportNumber(name string) (int, bool) {
	digits, ok := strings.CutPrefix(fold(name), exportPrefix)
	n, err := strconv.ParseUint(digits, 10, 30)
	return int(n), ok && err == nil
}

// Export is the exhibit as it was at one moment, under names that any stick can hold.
type Export struct {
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

// PlanExport lists what an export will hold. No change may be under way.
func (f *Folder) PlanExport() (*Export, error) {
	found := f.walk()
	if len(found.problems) > 0 {
		return nil, found.problems[0] // a backup must not be partial in silence
	}
	e := &Export{folder: f, namer: newNamer()}
	names := map[string]string{}
	for _, original := range found.names {
		name, err := e.addFile(found.byName[original].Path, original, true)
		if err != nil {
			return nil, err
		}
		if name != "" {
			names[original] = name
		}
	}
	sheet, err := f.treeOf(found).captions().Export(names)
	if err != nil {
		return nil, phrase.Errorf("%s: %w", captions.FileName, err)
	}
	e.addData(captions.FileName, sheet)
	if err := errors.Join(e.addSettings(), e.addLanguages()); err != nil {
		return nil, err
	}
	return e, nil
}

// addSettings adds exhibit.toml, and the logo from wherever it lies.
func (e *Export) addSettings() error {
	current := e.folder.settings()
	toml, logo := current.ExhibitTOML(), current.LogoPath()
	name := within(e.folder.dir, logo)
	if name == "" || strings.HasPrefix(name, ".") {
		name = numbered("logo"+filepath.Ext(logo), func(name string) bool { return e.namer.given[name] != "" })
	}
	name, err := e.addFile(logo, name, true)
	if name != "" {
		toml = withLogo(toml, name)
	}
	e.addData(settingsFile, toml)
	return err
}

func (e *Export) addLanguages() error {
	e.namer.given[languagesFolder] = languagesFolder
	entries, _ := os.ReadDir(e.folder.LanguagesDir())
	for _, entry := range entries {
		if !isLanguage(entry.Name()) || isClutter(entry.Name()) {
			continue
		}
		name := path.Join(languagesFolder, entry.Name())
		if _, err := e.addFile(filepath.Join(e.folder.dir, name), name, false); err != nil {
			return err
		}
	}
	return nil
}

func (e *Export) addData(name string, data []byte) {
	e.files = append(e.files, exportFile{name: name, size: int64(len(data)), data: data})
}

// addFile returns the name that a file has in the export, or "" for one that an import would leave behind.
func (e *Export) addFile(path, name string, mustBePicture bool) (string, error) {
	file, info, err := files.OpenRegular(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, files.ErrIrregular) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	defer file.Close()
	isPicture, err := vips.Recognises(path, file)
	if err != nil || mustBePicture && !isPicture {
		return "", err
	}
	name = e.namer.name(name)
	e.files = append(e.files, exportFile{name: name, size: info.Size(), path: path, id: Identify(path, info)})
	return name, nil
}
