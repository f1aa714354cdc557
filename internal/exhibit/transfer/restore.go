package transfer

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// The limits of a backup's own files, in bytes.
const (
	maxManifest = 32 << 20
	maxPlays    = 100 << 20
)

var errNoKiosk = phrase.Errorf("it is not a backup of a whole kiosk")

// Restored is what RestoreKiosk found. The Machine is for the caller to put in force.
type Restored struct {
	Machine
	Exhibits int
	// Missing are the files that have been taken out of the backup since it was made.
	Missing []string
}

// restoration is a backup while it is read.
type restoration struct {
	Restored
	src fs.FS
	dir string
}

// RestoreKiosk adds a backup's exhibits and trash to the kiosk's own, and shows the one that was on show. One that the kiosk has
// already is put back as it was, after an automatic copy. Nothing changes until all has been read, and doing it again finishes what a power cut stopped.
func (x Exhibit) RestoreKiosk(ctx context.Context, src fs.FS, request Request) (_ Restored, err error) {
	r := restoration{src: src}
	if r.dir, err = chosenFolder(src, request.Folder); err != nil {
		return Restored{}, err
	}
	m, err := r.readManifest()
	if err != nil {
		return Restored{}, err
	}
	x.shelf.RemoveStaging()
	defer x.shelf.RemoveStaging()
	staged, trash, err := x.fetchKiosk(ctx, &r, m, request.Progress)
	if err != nil {
		return Restored{}, err
	}

	if err := errors.Join(x.machine.Hide(x.hiddenInBoth(m)), x.machine.GatherTrash(trash)); err != nil {
		return Restored{}, err
	}
	var records []shelf.Record
	for _, e := range m.Exhibits {
		records = append(records, e.Record)
	}
	return r.Restored, x.shelf.Restore(records, staged)
}

func (r *restoration) readManifest() (m manifest, err error) {
	data, err := readSmall(r.src, path.Join(r.dir, manifestFile), maxManifest)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return manifest{}, errNoKiosk
	case err != nil:
		return manifest{}, err
	case json.Unmarshal(data, &m) != nil || len(m.Exhibits) == 0 || slices.ContainsFunc(m.Exhibits, func(e storedExhibit) bool { return !e.IsValid() }):
		return manifest{}, unreadable(manifestFile, catalogue.ErrUnreadable)
	}
	r.Machine = m.Machine
	r.Exhibits = len(m.Exhibits)
	if r.Plays, err = readSmall(r.src, path.Join(r.dir, playsFile), maxPlays); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return m, err
}

// fetchKiosk returns a folder for each exhibit, and one that has the trash in it.
func (x Exhibit) fetchKiosk(ctx context.Context, r *restoration, m manifest, progress exhibit.Progress) (exhibits []string, trash string, _ error) {
	var lists [][]sourceFile
	for _, e := range m.Exhibits {
		lists = append(lists, r.find(e.Files, "."))
	}
	lists = append(lists, r.find(m.Trash, folder.TrashFolder))
	if err := x.shelf.Create(); err != nil {
		return nil, "", err
	}
	fetcher, err := x.newFetcher(r.src, slices.Concat(lists...), progress)
	if err != nil {
		return nil, "", err
	}
	var dirs []string
	for _, list := range lists {
		dir, err := x.shelf.NewFolder()
		if err == nil {
			err = fetcher.fetchAll(ctx, list, dir)
		}
		if err != nil {
			return nil, "", err
		}
		dirs = append(dirs, dir)
	}
	last := len(dirs) - 1
	return dirs[:last], dirs[last], context.Cause(ctx)
}

// find returns the files of a folder that the backup still has, named from below another folder.
func (r *restoration) find(stored storedFiles, below string) (found []sourceFile) {
	for _, escaped := range slices.Sorted(maps.Keys(stored)) {
		name, nameErr := url.PathUnescape(escaped)
		at := path.Join(r.dir, stored[escaped])
		info, err := fs.Lstat(r.src, at)
		if nameErr != nil || !filepath.IsLocal(name) || err != nil || !info.Mode().IsRegular() {
			r.Missing = append(r.Missing, suggest.Clip(name))
			continue
		}
		found = append(found, sourceFile{path: at, name: path.Join(below, name), size: info.Size()})
	}
	return found
}

// hiddenInBoth returns what a backup has hidden. Another kiosk's counts cannot be compared with this one's,
// so a picture that is hidden here counts as hidden after all that the other did.
func (x Exhibit) hiddenInBoth(m manifest) catalogue.Hidden {
	onShow := x.shelf.List()[0].ID
	if slices.ContainsFunc(m.Exhibits, func(e storedExhibit) bool { return e.ID == onShow }) {
		return m.Hidden
	}
	hidden := m.Hidden.With(nil)
	for _, p := range x.whole().Pictures {
		if p.HiddenBy == exhibit.ByStaff || p.HiddenBy == exhibit.BySheet {
			times := m.Hidden[p.Sum()].Times + 1
			hidden[p.Sum()] = catalogue.HiddenBytes{Size: p.Size, Times: times, LastByStaff: times}
		}
	}
	return hidden
}
