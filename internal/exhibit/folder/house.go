package folder

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// houseFile is a file that a setting names, and that travels with the settings.
type houseFile struct {
	key string
	// stem is its name in an export, if it lies outside the exhibit.
	stem string
	// role is what an import takes it for until the settings have been read.
	role role
	path func(settings.Settings) string
}

var (
	logoFile   = houseFile{"look.logo", "logo", pictureRole, settings.Settings.LogoPath}
	fontFile   = houseFile{"look.font", "font", fontRole, settings.Settings.FontPath}
	houseFiles = []houseFile{logoFile, fontFile}
)

// namedIn returns the file that an exhibit.toml names, or "".
func (h houseFile) namedIn(toml []byte) string {
	s, _ := settings.ParseExhibit(toml) // its mistakes are reported once it is in force
	if h.path(s) == "" {
		return ""
	}
	return path.Clean(h.path(s))
}

// keepHouse links an exhibit's settings, and the files that go with them, into the folder next.
func keepHouse(present, next string, current settings.Settings) error {
	names := []string{settingsFile, languagesFolder}
	for _, house := range houseFiles {
		names = append(names, within(present, house.path(current)))
	}
	for _, name := range names {
		if name == "" || !exists(filepath.Join(present, name)) {
			continue
		}
		if err := keep(present, next, name, ""); err != nil {
			return err
		}
	}
	return nil
}

// changeSettings changes values in the exhibit.toml of an exhibit that is not on show.
func changeSettings(dir string, changes map[string]string) error {
	if len(changes) == 0 {
		return nil
	}
	path := filepath.Join(dir, settingsFile)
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
		return phrase.Errorf("%s cannot be saved: %w", settingsFile, files.Cause(err))
	}
	return nil
}

// languageFiles returns the names of the exhibit's own.
func (f *Folder) languageFiles() (names []string) {
	entries, _ := os.ReadDir(f.LanguagesDir())
	for _, entry := range entries {
		if isLanguage(entry.Name()) && !isClutter(entry.Name()) {
			names = append(names, path.Join(languagesFolder, entry.Name()))
		}
	}
	return names
}

// within returns a file's name in dir, or "" if it lies elsewhere.
func within(dir, file string) string {
	if file == "" {
		return ""
	}
	name, err := filepath.Rel(files.Resolve(dir), filepath.Join(files.Resolve(filepath.Dir(file)), filepath.Base(file)))
	if err != nil || !filepath.IsLocal(name) || name == "." {
		return ""
	}
	return name
}
