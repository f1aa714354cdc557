package transfer

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
)

// differenceTo says what would change if the exhibit in dir took this one's place.
func (x Exhibit) differenceTo(dir string) (d exhibit.Difference) {
	now := x.folder.Read()
	other := x.stage(x.machine, dir, nil)
	found := other.Read()
	draft := found.Draft()
	draft.TakeEditsSince(now.Exhibit)
	then := found.Resolve(draft.Catalogue)

	sameInBoth := func(a, b string) bool { return sameFile(filepath.Join(x.folder.Dir(), a), filepath.Join(dir, b)) }
	var orderNow, orderThen []string // of the pictures that both have
	for _, p := range now.Pictures {
		counterpart := then.Picture(p.Name)
		if counterpart == nil {
			d.Removed = append(d.Removed, p.Name)
			continue
		}
		orderNow = append(orderNow, p.Name)
		sameLabel := maps.Equal(now.Values(p), then.Values(counterpart)) && (p.HiddenBy == exhibit.Shown) == (counterpart.HiddenBy == exhibit.Shown)
		if !sameLabel || !sameInBoth(p.Name, p.Name) || !maps.EqualFunc(now.Recordings[p.Name], found.Recordings[p.Name], sameInBoth) {
			d.Changed = append(d.Changed, p.Name)
		}
	}
	for _, p := range then.Pictures {
		if now.Picture(p.Name) != nil {
			orderThen = append(orderThen, p.Name)
		} else {
			d.Returned = append(d.Returned, p.Name)
		}
	}
	d.Order = !slices.Equal(orderNow, orderThen)
	d.Settings = !sameSettings(x.folder, other)
	return d
}

// sameFile is files.SameBytes, but two files that are both missing are the same too.
func sameFile(a, b string) bool { return files.SameBytes(a, b) || !files.Exists(a) && !files.Exists(b) }

// sameSettings compares the files that go with them too.
func sameSettings(a, b *folder.Folder) bool {
	for _, file := range brandingFiles {
		if !sameFile(file.path(a.Settings()), file.path(b.Settings())) {
			return false
		}
	}
	for _, name := range slices.Concat(languageFiles(a.Dir()), languageFiles(b.Dir())) {
		if !sameFile(filepath.Join(a.Dir(), name), filepath.Join(b.Dir(), name)) {
			return false
		}
	}
	return bytes.Equal(a.Settings().ExhibitTOML(), b.Settings().ExhibitTOML())
}
