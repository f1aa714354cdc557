package folder

import (
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
)

// tree is the pictures below one directory: the exhibit on show, or one that is being put together.
type tree struct {
	dir     string
	names   []string
	options captions.Options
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

// moveIn adds a file to the pictures. Its row is saved first, as that may hide it.
func (t tree) moveIn(from, name string, row captions.Row) error {
	if err := t.disambiguate(name); err != nil {
		return err
	}
	if err := t.with(name).edit(func(e *captions.Editor) error { return e.Restore(name, row) }); err != nil {
		return err
	}
	path := filepath.Join(t.dir, name)
	if err := move(from, path); err != nil {
		return err
	}
	return files.SyncDir(filepath.Dir(path))
}
