package folder

import (
	"errors"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
)

// tree is the pictures below one directory: the exhibit on show, or one that is being put together.
type tree struct {
	dir        string
	names      []string
	recordings []string
	options    captions.Options
}

func (t tree) captions() *captions.Editor { return captions.Open(t.dir, t.names, t.options) }

// with returns the tree with more pictures in it.
func (t tree) with(names ...string) tree {
	t.names = slices.Concat(t.names, names)
	return t
}

// edit makes one change to the captions.
func (t tree) edit(change func(*captions.Editor) error) error {
	editor := t.captions()
	if err := change(editor); err != nil {
		return err
	}
	return editor.Save()
}

// disambiguate keeps the pictures from losing their captions to new ones with similar names.
func (t tree) disambiguate(newNames ...string) error {
	editor := t.captions()
	editor.Disambiguate(newNames...)
	return editor.Save()
}

// arrival is a file that is to join the pictures under a name that is vacant.
type arrival struct {
	from, name string
	row        captions.Row
	details    []captions.Row
	place      captions.Place
}

// moveIn adds a file to the pictures, with its row.
func (t tree) moveIn(from, name string, row captions.Row) error {
	return t.moveAllIn([]arrival{{from: from, name: name, row: row}})
}

// moveAllIn adds files to the pictures. Their rows are saved first, as those may hide them.
func (t tree) moveAllIn(arrivals []arrival) error {
	var names []string
	places := map[string]captions.Place{}
	for _, a := range arrivals {
		names = append(names, a.name)
		places[a.name] = a.place
	}
	if err := t.disambiguate(names...); err != nil {
		return err
	}
	err := t.with(names...).edit(func(e *captions.Editor) error {
		for _, a := range arrivals {
			if err := errors.Join(e.Restore(a.name, a.row), e.ReplaceDetails(a.name, a.details)); err != nil {
				return err
			}
		}
		e.RestorePlaces(places)
		return nil
	})
	if err != nil {
		return err
	}
	for _, a := range arrivals {
		path := filepath.Join(t.dir, a.name)
		if err := move(a.from, path); err != nil {
			return err
		}
		if err := files.SyncDir(filepath.Dir(path)); err != nil {
			return err
		}
	}
	return nil
}
