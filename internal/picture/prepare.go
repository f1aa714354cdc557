package picture

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/words/phrase"
)

// defaultSide is the screen that pictures are prepared for when there is none.
const defaultSide = 1080

// errChanged means that a file changed while it was read, so the result says nothing about it.
var errChanged = phrase.Errorf("it is still being copied")

// SetSide gives the short side of the screen. Prepare does nothing until it is known. It never waits.
func (l *Library) SetSide(side int) {
	l.side.Store(int64(side))
	l.wake()
}

func (l *Library) screenSide() int { return cmp.Or(int(l.side.Load()), defaultSide) }

func (l *Library) wake() {
	select {
	case l.work <- struct{}{}:
	default:
	}
}

// Prepare decodes pictures into the cache, several at a time, until ctx ends. The folder must have been listed.
func (l *Library) Prepare(ctx context.Context) {
	standIn := time.AfterFunc(l.timing.start, l.stopWaiting)
	defer standIn.Stop()
	var running sync.WaitGroup
	defer l.decoders.Rest()
	defer running.Wait()
	started := map[exhibit.FileID]bool{}
	finished := make(chan exhibit.FileID, l.decoders.Size())
	side := 0
	for ctx.Err() == nil {
		if now := int(l.side.Load()); now != side {
			side = now
			l.republish() // which pictures are too small depends on it
		}
		next, copying := l.nextToPrepare(side, started)
		if next != nil && len(started) < l.decoders.Size() {
			started[next.file.ID] = true
			wanted := side
			running.Go(func() {
				l.prepareItem(ctx, *next, wanted)
				finished <- next.file.ID
			})
			continue
		}
		if side != 0 && len(started) == 0 && l.prepareNextPart(ctx) {
			continue
		}
		var settled <-chan time.Time
		if copying {
			settled = time.After(l.timing.settle)
		}
		select {
		case <-ctx.Done():
		case <-l.work:
		case <-settled:
		case id := <-finished:
			delete(started, id)
		}
	}
}

// nextToPrepare prefers a picture that visitors are waiting for. It also reports
// whether it passed over any that may still be being copied.
func (l *Library) nextToPrepare(side int, started map[exhibit.FileID]bool) (next *item, copying bool) {
	if side == 0 {
		return nil, false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range l.items {
		switch it := &l.items[i]; {
		case it.Key != "" && it.prepared.side >= side || it.Err != nil || l.failures[it.file.ID].err != nil || started[it.file.ID]:
		case time.Since(it.file.Changed).Abs() < l.timing.settle:
			copying = true
		case !it.Hidden() && it.Key == "":
			return new(*it), copying
		case next == nil:
			next = new(*it)
		}
	}
	return next, copying
}

// Check tries every picture that is not yet known to work, even those refused before, and gives progress the name of each.
func (l *Library) Check(ctx context.Context, progress func(exhibit.Backlog, string)) error {
	defer l.decoders.Rest()
	l.folder.Read()
	l.Refresh()
	l.mu.Lock()
	items := slices.DeleteFunc(slices.Clone(l.items), func(it item) bool { return it.Key != "" })
	l.mu.Unlock()
	var running errgroup.Group
	running.SetLimit(l.decoders.Size())
	start := time.Now()
	for i, it := range items {
		if ctx.Err() == nil {
			progress(exhibit.Backlog{Done: i, Waiting: len(items) - i, Elapsed: time.Since(start)}, it.Name)
			running.Go(func() error {
				l.prepareItem(ctx, it, defaultSide)
				return nil
			})
		}
	}
	_ = running.Wait() // each outcome is in its item
	l.republish()
	for more := true; more; {
		more = l.prepareNextPart(ctx)
	}
	return ctx.Err()
}

// prepareItem decodes a file into the cache, and publishes the outcome.
func (l *Library) prepareItem(ctx context.Context, it item, side int) {
	p, err := l.prepare(ctx, it.file, side)
	if ctx.Err() != nil {
		return
	}
	if errors.Is(err, errChanged) {
		l.folder.Read()
		l.Refresh()
		return
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if err == nil {
		l.log.Info("picture ready", "picture", it.Name)
	} else {
		l.failures[it.file.ID] = failure{err, time.Now()}
	}
	i := slices.IndexFunc(l.items, func(other item) bool { return other.file.ID == it.file.ID })
	if i < 0 {
		return // it has gone meanwhile
	}
	if l.items[i].Key == "" {
		l.backlogDone++
	}
	if current := &l.items[i]; err == nil {
		current.use(p)
	} else if current.Key == "" { // a smaller copy is better than none
		current.Err = err
	}
	l.publishSoon()
}

// prepare decodes a file into the cache, or records there why that will never work.
func (l *Library) prepare(ctx context.Context, file folder.File, side int) (prepared, error) {
	picture, err := l.decoders.Decode(ctx, file.Path, side)
	if file.HasChanged() {
		return prepared{}, errChanged
	}
	if refusal, ok := errors.AsType[*decoder.Refusal](err); ok && !refusal.Temporary {
		_ = l.cache.refuse(file.ID, err) // without that, the file is only tried again
	}
	if err != nil {
		return prepared{}, err
	}
	return l.cache.add(file.ID, side, picture)
}

// Decoded is a picture that is in the cache, but not in the folder yet.
type Decoded struct {
	cache    Cache
	prepared prepared
}

// Decode reads a file as Prepare would.
func (l *Library) Decode(ctx context.Context, path string) (Decoded, error) {
	side := l.screenSide()
	picture, err := l.decoders.Decode(ctx, path, side)
	if err != nil {
		return Decoded{}, err
	}
	p, _ := l.cache.add(exhibit.FileID(rand.Text()), side, picture) // failing that, Prepare does it later
	return Decoded{l.cache, p}, nil
}

// CacheAs saves it from being decoded again once it is in the folder. It is quick.
func (d Decoded) CacheAs(id exhibit.FileID) {
	_ = d.cache.rename(d.prepared, id) // failing that, Prepare does it
}
