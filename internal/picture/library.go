// Package picture turns the files of a pictures folder into pictures to show: it
// follows the folder, has each file decoded once into a cache, and renders views from there.
package picture

import (
	"cmp"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/picture/vips"
)

// Library keeps an exhibit in step with its folder. It is safe for concurrent use.
type Library struct {
	folder   *folder.Folder
	cache    Cache
	logo     *Logo
	log      *slog.Logger
	onSurvey func(Survey)
	timing   timing
	crashes  crashnote.Notes

	decoders   decoders
	previewing *semaphore.Weighted // one at a time, for a Pi's memory
	caching    sync.Mutex          // one at a time, as there is one crash note for it

	side   atomic.Int64  // the short side of the screen, or 0 until it is known
	work   chan struct{} // wakes Prepare
	unseen unseen
	survey atomic.Pointer[Survey]

	// mu is held while the folder is listed, but never while a picture is decoded.
	mu       sync.Mutex
	listing  folder.Listing
	items    []item
	cached   []string // the names in the cache
	failures map[folder.FileID]failure
	parts    map[string]partOutcome // by name; it is replaced, never changed
	crashed  []folder.FileID        // refused, though that could not be written in the cache
	starting bool                   // no picture has been on show yet, and the first is being waited for
	counts   [2]int                 // of files and playable pictures, as last logged
}

// timing is how long things are waited for.
type timing struct {
	settle time.Duration // a file that changed this lately is still being copied
	rescan time.Duration // in case an event was missed
	retry  time.Duration // after a failure that was the machine's
	start  time.Duration // for the first picture, before the bundled ones stand in
	grace  time.Duration // a game may go on this long with a picture that has been replaced
}

// item is an Entry with what it is made from.
type item struct {
	exhibit.Entry
	file folder.File
	// prepared is of an earlier file with this name until the present one is ready.
	prepared prepared
}

func (it *item) use(p prepared) {
	it.prepared = p
	it.Key = p.key()
	it.Size = p.size
	it.Err = nil
}

func (it *item) upToDate() bool { return it.prepared.id == it.file.ID }

type failure struct {
	err error
	at  time.Time
}

// New returns a Library that has not looked at its folder yet. It calls onSurvey,
// one call at a time, whenever the Survey may have changed.
func New(f *folder.Folder, cache Cache, log *slog.Logger, onSurvey func(Survey)) *Library {
	return &Library{
		folder: f, cache: cache, logo: &Logo{path: f.LogoPath}, log: log, onSurvey: onSurvey,
		timing:   timing{settle: time.Second, rescan: time.Minute, retry: 30 * time.Minute, start: 45 * time.Second, grace: time.Hour},
		decoders: newDecoders(vips.Decoders()), previewing: semaphore.NewWeighted(1),
		work: make(chan struct{}, 1), starting: true, counts: [2]int{-1, -1},
	}
}

// Logo returns the exhibit's logo.
func (l *Library) Logo() *Logo { return l.logo }

// Refresh lists the folder and the cache again. It reads no picture, and waits for none.
func (l *Library) Refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.update(l.folder.List())
}

// ChangeCaptions is the folder's Change and then Refresh, but looks at the pictures' files only once.
func (l *Library) ChangeCaptions(change func(*captions.Editor) error) error {
	l.mu.Lock() // so that no Refresh comes between, with newer files than these
	defer l.mu.Unlock()
	listing, err := l.folder.ChangeAndList(change)
	l.update(listing)
	return err
}

// update publishes a listing. The caller holds mu.
func (l *Library) update(listing folder.Listing) {
	before := make(map[string]prepared, len(l.items))
	for _, it := range l.items {
		if it.Key != "" {
			before[it.Name] = it.prepared
		}
	}
	l.listing = listing
	known := l.cache.list()
	for _, id := range l.crashed {
		delete(known.ready, id)
		known.refused[id] = errCrashes
	}
	l.cached = known.names

	l.items = make([]item, len(l.listing.Pictures))
	failures := map[folder.FileID]failure{}
	for i, p := range l.listing.Pictures {
		id := p.File.ID
		if f, ok := l.failures[id]; ok && time.Since(f.at) < l.timing.retry {
			failures[id] = f
		}
		it := &l.items[i]
		it.Picture = exhibit.Picture{Name: p.Name, Crop: p.Crop, Captions: p.Captions, Details: p.Details, Recordings: p.Recordings}
		it.Hidden = p.Hidden
		it.CaptionSource = p.Source
		it.file = p.File
		it.Err = cmp.Or(known.refused[id], failures[id].err)
		if ready, ok := known.ready[id]; ok {
			it.use(ready)
		} else if old, ok := before[p.Name]; ok && it.Err == nil && old.id != id {
			it.use(old) // the old picture stays until its replacement is ready
		}
	}
	l.failures = failures
	l.publish()
	l.logCounts()
	l.wake()
}

func (l *Library) logCounts() {
	if counts := [2]int{len(l.items), l.survey.Load().Playable}; counts != l.counts {
		l.counts = counts
		l.log.Info("exhibit", "folder", l.folder.Dir(), "files", counts[0], "playable", counts[1])
	}
}
