// Package picture turns the files of a pictures folder into pictures to show: it
// has each file decoded once into a cache, and renders views from there.
package picture

import (
	"cmp"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/picture/decoder"
)

// Library keeps an exhibit in step with its folder. It is safe for concurrent use.
type Library struct {
	folder  *folder.Folder
	cache   Cache
	logo    *Logo
	log     *slog.Logger
	onState func(State)
	timing  timing
	crashes crashnote.Notes

	decoders   *decoder.Pool
	previewing *semaphore.Weighted // one at a time, for a Pi's memory

	side  *atomic.Int64 // the short side of the screen, or 0 until it is known
	work  chan struct{} // wakes Prepare
	state atomic.Pointer[State]

	// unusedSince has the files in the cache that nothing needs. Only Sweep uses it.
	unusedSince map[string]time.Time

	// mu is held while the items are brought up to date, but never while a picture is decoded.
	mu       sync.Mutex
	listing  *folder.Listing
	items    []item
	cached   []string // the names in the cache
	failures map[exhibit.FileID]failure
	parts    map[string]partOutcome // by name; it is replaced, never changed
	crashed  []exhibit.FileID       // refused, though that could not be written in the cache
	starting bool                   // no picture has been on show yet, and the first is being waited for
	logged   counts

	backlogSince time.Time
	backlogDone  int

	nextPublishing time.Time   // before which publishSoon waits
	publishing     *time.Timer // nil unless it is waiting
}

// timing is how long things are waited for.
type timing struct {
	settle time.Duration // a file that changed this lately is still being copied
	retry  time.Duration // after a failure that was the machine's
	start  time.Duration // for the first picture, before the bundled ones stand in
	grace  time.Duration // a file may be away this long, and not need preparing again
}

// item is an Entry with what it is made from.
type item struct {
	exhibit.Entry
	file     folder.File
	prepared prepared // once it has a Key
}

func (it *item) label(p *catalogue.Picture, listing *folder.Listing) {
	it.Picture = exhibit.Picture{
		Name: p.Name, File: p.ID, Key: it.Key, Size: it.Size,
		Crop: p.Crop, Captions: p.Captions, Details: p.Details, Recordings: listing.RecordingPaths(p.Name),
	}
	it.HiddenBy = p.HiddenBy
	it.Doubt = p.Doubt
	it.CaptionSource = p.Source
}

func (it *item) use(p prepared) {
	it.prepared = p
	it.Key = p.key()
	it.Size = p.size
	it.Err = nil
}

type failure struct {
	err error
	at  time.Time
}

// New returns a Library that has not looked at its folder yet. It calls onState,
// one call at a time, whenever the State may have changed.
func New(f *folder.Folder, cache Cache, log *slog.Logger, onState func(State)) *Library {
	return &Library{
		folder: f, cache: cache, logo: &Logo{path: func() string { return f.Settings().LogoPath() }}, log: log, onState: onState,
		timing:   timing{settle: time.Second, retry: 30 * time.Minute, start: 45 * time.Second, grace: time.Hour},
		decoders: decoder.NewPool(decoder.MachineSize()), previewing: semaphore.NewWeighted(1), side: &atomic.Int64{},
		work: make(chan struct{}, 1), starting: true, logged: counts{files: -1},
	}
}

// Beside returns the Library of another exhibit on the same machine. The two share the cache, the decoders and the screen's size.
func (l *Library) Beside(f *folder.Folder) *Library {
	other := New(f, l.cache, slog.New(slog.DiscardHandler), func(State) {})
	other.crashes = l.crashes
	other.decoders = l.decoders
	other.previewing = l.previewing
	other.side = l.side
	return other
}

// Logo returns the exhibit's logo.
func (l *Library) Logo() *Logo { return l.logo }

// Refresh takes in the folder's Listing, and lists the cache again. It reads no picture, and waits for none.
func (l *Library) Refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	known := l.cache.list()
	for _, id := range l.crashed {
		delete(known.ready, id)
		known.refused[id] = errCrashes
	}
	l.cached = known.names
	l.update(known)
}

// Relabel is Refresh after an edit, which changes no file. It does not look at the cache.
func (l *Library) Relabel() {
	l.mu.Lock()
	defer l.mu.Unlock()
	listing := l.folder.Listing()
	isSameFile := func(it item, p *catalogue.Picture) bool { return it.Name == p.Name && it.File == p.ID }
	if l.listing != nil && slices.EqualFunc(l.items, listing.Pictures, isSameFile) {
		l.listing = listing
		for i, p := range listing.Pictures {
			l.items[i].label(p, listing)
		}
		l.announce()
		return
	}
	known := inventory{ready: make(map[exhibit.FileID]prepared, len(l.items)), refused: map[exhibit.FileID]error{}}
	for _, it := range l.items {
		if it.Key != "" {
			known.ready[it.File] = it.prepared
		} else if _, mayPass := l.failures[it.File]; it.Err != nil && !mayPass {
			known.refused[it.File] = it.Err
		}
	}
	l.update(known)
}

// update publishes the folder's Listing. The caller holds mu.
func (l *Library) update(known inventory) {
	l.listing = l.folder.Listing()
	l.items = make([]item, len(l.listing.Pictures))
	failures := map[exhibit.FileID]failure{}
	for i, p := range l.listing.Pictures {
		file := l.listing.Contents.Files[p.Name]
		if f, ok := l.failures[file.ID]; ok && time.Since(f.at) < l.timing.retry {
			failures[file.ID] = f
		}
		it := &l.items[i]
		it.file = file
		it.label(p, l.listing)
		it.Err = cmp.Or(known.refused[file.ID], failures[file.ID].err)
		if ready, ok := known.ready[file.ID]; ok {
			it.use(ready)
		}
	}
	l.failures = failures
	l.announce()
}

// announce is publish, after a change that may have left work to do.
func (l *Library) announce() {
	l.publish()
	l.wake()
}
