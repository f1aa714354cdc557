package folder

import (
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Only a setting tells the logo from a puzzle, and a setting and a file cannot change in one step.
// So the catalogue marks a file before it becomes the logo, and before it stops being one.

// ChangeLogo calls save, which may change look.logo. A logo that it replaces becomes a hidden picture.
func (f *Folder) ChangeLogo(save func() error) error {
	if name := f.logoName(); name != "" {
		if err := f.markLogo(name); err != nil {
			return err
		}
	}
	return save()
}

func (f *Folder) markLogo(name string) error {
	return f.Edit(func(d *catalogue.Draft) error {
		d.MarkLogo(name)
		return nil
	})
}

// SetLogo stores an upload and has save make it the logo, by name. The one that it replaces goes to the trash.
func (f *Folder) SetLogo(u Upload, save func(name string) error) error {
	if files.SameBytes(u.path, f.settings().LogoPath()) {
		return nil
	}
	if err := u.Check(); err != nil {
		return err
	}
	name := f.Read().VacantNames(f.dir)(u.name)
	if err := f.markLogo(name); err != nil {
		return err
	}
	if err := f.moveIn(u, name); err != nil {
		return err
	}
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
	f.machine.Reached("logo named")
	if old != "" {
		_, _ = f.Delete(nil, old) // or else it stays as a hidden picture
	}
	return nil
}

// logoName returns the logo's name if it would be a picture of the exhibit without the setting, or else "".
func (f *Folder) logoName() string {
	logo := f.settings().LogoPath()
	name := files.Within(f.dir, files.Resolve(logo))
	info, err := os.Stat(logo)
	if err != nil || info.IsDir() || !isPictureName(name) {
		return ""
	}
	return name
}

// SetFont stores an upload and has save make it the font, by name. The one that it replaces stays in the folder.
func (f *Folder) SetFont(u Upload, save func(name string) error) error {
	if err := u.Check(); err != nil {
		return err
	}
	name, stored, err := MoveOrMatch(u.path, f.dir, u.name)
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
