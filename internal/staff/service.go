// Package staff is the one way to read and change an exhibit. The staff screens,
// the staff page, sticks and the card all go through its Service, and hold no rules of their own.
package staff

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"reflect"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/phrase"
)

// Options is what a Service works on. Only Settings, Machine and Log are needed.
type Options struct {
	Settings *settings.Store
	Machine  Machine
	Log      *slog.Logger
	Version  string

	// ReadOnly is for a command that may run beside a kiosk. It takes no lock, and every change is refused.
	ReadOnly bool
	// StatsDir keeps plays somewhere other than the data folder.
	StatsDir string
	Crashes  crashnote.Notes

	// Report, if set, describes the kiosk for a bug report, which is saved to a stick with the exhibit.
	Report func(context.Context, Status) string

	// OnSnapshot and OnPictures hear of each change that visitors will see, on any goroutine.
	OnSnapshot func(Snapshot)
	OnPictures func([]exhibit.Picture)
}

// Service is all that staff can see and do. It is safe for concurrent use.
//
// Each verb changes one thing, starting from what is stored at that moment. Verbs
// are applied one at a time in the order asked, and are in force when they return.
type Service struct {
	options  Options
	settings *settings.Store
	secrets  *secrets.File
	folder   *folder.Folder
	library  *picture.Library
	stats    *stats.DB
	machine  Machine
	log      *slog.Logger
	fonts    text.Coverage

	unlock func()
	// queues order the changes, by settings.Scope. The machine's settings have
	// their own, so that the screen can be set up during a long import.
	queues   [2]*semaphore.Weighted
	mounting sync.Mutex // a stick can be mounted only once at a time
	hotspot  hotspotSlot
	backedUp atomic.Pointer[folder.Fingerprint]

	reloading sync.Mutex
	snapshot  atomic.Pointer[Snapshot]
	onShow    []exhibit.Picture // as last published; the library's calls guard it
	cacheErr  error
	playsErr  atomic.Pointer[error] // from the last time that they were counted
	speech    speechFailures

	exhibitLog, machineLog problemLog
}

// ErrReadOnly is the error for a change to a Service that was opened with ReadOnly.
var ErrReadOnly = phrase.Errorf("the exhibit is open only for reading")

// Open claims a data folder, and fails only if another kiosk has it. Pictures are not looked at until Run or Check.
func Open(o Options) (*Service, error) {
	current := o.Settings.Current()
	s := &Service{
		options: o, settings: o.Settings, machine: o.Machine, log: o.Log,
		secrets: secrets.Open(current.Data),
		stats:   stats.Open(cmp.Or(o.StatsDir, current.Data), o.Log),
		queues:  [2]*semaphore.Weighted{semaphore.NewWeighted(1), semaphore.NewWeighted(1)},
		unlock:  func() {},
	}
	if !o.ReadOnly {
		if err := s.lock(current.Data); err != nil {
			return nil, err
		}
		_ = os.MkdirAll(current.Pictures, 0o755) // so that there is somewhere to put them
	}
	var cache picture.Cache
	cache, s.cacheErr = picture.OpenCache(current.Data)
	s.folder = folder.New(current.Pictures, cache.Dir(), o.Settings.Current)
	s.library = picture.New(s.folder, cache, o.Log, s.surveyed)
	s.library.UseCrashNotes(o.Crashes)
	s.snapshot.Store(s.newSnapshot(s.snapshotSources()))
	return s, nil
}

// lock keeps out a second kiosk, whose changes would overwrite this one's. A
// folder that cannot be locked at all cannot be written either, and visitors can still play.
func (s *Service) lock(data string) error {
	unlock, err := files.LockFolder(data)
	switch {
	case errors.Is(err, files.ErrLocked):
		return phrase.Errorf("another kiosk is already running with its data in %s; stop it, or give this one another folder with --data", data)
	case err != nil:
		s.log.Warn("the data folder cannot be locked", "reason", err)
	default:
		s.unlock = unlock
	}
	return nil
}

// Close saves the plays that are waiting, and frees the data folder.
func (s *Service) Close() error {
	defer s.unlock()
	return s.stats.Close()
}

// Run follows the files as people change them, and prepares pictures, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	s.Refresh()
	var running sync.WaitGroup
	running.Go(func() { s.library.Prepare(ctx) })
	running.Go(func() {
		_ = s.inOrder(ctx, settings.Exhibit, s.folder.RemoveLeftovers) // any that stay do no harm
	})
	s.maintain(ctx)
	s.library.Watch(ctx, func() {
		s.Refresh()
		s.maintain(ctx)
	})
	running.Wait()
}

// maintain does the writing that a refresh may call for.
func (s *Service) maintain(ctx context.Context) {
	if !s.options.ReadOnly {
		s.folder.FillReserve()
	}
	if s.library.Survey().HasOvertakenEdits {
		_ = s.inOrder(ctx, settings.Exhibit, s.folder.DropOvertakenEdits) // it is tried again at the next refresh
	}
}

// Refresh reads the settings and the pictures folder again.
func (s *Service) Refresh() {
	s.library.WillRefresh()
	s.reloadSettings()
	s.library.Refresh()
}

// change makes a change to the exhibit, and puts it in force.
func (s *Service) change(ctx context.Context, do func() error) error {
	return s.changeIn(ctx, settings.Exhibit, do)
}

func (s *Service) changeIn(ctx context.Context, scope settings.Scope, do func() error) error {
	return s.inOrder(ctx, scope, func() error {
		s.settings.Reload() // a file may have been edited a moment ago
		err := do()
		if scope == settings.Exhibit {
			s.Refresh()
		} else {
			s.reloadSettings()
		}
		return err
	})
}

// inOrder runs do alone, after all that were asked for before it.
func (s *Service) inOrder(ctx context.Context, scope settings.Scope, do func() error) error {
	if s.options.ReadOnly {
		return ErrReadOnly
	}
	if err := s.queues[scope].Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.queues[scope].Release(1)
	return do()
}

// surveyed hears of each change in the library, one call at a time.
func (s *Service) surveyed(survey picture.Survey) {
	s.exhibitLog.logNew(s.log, s.exhibitProblems(survey))
	if len(survey.OnShow) == 0 || reflect.DeepEqual(survey.OnShow, s.onShow) {
		return
	}
	s.onShow = survey.OnShow
	if s.options.OnPictures != nil {
		s.options.OnPictures(survey.OnShow)
	}
}
