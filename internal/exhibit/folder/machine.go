package folder

import (
	"crypto/rand"
	"io/fs"
	"path/filepath"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// These are below the data folder. In the cache, another format, or a correction to what is read, gets another name.
const (
	hiddenFile   = "hidden.json"
	metadataFile = "cache/metadata-v2.json"
	sumsFile     = "cache/sums-v1.json"
	sheetsCache  = "cache/sheets-v1"
)

// Machine is what all the exhibits on one kiosk share.
type Machine struct {
	// FreeSpace and Reached may be replaced before any use, to fill the card or to cut the power between two steps of a change.
	FreeSpace func(dir string) (int64, error)
	Reached   func(step string)

	// WhatCouldGo names the saved exhibits that staff could delete, for an error about a full card.
	WhatCouldGo func() phrase.Phrase

	// pictures is the folder of the exhibit on show.
	data, pictures string
	// pictureCache is passed over if it lies inside an exhibit's folder.
	pictureCache string
	hidden       *hiddenList
	metadata     *fileCache[[]metadata.Record]
	sums         *fileCache[exhibit.Sum]
	sheets       sheet.Cache
	// reserving keeps the reserve from taking back space that a change is about to use.
	reserving *sync.Mutex

	// onShow is that exhibit as it was last resolved. Its copies share its captions.
	onShow *atomic.Pointer[catalogue.Exhibit]
}

// NewMachine touches nothing until it is used.
func NewMachine(data, pictures, pictureCache string) *Machine {
	return &Machine{
		FreeSpace: files.FreeSpace, Reached: func(string) {}, WhatCouldGo: func() phrase.Phrase { return phrase.Phrase{} },
		data: data, pictures: pictures, pictureCache: pictureCache, reserving: &sync.Mutex{},
		onShow:   &atomic.Pointer[catalogue.Exhibit]{},
		hidden:   &hiddenList{path: filepath.Join(data, hiddenFile)},
		metadata: &fileCache[[]metadata.Record]{path: filepath.Join(data, metadataFile)},
		sums:     &fileCache[exhibit.Sum]{path: filepath.Join(data, sumsFile)},
		sheets:   sheet.Cache(filepath.Join(data, sheetsCache)),
	}
}

// Open returns the exhibit in a folder, which is not looked at until it is used.
func (m *Machine) Open(dir string, current func() settings.Settings) *Folder {
	return &Folder{
		machine: m, dir: dir, settings: current,
		store:        store{dir: dir},
		uploadPrefix: uploadsPrefix + rand.Text(),
	}
}

// Stage returns an exhibit that is not yet the kiosk's, or is only being copied. What it hides stays out of the machine's
// list, and its listings have every picture and waiting row. With start, that catalogue takes the place of the stored one.
func (m *Machine) Stage(dir string, s settings.Settings, start *catalogue.Catalogue) *Folder {
	f := m.Open(dir, func() settings.Settings { return s })
	f.staged = true
	if start != nil {
		f.store.load()
		f.store.set(*start)
	}
	return f
}

// Hidden returns what has been hidden on the machine. The caller must not change it.
func (m *Machine) Hidden() catalogue.Hidden { return m.hidden.get().Pictures }

// Hide adds to that.
func (m *Machine) Hide(hidden catalogue.Hidden) error { return m.hidden.add(hidden) }

// WithNothingHidden returns a Machine on which nothing is hidden, to read an exhibit as the kiosk that it came from did.
func (m *Machine) WithNothingHidden() *Machine {
	other := *m
	other.hidden = &hiddenList{}
	return &other
}

// PicturesDir returns the true path of the exhibit on show.
func (m *Machine) PicturesDir() string { return files.Resolve(m.pictures) }

// ShelfDir is where the other exhibits and the trash are kept. It is beside the pictures folder, so that a rename moves anything between them.
func (m *Machine) ShelfDir() string {
	parent, name := filepath.Split(m.PicturesDir())
	return filepath.Join(parent, "."+name+".exhibits-v1")
}

// CheckShelf says why the pictures folder can be the only exhibit, if it can.
func (m *Machine) CheckShelf() error {
	dir := m.PicturesDir()
	parent := filepath.Dir(dir)
	if m.HoldsData() {
		return phrase.Errorf("the data folder lies inside the pictures folder %s, so that cannot be replaced", dir)
	}
	if err := unix.Faccessat(unix.AT_FDCWD, parent, unix.W_OK, unix.AT_EACCESS); err != nil {
		return phrase.Errorf("exhibits are kept beside the pictures folder, and %s cannot be written: %w", parent, files.Cause(err))
	}
	if files.Exists(dir) && !onOneFileSystem(dir, parent) {
		return phrase.Errorf("%s is a mount point, so it cannot be replaced; use a folder inside it", dir)
	}
	return nil
}

// HoldsData reports whether the machine's own files, and so its secrets, lie inside the pictures folder.
func (m *Machine) HoldsData() bool {
	return files.Within(m.pictures, filepath.Join(m.data, hiddenFile)) != ""
}

func onOneFileSystem(a, b string) bool {
	var statA, statB unix.Stat_t
	return unix.Stat(a, &statA) == nil && unix.Stat(b, &statB) == nil && statA.Dev == statB.Dev
}

// identify gives a file the ID that it has, or would have, on show. So it is prepared once for all the exhibits that share it.
func identify(picturesDir, name string, info fs.FileInfo) exhibit.FileID {
	return exhibit.Identify(filepath.Join(picturesDir, name), info)
}
