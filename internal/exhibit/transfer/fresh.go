package transfer

import (
	"puzzlekiosk/internal/exhibit/shelf"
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

// StartFresh puts on show an exhibit that has only this one's settings, logo, font and languages, and no title.
func (x Exhibit) StartFresh() error {
	defer x.shelf.RemoveStaging()
	next, err := x.stageFresh()
	if err != nil {
		return err
	}
	return x.shelf.Replace(next, shelf.Record{})
}

// AddFresh saves such an exhibit, and leaves the one on show where it is.
func (x Exhibit) AddFresh(name string) (shelf.ID, error) {
	defer x.shelf.RemoveStaging()
	next, err := x.stageFresh()
	if err != nil {
		return "", err
	}
	return x.shelf.Add(next, shelf.Record{OwnName: name})
}

func (x Exhibit) stageFresh() (string, error) {
	current := x.folder.Settings()
	next, err := x.shelf.Build(func(dir string) error {
		if err := keepBranding(x.dir(), dir, current); err != nil {
			return err
		}
		return changeSettings(dir, blankTitles(current))
	})
	if err != nil {
		return "", err
	}
	return next, markImported(x.shelf.Stage(next, new(x.folder.Listing().Successor(nil))))
}
