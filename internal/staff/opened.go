package staff

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/words/phrase"
)

// ErrExhibitMoved ends what was being done in an exhibit when its folder came to hold another.
var ErrExhibitMoved = phrase.Errorf("the exhibit was put on show, taken off or deleted meanwhile; try again")

// closeAfter is how long a saved exhibit stays in memory with nobody in it.
const closeAfter = 10 * time.Minute

// opened is an exhibit that staff are working in, for as long as it stays in one folder.
type opened struct {
	id      ExhibitID
	service *Service
	ctx     context.Context
	end     context.CancelCauseFunc
	// preparing has the goroutine that prepares a saved exhibit's pictures.
	preparing sync.WaitGroup

	// Exhibits.mu guards these.
	users    int
	lastLeft time.Time
}

// Enter returns a Service whose Exhibit and settings are those of any exhibit. Its verbs must be given
// the Context that it returns, which ends with ErrExhibitMoved before they could reach another. Call leave when done.
func (all *Exhibits) Enter(ctx context.Context, id ExhibitID) (_ *Service, _ context.Context, leave func(), err error) {
	var o *opened
	all.shelf.Hold(func(list shelf.List) {
		var e shelf.Entry
		if e, err = list.Find(id); err != nil {
			return
		}
		o = all.open(e)
		if !e.OnShow {
			o.service.catchUp() // it may write in the folder
		}
	})
	if err != nil {
		return nil, nil, nil, err
	}

	// It is the exhibit's child and not the caller's, so that it has ended by the time that the queue moves on.
	inner, cancel := context.WithCancel(o.ctx)
	unhook := context.AfterFunc(ctx, cancel)
	return o.service, inner, func() {
		unhook()
		cancel()
		all.mu.Lock()
		defer all.mu.Unlock()
		o.users--
		o.lastLeft = time.Now()
	}, nil
}

func (all *Exhibits) open(e shelf.Entry) *opened {
	all.mu.Lock()
	defer all.mu.Unlock()
	o := all.opened[e.ID]
	if o == nil {
		o = &opened{id: e.ID, service: all.onShow}
		o.ctx, o.end = context.WithCancelCause(context.Background())
		if !e.OnShow {
			o.service = all.onShow.beside(e.Dir)
			o.preparing.Go(func() { o.service.Exhibit.library.Prepare(o.ctx) })
		}
		all.opened[e.ID] = o
	}
	o.users++
	return o
}

// beside returns a Service for the saved exhibit in a folder, on the same machine.
func (s *Service) beside(dir string) *Service {
	other := &Service{
		Exhibits: s.Exhibits, Machine: s.Machine, Access: s.Access, Plays: s.Plays, queues: s.queues,
		options: Options{Version: s.options.Version, ReadOnly: s.options.ReadOnly}, settings: s.settings.For(dir), log: slog.New(slog.DiscardHandler),
	}
	f := s.Exhibit.folder.Machine().Open(dir, other.settings.Current)
	other.useExhibit(f, s.Exhibit.library.Beside(f))
	other.Exhibit.refresh()
	return other
}

// IsOnShow reports whether its Exhibit is the one that visitors see.
func (s *Service) IsOnShow() bool { return s == s.Exhibits.onShow }

// catchUp takes in what has been done in another exhibit and holds in all: the machine's settings, and hiding.
func (s *Service) catchUp() {
	s.reloadSettings()
	if s.Exhibit.folder.IsBehind() {
		s.Exhibit.refresh()
	}
}

func (o *opened) isIdle() bool {
	isWaiting := func(e exhibit.Entry) bool { return e.Key == "" && e.Err == nil }
	return o.users == 0 && time.Since(o.lastLeft) > closeAfter && !slices.ContainsFunc(o.service.Exhibit.Pictures(), isWaiting)
}

func (all *Exhibits) closeIf(isDone func(*opened) bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for id, o := range all.opened {
		if isDone(o) {
			o.end(ErrExhibitMoved)
			o.preparing.Wait()
			delete(all.opened, id)
		}
	}
}
