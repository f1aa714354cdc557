package folder

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Only a setting tells the logo from a puzzle, and a setting and a file cannot change in one step.
// So a file has a row that hides it just before it becomes the logo, and from just before it stops being one.

// ChangeLogo calls save, which may change look.logo. A logo that it replaces becomes a hidden picture.
func (f *Folder) ChangeLogo(save func() error) error {
	if name := f.logoName(); name != "" {
		if err := f.editLogoRow(name, func(e *captions.Editor) error { return e.Put(name, captions.HiddenRow()) }); err != nil {
			return err
		}
	}
	f.reached("logo hidden")
	err := save()
	f.reached("logo named")
	f.dropLogoRow()
	return err
}

// SetLogo stores an upload and has save make it the logo, by name. The one that it replaces goes to the trash.
func (f *Folder) SetLogo(u Upload, save func(name string) error) error {
	if sameBytes(u.path, f.LogoPath()) {
		return nil
	}
	name, err := f.addHidden(u)
	if err != nil {
		return err
	}
	f.reached("logo stored")
	if err := f.RemoveLogo(func() error { return save(name) }); err != nil {
		_, _ = f.Delete(nil, name) // or else it stays as a hidden picture
		return err
	}
	return nil
}

// RemoveLogo is ChangeLogo, but the logo that is replaced goes to the trash.
func (f *Folder) RemoveLogo(save func() error) error {
	old := f.logoName()
	if err := f.ChangeLogo(save); err != nil {
		return err
	}
	if old != "" {
		_, _ = f.Delete(nil, old) // or else it stays as a hidden picture
	}
	return nil
}

// logoName returns the logo's name if it would be a picture of the exhibit without the setting, or else "".
func (f *Folder) logoName() string {
	name := within(f.dir, files.Resolve(f.LogoPath()))
	info, err := os.Stat(f.LogoPath())
	if err != nil || info.IsDir() || !isPictureName(name) {
		return ""
	}
	return name
}

// editLogoRow edits the captions as if a file were among the pictures.
func (f *Folder) editLogoRow(name string, change func(*captions.Editor) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.retry(func(t tree) error {
		if !slices.Contains(t.names, name) {
			t = t.with(name)
		}
		return t.edit(change)
	})
}

// errKeepRow stops an edit from being saved.
var errKeepRow = errors.New("the row has captions")

// dropLogoRow removes the row that hid the logo, unless it has captions. One that stays is only reported as naming no picture.
func (f *Folder) dropLogoRow() {
	name := f.logoName()
	if name == "" {
		return
	}
	_ = f.editLogoRow(name, func(e *captions.Editor) error {
		row, err := e.Take(name)
		if !row.IsBare() {
			return errKeepRow
		}
		return err
	})
}

// addHidden makes an upload a hidden picture, and returns its name.
func (f *Folder) addHidden(u Upload) (string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := u.Check(); err != nil {
		return "", err
	}
	taken := map[string]bool{settingsFile: true, languagesFolder: true, fold(f.logoName()): true}
	for _, name := range f.walk().names {
		taken[fold(name)] = true
	}
	name := numbered(u.name, func(name string) bool { return taken[fold(name)] || exists(filepath.Join(f.dir, name)) })
	return name, files.WithoutTempName(f.retry(func(t tree) error { return t.moveIn(u.path, name, captions.HiddenRow()) }))
}

// SetFont stores an upload and has save make it the font, by name. The one that it replaces stays in the folder.
func (f *Folder) SetFont(u Upload, save func(name string) error) error {
	if err := u.Check(); err != nil {
		return err
	}
	name, stored, err := moveOrMatch(u.path, f.dir, u.name)
	if err == nil {
		err = files.SyncDir(f.dir)
	}
	if err != nil {
		return phrase.Errorf("%s cannot be saved: %w", u.name, files.Cause(err))
	}
	err = save(name)
	if err != nil && stored {
		_ = os.Remove(filepath.Join(f.dir, name)) // it does no harm
	}
	return err
}
