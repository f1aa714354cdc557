package folder

import (
	"context"
	"errors"
	"path/filepath"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// blankTitles returns the changes that clear the exhibit's title in every language.
func blankTitles(current settings.Settings) map[string]string {
	changes := map[string]string{}
	for _, key := range current.AllKeys() {
		isTitle := key.Name == settings.TitleKey("") || settings.IsTitleKey(key.Name)
		if isTitle && current.Text(key.Name) != "" && !current.Value(key).Source.Flag {
			changes[key.Name] = ""
		}
	}
	return changes
}

// IsFresh reports whether StartFresh would find nothing to clear.
func (f *Folder) IsFresh() bool {
	listing := f.List() // a row without its picture is among the problems
	return len(listing.Pictures) == 0 && len(listing.Problems) == 0 && len(blankTitles(f.settings())) == 0
}

// StartFresh replaces the exhibit with one that has only its settings, logo, font, languages and trash, and no title. Undo reverses it.
func (f *Folder) StartFresh(ctx context.Context) error {
	site, err := f.importSite()
	if err != nil {
		return err
	}
	defer site.removeLeftovers()
	var next string
	f.mu.Lock()
	err = f.retry(func(tree) error { // which finds room on a full card
		site.removeLeftovers()
		next, err = stageFresh(site, f.settings())
		return err
	})
	f.mu.Unlock()
	if err != nil {
		return err
	}
	return f.install(ctx, site, next)
}

func stageFresh(site site, current settings.Settings) (string, error) {
	next, err := site.stage()
	if err != nil {
		return "", err
	}
	if err := errors.Join(keepHouse(site.dir, next, current), keepTrash(site.dir, next)); err != nil {
		return "", err
	}
	if err := changeSettings(next, blankTitles(current)); err != nil {
		return "", err
	}
	if err := files.WriteBytes(filepath.Join(next, freshFile), 0o644, nil); err != nil {
		return "", site.unwritable(err)
	}
	return next, nil
}
