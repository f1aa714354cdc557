package folder

import (
	"crypto/rand"
	"path/filepath"
	"sync"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// These are below the data folder. In the cache, another format, or a correction to what is read, gets another name.
const (
	hiddenFile     = "hidden.json"
	metadataFile   = "cache/metadata-v1.json"
	sumsFile       = "cache/sums-v1.json"
	workbooksCache = "cache/workbooks-v2"
)

// Machine is what all the exhibits on one kiosk share.
type Machine struct {
	// FreeSpace and Reached may be replaced before any use, to fill the card or to cut the power between two steps of a change.
	FreeSpace func(dir string) (int64, error)
	Reached   func(step string)

	data string
	// pictureCache is passed over if it lies inside an exhibit's folder.
	pictureCache string
	hidden       *hiddenList
	metadata     *fileCache[[]metadata.Record]
	sums         *fileCache[exhibit.Sum]
	workbooks    workbook.Cache
	// reserving keeps the reserve from taking back space that a change is about to use.
	reserving *sync.Mutex
}

// NewMachine touches nothing until it is used.
func NewMachine(data, pictureCache string) *Machine {
	return &Machine{
		FreeSpace: files.FreeSpace, Reached: func(string) {},
		data: data, pictureCache: pictureCache, reserving: &sync.Mutex{},
		hidden:    &hiddenList{path: filepath.Join(data, hiddenFile)},
		metadata:  &fileCache[[]metadata.Record]{path: filepath.Join(data, metadataFile)},
		sums:      &fileCache[exhibit.Sum]{path: filepath.Join(data, sumsFile)},
		workbooks: workbook.Cache(filepath.Join(data, workbooksCache)),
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

// WithNothingHidden returns a Machine on which nothing is hidden, to read an exhibit as the kiosk that it came from did.
func (m *Machine) WithNothingHidden() *Machine {
	other := *m
	other.hidden = &hiddenList{}
	return &other
}

// LiesIn reports whether the machine's own files are inside a folder.
func (m *Machine) LiesIn(dir string) bool { return files.Within(dir, m.pictureCache) != "" }
