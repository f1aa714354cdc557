package transfer

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// brandingFile is a file that a setting names, and that travels with the settings.
type brandingFile struct {
	key string
	// stem is its name in an export, if it lies outside the exhibit.
	stem string
	// role is what an import takes it for until the settings have been read.
	role role
	path func(settings.Settings) string
}

var (
	logoFile      = brandingFile{"look.logo", "logo", pictureRole, settings.Settings.LogoPath}
	fontFile      = brandingFile{"look.font", "font", fontRole, settings.Settings.FontPath}
	brandingFiles = []brandingFile{logoFile, fontFile}
)

// namedIn returns the file that an exhibit.toml names, or "".
func (h brandingFile) namedIn(toml []byte) string {
	s, _ := settings.ParseExhibit(toml) // its mistakes are reported once it is in force
	if h.path(s) == "" {
		return ""
	}
	return path.Clean(h.path(s))
}

// changeSettings changes values in the exhibit.toml of an exhibit that is not on show.
func changeSettings(dir string, changes map[string]string) error {
	if len(changes) == 0 {
		return nil
	}
	path := filepath.Join(dir, settings.ExhibitFile)
	toml, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if _, problems := settings.ParseExhibit(toml); len(problems) > 0 {
		err = files.KeepDamaged(path)
	}
	if err == nil {
		err = files.WriteBytes(path, 0o644, settings.WithValues(toml, changes))
	}
	if err != nil {
		return phrase.Errorf("%s cannot be saved: %w", settings.ExhibitFile, files.Cause(err))
	}
	return nil
}

// keepBranding puts an exhibit's settings, and the files that go with them, into the folder next.
// A file whose name is taken there by another gets a new one.
func keepBranding(present, next string, current settings.Settings) error {
	isSetting := func(name string) bool {
		return name == settings.ExhibitFile || path.Dir(name) == folder.LanguagesFolder
	}
	if err := shelf.ShareAll(present, next, isSetting); err != nil {
		return err
	}
	renamed := map[string]string{}
	for _, file := range brandingFiles {
		path := file.path(current)
		name := files.Within(present, path)
		if name == "" || !files.Exists(path) || files.SameBytes(path, filepath.Join(next, name)) {
			continue
		}
		free := folder.FreeName(next, name)
		if err := shelf.Share(path, filepath.Join(next, free)); err != nil {
			return phrase.Errorf("%s cannot be kept: %w", name, files.Cause(err))
		}
		if free != name {
			renamed[file.key] = free
		}
	}
	return changeSettings(next, renamed)
}

// languageFiles returns the names of an exhibit's own.
func languageFiles(dir string) (names []string) {
	entries, _ := os.ReadDir(filepath.Join(dir, folder.LanguagesFolder))
	for _, entry := range entries {
		if isLanguage(entry.Name()) && !folder.IsClutter(entry.Name()) {
			names = append(names, path.Join(folder.LanguagesFolder, entry.Name()))
		}
	}
	return names
}
