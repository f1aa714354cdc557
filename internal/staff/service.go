// Package staff is the one way to read and change a kiosk. The staff screens,
// the staff page, sticks and the card all go through its Service, and hold no rules of their own.
package staff

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/words/phrase"
)

// Options is what a Service works on. Only Settings, Hardware and Log are needed.
type Options struct {
	Settings *settings.Store
	Hardware Hardware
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

// Service is all that staff can see and do: the settings and the Status, and five parts. It is safe for concurrent use.
//
// Each verb changes one thing, starting from what is stored at that moment. Verbs
// are applied one at a time in the order asked, and are in force when they return.
type Service struct {
	// Exhibit is the one on show, unless the Service came from Exhibits.Enter.
	Exhibit  *Exhibit
	Exhibits *Exhibits
	Machine  *Machine
	Access   *Access
	Plays    *Plays

	options  Options
	settings *settings.Store
	log      *slog.Logger
	unlock   func()
	// queues are by settings.Scope. The machine's settings have their own, so that the screen can be set up during a long import.
	queues [2]queue

	reloading sync.Mutex
	snapshot  atomic.Pointer[Snapshot]

	exhibitLog, machineLog problemLog
}

// ErrReadOnly is the error for a change to a Service that was opened with ReadOnly.
var ErrReadOnly = phrase.Errorf("the exhibit is open only for reading")

// queue runs changes one at a time, in the order that they were asked for.
type queue struct {
	turn     *semaphore.Weighted
	readOnly bool
}

func (q queue) run(ctx context.Context, change func() error) error {
	if q.readOnly {
		return ErrReadOnly
	}
	if q.turn.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	defer q.turn.Release(1)
	return change()
}

// Open claims a data folder, and fails only if another kiosk has it. Pictures are not looked at until Run or Check.
func Open(o Options) (*Service, error) {
	current := o.Settings.Current()
	s := &Service{options: o, settings: o.Settings, log: o.Log, unlock: func() {}}
	for scope := range s.queues {
		s.queues[scope] = queue{semaphore.NewWeighted(1), o.ReadOnly}
	}
	if !o.ReadOnly {
		if err := s.lock(current.Data); err != nil {
			return nil, err
		}
		_ = os.MkdirAll(current.Pictures, 0o755) // so that there is somewhere to put them
	}
	s.Machine = &Machine{hardware: o.Hardware, settings: s.Settings, log: o.Log, readOnly: o.ReadOnly}
	s.Access = &Access{secrets: secrets.Open(current.Data), queue: s.queues[settings.Machine]}
	s.Plays = &Plays{stats: stats.Open(cmp.Or(o.StatsDir, current.Data), o.Log), service: s}

	cache, cacheErr := picture.OpenCache(current.Data)
	f := folder.NewMachine(current.Data, current.Pictures, cache.Dir()).Open(current.Pictures, s.settings.Current)
	library := picture.New(f, cache, s.log, func(state picture.State) { s.Exhibit.publish(state) })
	library.UseCrashNotes(o.Crashes)
	s.Exhibits = newExhibits(s, f)
	s.useExhibit(f, library)
	s.Exhibit.cacheErr = cacheErr
	if !o.ReadOnly {
		s.Exhibits.adopt()
	}
	return s, nil
}

func (s *Service) useExhibit(f *folder.Folder, library *picture.Library) {
	f.OnExchange = s.settings.Reload
	s.Exhibit = &Exhibit{service: s, queue: s.queues[settings.Exhibit], folder: f, transfer: transfer.For(f, s.Exhibits.shelf), library: library}
	s.snapshot.Store(s.newSnapshot(s.snapshotSources()))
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
	s.Exhibits.closeIf(func(*opened) bool { return true })
	s.Exhibits.forgetOffers(0)
	return s.Plays.stats.Close()
}

// Run follows the files as people change them, and prepares pictures, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	e := s.Exhibit
	s.Refresh()
	var running sync.WaitGroup
	running.Go(func() { e.library.Prepare(ctx) })
	running.Go(func() { e.removeLeftovers(ctx) })
	folder.Watcher{Settle: time.Second / 4, Rescan: time.Minute, Retry: 15 * time.Minute, Log: s.log}.Watch(ctx, e.folder, func(mustRead bool) {
		if s.reloadSettings() || mustRead {
			e.refresh()
			e.sweep()
		}
		if !s.options.ReadOnly {
			s.Exhibits.closeIf((*opened).isIdle)
			s.Exhibits.forgetOffers(offerLasts)
		}
	})
	running.Wait()
}

// Refresh reads the settings and the pictures folder again.
func (s *Service) Refresh() {
	s.reloadSettings()
	s.Exhibit.refresh()
}

// change makes a change to the files of the exhibit or of the machine, and puts it in force.
func (s *Service) change(ctx context.Context, scope settings.Scope, do func() error) error {
	return s.queues[scope].run(ctx, func() error {
		s.settings.Reload() // a file may have been edited a moment ago
		err := do()
		if scope == settings.Exhibit {
			s.Refresh()
		} else {
			s.reloadSettings()
		}
		if !s.IsOnShow() {
			shelf.Stamp(s.Exhibit.folder.Dir())
			s.Exhibits.onShow.catchUp()
		}
		return err
	})
}
