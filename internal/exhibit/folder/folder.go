// Package folder reads and changes an exhibit's folder. It never alters
// a picture or a sheet, and a power cut leaves each change made or not made.
package folder

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// Folder is safe for concurrent use. The error for a picture or a ticket that does not exist is an fs.ErrNotExist.
type Folder struct {
	// OnExchange, if set, is called once another exhibit is in the folder and before that is read, so that its settings can be.
	OnExchange func()

	machine  *Machine
	dir      string
	settings func() settings.Settings
	staged   bool
	// uploadPrefix tells this run's unfinished uploads from those that a power cut left.
	uploadPrefix string

	listing atomic.Pointer[Listing]

	// mu is held for each reading and each change.
	mu     sync.Mutex
	store  store
	labels labels
	// expected are the names of the pictures that are being uploaded.
	expected atomic.Pointer[[]string]
}

// Listing is an exhibit at one moment. It never changes.
type Listing struct {
	*catalogue.Exhibit
	Contents Contents
	// Recordings are names in Contents, by picture.
	Recordings map[string]exhibit.Recordings
	// Sheets are those in the folder, and Imported those of each import, by its At.
	Sheets   *sheet.Labels
	Imported map[int]*sheet.Labels

	// Problems are those with the folder or the captions, rather than with one picture.
	Problems []error
	// Notes are advice that needs no action if all looks right, such as the code page that a sheet was read in.
	Notes []phrase.Phrase
	// dismissed are the IDs of the Mistakes among those.
	dismissed []string
}

// with returns the same files under another catalogue.
func (l Listing) with(c catalogue.Catalogue) *Listing {
	l.Exhibit = l.Resolve(c)
	return &l
}

// Machine returns the one that it is on.
func (f *Folder) Machine() *Machine { return f.machine }

// Dir returns the folder's path.
func (f *Folder) Dir() string { return f.dir }

// Settings returns those in force.
func (f *Folder) Settings() settings.Settings { return f.settings() }

// LanguagesDir returns the folder of the exhibit's own language files.
func (f *Folder) LanguagesDir() string { return filepath.Join(f.dir, LanguagesFolder) }

// Listing returns the exhibit as it was last read or changed. Only the first call waits.
func (f *Folder) Listing() *Listing {
	if l := f.listing.Load(); l != nil {
		return l
	}
	return f.Read()
}

// IsBehind reports whether a picture has been hidden in another exhibit since this one was read.
func (f *Folder) IsBehind() bool {
	l := f.listing.Load()
	return l != nil && !maps.Equal(l.Catalogue.Hidden.With(f.machine.Hidden()), l.Catalogue.Hidden)
}

// Read looks at the folder again. It decodes no picture, and writes nothing but caches.
func (f *Folder) Read() *Listing {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.read()
}

func (f *Folder) read() *Listing {
	f.store.load()
	found := f.Walk()
	earlier, problems := f.leftByEarlierRelease(found)
	c := f.store.catalogue
	if earlier != nil {
		c.Preferred = slices.Concat(c.Preferred, catalogue.PreferredIn(earlier.Edits))
	}
	l := f.resolve(found, c, earlier != nil)
	if earlier != nil {
		l = f.resolve(found, l.Migrate(*earlier), false) // which also passes over the rows of deleted pictures
	}
	for _, problem := range problems {
		l.addMistake(problem)
	}
	if f.store.damage != nil {
		l.addMistake(f.store.damage)
	}
	f.publish(l)
	return l
}

func (f *Folder) publish(l *Listing) {
	f.store.set(l.Catalogue)
	f.listing.Store(l)
	if f.dir == f.machine.pictures {
		f.machine.onShow.Store(l.Exhibit)
	}
	if !f.staged {
		f.machine.metadata.save(l.Contents, File.metadataKey)
		f.machine.sums.save(l.Contents, File.sumKey)
	}
}

// Refresh is Read, and stores what that finds: a sheet that has changed, a file that has been renamed, or an earlier release's edits.
// It first finishes any change that a power cut broke off. Even if it fails, the Listing is right, and the next one tries again.
func (f *Folder) Refresh() (*Listing, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.refresh()
}

func (f *Folder) refresh() (*Listing, error) {
	f.store.load()
	if c := f.store.catalogue; len(c.Moves) > 0 {
		_ = f.move(c.Moves) // a picture that cannot be moved stays what it was
		c.Moves = nil
		f.store.set(c)
	}
	l := f.read()
	err := f.save(l.Catalogue)
	if !f.staged {
		err = errors.Join(err, f.rememberHidden(l))
	}
	return l, err
}

// Edit changes the catalogue, all or not at all. It lists no folder and parses no sheet.
func (f *Folder) Edit(change func(*catalogue.Draft) error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.edit(change)
}

func (f *Folder) edit(change func(*catalogue.Draft) error) error {
	l := f.listing.Load()
	if isAnother := f.store.load(); isAnother || l == nil || f.IsBehind() {
		l = f.read()
	}
	draft := l.Draft()
	if err := change(draft); err != nil {
		return err
	}
	l = l.with(draft.Catalogue)
	if err := f.save(l.Catalogue); err != nil {
		return err
	}
	f.publish(l)
	if !f.staged {
		_ = f.rememberHidden(l) // the catalogue has it too, and each refresh tries again
	}
	return nil
}

// save writes nothing if the file says the same already.
func (f *Folder) save(c catalogue.Catalogue) error {
	data := c.Encode()
	if bytes.Equal(data, f.store.data) {
		return nil
	}
	if err := f.WithRoom(func() error { return f.store.write(data) }); err != nil {
		return phrase.Errorf("the change cannot be saved: %w", files.Cause(err))
	}
	f.machine.Reached("catalogue saved")
	return nil
}

func (f *Folder) rememberHidden(l *Listing) error {
	return f.WithRoom(func() error { return f.machine.hidden.add(l.Catalogue.Hidden) })
}

// commit stores a catalogue, and then moves the files that it says. Once it is stored, not even a power cut stops them.
func (f *Folder) commit(c catalogue.Catalogue) error {
	before := f.store.catalogue
	if err := f.save(c); err != nil {
		return err
	}
	err := f.move(c.Moves)
	if err != nil {
		var back []catalogue.Move
		for _, m := range c.Moves {
			back = append(back, catalogue.Move{From: m.To, To: m.From})
		}
		_ = f.move(back) // what stays in the trash can still be brought back
		c = before
	}
	c.Moves = nil
	f.store.set(c)
	_, _ = f.refresh() // the moves that are still stored have nothing left to do
	return err
}

// move passes over the files that have gone already, and goes on after a failure.
func (f *Folder) move(moves []catalogue.Move) (failed error) {
	changed := map[string]bool{}
	for _, m := range moves {
		from, to := f.pathOf(m.From), f.pathOf(m.To)
		if !files.Exists(from) {
			continue
		}
		if err := f.WithRoom(func() error { return files.Move(from, to) }); err != nil {
			failed = cmp.Or(failed, files.Cause(err))
			continue
		}
		changed[filepath.Dir(from)] = true
		changed[filepath.Dir(to)] = true
		f.machine.Reached("file moved")
	}
	for dir := range changed {
		failed = cmp.Or(failed, files.SyncDir(dir))
	}
	return failed
}

// pathOf takes one end of a Move, which may be in the machine's trash.
func (f *Folder) pathOf(name string) string {
	if inTrash, ok := strings.CutPrefix(name, TrashFolder+"/"); ok {
		return filepath.Join(f.machine.TrashDir(), inTrash)
	}
	return filepath.Join(f.dir, name)
}

// Create makes the folder if need be.
func (f *Folder) Create() error {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return phrase.Errorf("the card cannot be written: %w", files.Cause(err))
	}
	return nil
}

// Exchange swaps the folder with another, in one step. Uploads that are still arriving keep their paths.
func (f *Folder) Exchange(other string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	dir := files.Resolve(f.dir)
	uploads, _ := fs.Glob(os.DirFS(dir), f.uploadPrefix+"*")
	for _, name := range uploads {
		_ = os.Link(filepath.Join(dir, name), filepath.Join(other, name)) // failing that, Upload.Check says so
	}
	err := unix.Renameat2(unix.AT_FDCWD, other, unix.AT_FDCWD, dir, unix.RENAME_EXCHANGE)
	for _, name := range uploads {
		_ = os.Remove(filepath.Join(other, name))
	}
	switch {
	case errors.Is(err, unix.EINVAL) || errors.Is(err, unix.EXDEV) || errors.Is(err, unix.EBUSY):
		return phrase.Errorf("%s cannot be replaced in one step; it must be an ordinary folder, not a mount point, on a file system such as ext4: %w", dir, err)
	case err != nil:
		return phrase.Errorf("%s cannot be replaced: %w", dir, err)
	}
	// The change has been made. If this fails, a power cut can only bring back the other exhibit, whole.
	_ = files.SyncDir(filepath.Dir(dir))
	_ = files.SyncDir(filepath.Dir(other))
	f.machine.Reached("exchanged")
	if f.OnExchange != nil {
		f.OnExchange()
	}
	_, _ = f.refresh() // the next one tries again
	return nil
}

// RemoveLeftovers removes what a power cut left of an upload, an edit or a deletion.
func (f *Folder) RemoveLeftovers() {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, _ = f.refresh() // which finishes the deletion, if that was stored
	names, _ := files.Names(f.dir)
	for _, name := range names {
		if files.IsUnfinished(name) || IsUpload(name) && !strings.HasPrefix(name, f.uploadPrefix) {
			_ = os.Remove(filepath.Join(f.dir, name)) // one that stays does no harm
		}
	}
	f.machine.sheets.RemoveLeftovers()
	_ = os.RemoveAll(filepath.Join(f.machine.data, earlierWorkbooks))
	_ = os.Remove(filepath.Join(f.machine.data, earlierMetadata))
}
