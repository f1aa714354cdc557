package picture

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"puzzlekiosk/internal/files"
)

// Watch calls refresh whenever the folder or the logo may have changed, and sweeps the
// cache, until ctx ends. refresh must call Refresh, and the folder must have been listed.
func (l *Library) Watch(ctx context.Context, refresh func()) {
	changes := newWatcher(l.log, &l.unseen)
	defer changes.close()
	var unused sweeper
	for {
		wait := l.timing.rescan
		if changes.follow(l.scope()) {
			l.unseen.noteAnything() // something may have arrived before its folder was watched
			wait = l.timing.settle
		}
		unused.sweep(l)
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
			l.unseen.noteAnything()
		case <-changes.events:
			time.Sleep(l.timing.settle / 4) // a copy makes many events
		}
		changes.clear()
		if l.isBehind() {
			refresh()
		}
	}
}

func (l *Library) scope() *scope {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := &scope{cache: files.Resolve(l.cache.dir), folders: l.listing.Folders}
	for _, path := range []string{l.folder.Dir(), l.folder.LogoPath()} {
		if path != "" {
			link := filepath.Join(files.Resolve(filepath.Dir(path)), filepath.Base(path))
			s.roots = append(s.roots, link, files.Resolve(path))
		}
	}
	return s
}

// watcher says when the folder may have changed.
type watcher struct {
	notify *fsnotify.Watcher // nil if there is none to be had, which leaves the regular rescan
	events chan struct{}
	scope  atomic.Pointer[scope]
}

// scope is what is watched. Each folder goes by its true path, as inotify reports it under one name only.
type scope struct {
	cache   string
	folders []string
	// roots are the pictures folder and the logo, and what they lead to if they are links. Any may be replaced whole.
	roots []string
}

// matters is false for hidden files, for what is added to the cache, and for the neighbours of the folder and of the logo.
func (s *scope) matters(e fsnotify.Event) bool {
	switch parent := filepath.Dir(e.Name); {
	case e.Name == s.cache || slices.Contains(s.roots, e.Name):
		return true
	case parent == s.cache:
		return e.Has(fsnotify.Remove)
	default:
		return slices.Contains(s.folders, parent) && !strings.HasPrefix(filepath.Base(e.Name), ".")
	}
}

// newWatcher returns one that notes each event that matters.
func newWatcher(log *slog.Logger, unseen *unseen) *watcher {
	w := &watcher{events: make(chan struct{}, 1)}
	var err error
	w.notify, err = fsnotify.NewWatcher()
	if err != nil {
		log.Warn("new pictures will be slow to appear", "reason", err)
		return w
	}
	go func() {
		for {
			select {
			case e, open := <-w.notify.Events:
				if !open {
					return
				}
				if !w.scope.Load().matters(e) {
					continue
				}
				unseen.note(e.Name)
			case _, open := <-w.notify.Errors: // events were lost
				if !open {
					return
				}
				unseen.noteAnything()
			}
			select {
			case w.events <- struct{}{}:
			default:
			}
		}
	}()
	return w
}

// follow watches the folders, and the one above each root.
// It reports whether any was not watched before.
func (w *watcher) follow(s *scope) (added bool) {
	if w.notify == nil {
		return false
	}
	w.scope.Store(s)
	before := w.notify.WatchList()
	wanted := append([]string{s.cache}, s.folders...)
	for _, root := range s.roots {
		wanted = append(wanted, filepath.Dir(root))
	}
	for _, dir := range wanted {
		// Adding again is harmless, and follows a new folder that has taken an old one's name.
		if w.notify.Add(dir) == nil && !slices.Contains(before, dir) {
			added = true
		}
	}
	for _, dir := range before {
		if !slices.Contains(wanted, dir) {
			_ = w.notify.Remove(dir)
		}
	}
	return added
}

func (w *watcher) clear() {
	select {
	case <-w.events:
	default:
	}
}

func (w *watcher) close() {
	if w.notify != nil {
		_ = w.notify.Close()
	}
}
