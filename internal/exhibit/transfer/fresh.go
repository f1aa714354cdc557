package transfer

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
func (x Exhibit) IsFresh() bool {
	listing := x.folder.Read() // a row without its picture is among the problems
	return len(listing.Pictures) == 0 && len(listing.Problems) == 0 && len(blankTitles(x.folder.Settings())) == 0
}

// StartFresh replaces the exhibit with one that has only its settings, logo, font, languages and trash, and no title. Undo reverses it.
func (x Exhibit) StartFresh(ctx context.Context) error {
	area, err := x.writableArea()
	if err != nil {
		return err
	}
	defer area.removeLeftovers()
	var next string
	err = x.folder.WithRoom(func() error {
		area.removeLeftovers()
		next, err = stageFresh(area, x.folder.Settings())
		return err
	})
	if err != nil {
		return err
	}
	return x.install(ctx, x.stage(x.machine, next, new(x.folder.Listing().Successor(nil))))
}

func stageFresh(area stagingArea, current settings.Settings) (string, error) {
	next, err := area.newFolder()
	if err != nil {
		return "", err
	}
	if err := errors.Join(keepBranding(area.dir, next, current), keepTrash(area.dir, next)); err != nil {
		return "", err
	}
	if err := changeSettings(next, blankTitles(current)); err != nil {
		return "", err
	}
	if err := files.WriteBytes(filepath.Join(next, freshFile), 0o644, nil); err != nil {
		return "", area.unwritable(err)
	}
	return next, nil
}
