package pictures

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"puzzlekiosk/internal/exhibit"
)

// Library keeps an exhibit in step with its folder. A survey of the folder is
// the truth; a file event only prompts one.
type Library struct {
	store *Store
	log   *slog.Logger
	sides chan int
	pace  pace

	side      int             // of the screen, or 0 until it is known
	last      map[string]Item // by name, as last surveyed
	failed    map[fileID]failure
	said      map[string]bool // complaints already in the log
	counts    [2]int          // of files and playable pictures, as last logged
	published []exhibit.Picture
	sweeper   sweeper
}

// pace is how long things are waited for.
type pace struct {
	settle   time.Duration // a file that changed this lately is still being copied
	rescan   time.Duration // in case an event was missed
	retry    time.Duration // after a failure that was the machine's
	patience time.Duration // for the first picture, before the bundled ones stand in
	grace    time.Duration // a game may go on this long with a picture that has gone
}

type failure struct {
	err error
	at  time.Time
}

// NewLibrary returns a Library that does nothing until Run.
func NewLibrary(store *Store, log *slog.Logger) *Library {
	return &Library{
		store: store, log: log, sides: make(chan int, 1), failed: map[fileID]failure{},
		pace: pace{settle: time.Second, rescan: time.Minute, retry: 30 * time.Minute, patience: 45 * time.Second, grace: time.Hour},
	}
}

// SetSide gives the short side of the screen. Nothing is prepared until it is
// known. It never blocks, and is for one goroutine.
func (l *Library) SetSide(side int) {
	l.store.side.Store(int64(side))
	replace(l.sides, side)
}

// Run calls publish with the pictures to play, at the start and whenever they
// change, until ctx ends. With none in the folder, those are the bundled ones.
// It calls surveyed before each survey, since the folder holds settings too.
func (l *Library) Run(ctx context.Context, publish func([]exhibit.Picture), surveyed func()) {
	changes := watch(l.log)
	defer changes.close()
	// An exhibit should open with its own pictures, but not at any price.
	var first sync.Once
	standIn := time.AfterFunc(l.pace.patience, func() { first.Do(func() { publish(Bundled()) }) })
	defer standIn.Stop()
	show := func(s Survey, more bool) {
		pictures := s.Playable()
		if len(pictures) == 0 && !more {
			pictures = Bundled()
		}
		if len(pictures) > 0 && !reflect.DeepEqual(pictures, l.published) {
			first.Do(func() {}) // from now on the stand-in cannot come after
			l.published = pictures
			publish(pictures)
		}
	}

	tidy := sync.OnceFunc(l.store.tidy) // but not before the pictures are on show
	for ctx.Err() == nil {
		surveyed()
		s := l.store.survey()
		wait := l.pace.rescan
		if changes.follow(l.store.dir, l.store.cache.dir, s.folders) {
			wait = l.pace.settle // something may have arrived before its folder was watched
		}
		due, unsettled := l.sort(s)
		show(s, len(due) > 0 || unsettled)
		l.announce(s)
		for len(due) > 0 && l.side > 0 && ctx.Err() == nil {
			unsettled = !l.prepare(ctx, due[0]) || unsettled
			due = due[1:]
			show(s, len(due) > 0 || unsettled)
			if changes.pending() || len(l.sides) > 0 {
				wait = 0
				break
			}
		}
		if unsettled {
			wait = min(wait, l.pace.settle)
		}
		l.remember(s)
		tidy()
		l.sweeper.sweep(l.store.cache, s, l.pace.grace)

		select {
		case <-ctx.Done():
		case l.side = <-l.sides:
		case <-time.After(wait):
			changes.clear()
		case <-changes.events:
			time.Sleep(min(wait, l.pace.settle/4)) // a copy is a storm of events
			changes.clear()
		}
	}
}

// announce logs the size of the exhibit whenever that is news.
func (l *Library) announce(s Survey) {
	if counts := [2]int{len(s.Items), len(s.Playable())}; l.last == nil || counts != l.counts {
		l.counts = counts
		l.log.Info("exhibit", "folder", l.store.dir, "files", counts[0], "playable", counts[1])
	}
}

// sort returns the items to prepare now, those that visitors will see first, and whether others must be waited for.
func (l *Library) sort(s Survey) (due []*Item, unsettled bool) {
	var later []*Item
	for i := range s.Items {
		item := &s.Items[i]
		if item.Err != nil || item.Key != "" && item.prepared.suits(l.side) {
			continue
		}
		if f, ok := l.failed[item.file.id]; ok && time.Since(f.at) < l.pace.retry {
			if item.Key == "" {
				item.Err = f.err
			}
			continue
		}
		if before := l.last[item.Name]; item.Key == "" && before.Key != "" && before.prepared.id != item.file.id {
			item.use(before.prepared) // the old picture stays until its replacement is ready
		}
		switch {
		case time.Since(item.file.changed).Abs() < l.pace.settle:
			unsettled = true
		case item.Hidden || item.prepared.id == item.file.id:
			later = append(later, item)
		default:
			due = append(due, item)
		}
	}
	return slices.Concat(due, later), unsettled
}

// prepare reports false if the file turned out to be still changing.
func (l *Library) prepare(ctx context.Context, item *Item) bool {
	p, err := l.store.prepare(ctx, item.file, l.side)
	switch {
	case errors.Is(err, errChanged) || ctx.Err() != nil:
		return false
	case err == nil:
		item.use(p)
		l.log.Info("picture ready", "picture", item.Name)
	default:
		l.failed[item.file.id] = failure{err, time.Now()}
		if item.prepared.id != item.file.id {
			item.Key, item.Err = "", err
		}
	}
	return true
}

// remember keeps what the next survey needs, and logs each complaint once for as long as it holds.
func (l *Library) remember(s Survey) {
	said, failed := map[string]bool{}, map[fileID]failure{}
	once := func(complaint string) bool {
		said[complaint] = true
		return !l.said[complaint]
	}
	l.last = make(map[string]Item, len(s.Items))
	for _, item := range s.Items {
		l.last[item.Name] = item
		if f, ok := l.failed[item.file.id]; ok {
			failed[item.file.id] = f
		}
		if item.Err != nil && once(item.Name+item.Err.Error()) {
			l.log.Warn("picture left out", "picture", item.Name, "reason", item.Err)
		}
	}
	for _, problem := range s.Problems {
		if once(problem.Error()) {
			l.log.Warn("problem in the pictures folder", "reason", problem)
		}
	}
	l.said, l.failed = said, maps.Clone(failed)
	l.store.failed.Store(&failed)
}

// replace puts a value in a channel of one place, instead of any that is waiting there.
func replace[T any](ch chan T, value T) {
	select {
	case <-ch:
	default:
	}
	ch <- value
}
