// Package folder reads and changes a curator's folder of pictures. It never
// alters a picture's bytes, and a power cut leaves each change made or not made.
package folder

import (
	"crypto/rand"
	"crypto/sha256"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// Folder is the pictures folder. The caller must make its changes one at a time; anything
// else may run beside them. The error for a picture or a ticket that does not exist is an fs.ErrNotExist.
type Folder struct {
	dir      string
	cacheDir string
	settings func() settings.Settings

	metadata *metadataCache
	hidden   *hiddenMemory

	// mu keeps List from seeing half a change.
	mu sync.RWMutex
	// reserving keeps the reserve from taking back space that a change is about to use.
	reserving sync.Mutex
	// uploadPrefix tells this run's unfinished uploads from those that a power cut left.
	uploadPrefix string

	// Tests replace these, to fill the card and to cut the power.
	free    func(dir string) (int64, error)
	reached func(step string)
}

// New touches nothing until it is used. The cache is passed over if it lies inside the folder.
func New(dir, cacheDir string, current func() settings.Settings) *Folder {
	data := current().Data
	absolute, _ := filepath.Abs(dir)
	return &Folder{
		dir: dir, cacheDir: cacheDir, settings: current,
		metadata:     &metadataCache{path: filepath.Join(data, metadataFile)},
		hidden:       &hiddenMemory{path: filepath.Join(data, hiddenFile), dir: absolute},
		uploadPrefix: files.TempPrefix + rand.Text(), free: files.FreeSpace, reached: func(string) {},
	}
}

// Dir returns the folder's path.
func (f *Folder) Dir() string { return f.dir }

// LanguagesDir returns the folder of the exhibit's own language files.
func (f *Folder) LanguagesDir() string { return filepath.Join(f.dir, languagesFolder) }

// LogoPath returns the logo's file, or "" if there is none.
func (f *Folder) LogoPath() string { return f.settings().LogoPath() }

// Listing is the folder at one moment.
type Listing struct {
	// Pictures are in the order of the exhibit.
	Pictures []Picture
	Folders  []string
	// Problems are those with the folder or the captions, rather than with one picture.
	Problems []error
	// Notes are advice that needs no action if all looks right, such as the code page that a sheet was read in.
	Notes []phrase.Phrase
	// HasOvertakenEdits is set until DropOvertakenEdits is called.
	HasOvertakenEdits bool

	sheetSums map[string][sha256.Size]byte // by true path
}

// HasRead reports whether a sheet, given by its true path, still has the bytes that were listed.
func (l Listing) HasRead(path string) bool {
	sum, listed := l.sheetSums[path]
	if !listed {
		return false
	}
	data, err := files.Read(path, captions.MaxSheetBytes)
	return err == nil && sha256.Sum256(data) == sum
}

// Picture is a file with what the captions say of it.
type Picture struct {
	captions.Label
	File       File
	Recordings exhibit.Recordings
}

// List reads the names and the captions, but decodes no picture.
func (f *Folder) List() Listing {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return f.list(f.walk())
}

func (f *Folder) list(found walkResult) Listing {
	l := Listing{Folders: found.folders, Problems: found.problems, sheetSums: map[string][sha256.Size]byte{}}
	options := f.captionOptions(found, func(err error) { l.Problems = append(l.Problems, err) })
	options.OnOvertaken = func() { l.HasOvertakenEdits = true }
	dir := files.Resolve(f.dir)
	options.OnRead = func(file string, data []byte) {
		if len(data) > 0 {
			l.sheetSums[filepath.Join(dir, file)] = sha256.Sum256(data)
		}
	}
	labels, problems, notes := captions.Read(f.dir, found.names, options)
	l.Notes = notes
	for _, problem := range problems {
		l.Problems = append(l.Problems, problem)
	}
	l.Pictures = slices.Grow(l.Pictures, len(labels))
	recordings, strays := matchRecordings(found.names, found.recordings)
	l.Problems = append(l.Problems, strays...)
	for _, label := range labels {
		paths := recordings[label.Name]
		for tag, name := range paths {
			paths[tag] = found.byName[name].Path
		}
		l.Pictures = append(l.Pictures, Picture{label, found.byName[label.Name], paths})
	}
	f.metadata.save(found)
	if found.hasSheet { // with none, one may be about to arrive
		f.hidden.update(labels)
	}
	return l
}

// captionOptions calls report for each sidecar that is needed and cannot be read.
func (f *Folder) captionOptions(found walkResult, report func(error)) captions.Options {
	current := f.settings()
	return captions.Options{
		CodePage: current.CaptionsEncoding, WorkbookCache: filepath.Join(current.Data, workbookCache), HiddenBefore: f.hidden.get(),
		Metadata: func(name string) []metadata.Record {
			records, problems := f.metadata.recordsOf(found, name)
			for _, err := range problems {
				report(err)
			}
			return records
		},
	}
}

// Change makes changes to the captions, and saves all or none. change may be
// called again with a new Editor, if the saving has to start again. It must not use the Folder.
func (f *Folder) Change(change func(*captions.Editor) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.retry(func(t tree) error { return t.edit(change) })
}

// ChangeAndList is Change and then List, whether or not that fails. It is quicker, as it looks at the pictures' files only once.
func (f *Folder) ChangeAndList(change func(*captions.Editor) error) (Listing, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	found, err := f.retryWithWalk(func(t tree) error { return t.edit(change) })
	if !found.hasSheet {
		found = f.walk() // there may be one now
	}
	return f.list(found), err
}

// Edit changes a picture's captions, translations, crop or hiding, as Change does.
func (f *Folder) Edit(name string, change func(*captions.Label)) error {
	return f.Change(func(e *captions.Editor) error { return e.Edit(name, change) })
}

// DropOvertakenEdits forgets for good the edits of cells that a workbook has since changed.
// They would otherwise apply again if a cell went back to what it was.
func (f *Folder) DropOvertakenEdits() error {
	return f.Change(func(*captions.Editor) error { return nil })
}

// Move takes a picture to an index in the Listing, or the nearest that there is.
func (f *Folder) Move(name string, to int) error {
	return f.Change(func(e *captions.Editor) error { return e.Move(name, to) })
}

// OnStep has a function called between the steps of each change, so that a test can interfere there.
func (f *Folder) OnStep(reached func(step string)) { f.reached = reached }

func (f *Folder) tree() tree { return f.treeOf(f.walk()) }

func (f *Folder) treeOf(found walkResult) tree {
	return tree{dir: f.dir, names: found.names, recordings: found.recordings, options: f.captionOptions(found, func(error) {})} // List reports them
}

func (f *Folder) create() error {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return phrase.Errorf("the pictures folder cannot be made: %w", err)
	}
	return nil
}
