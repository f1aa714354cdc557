package pictures

import (
	"log/slog"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/fsnotify/fsnotify"
)

// watcher says when the folder may have changed.
type watcher struct {
	notify *fsnotify.Watcher // nil if there is none to be had, which leaves the regular rescan
	events chan struct{}
	scope  atomic.Pointer[scope]
}

// scope tells the events that matter from those beside the folder and in the cache.
type scope struct{ dir, cache string }

func (s *scope) matters(e fsnotify.Event) bool {
	switch filepath.Dir(e.Name) {
	case s.cache:
		return e.Has(fsnotify.Remove)
	case filepath.Dir(s.dir):
		return e.Name == s.dir || e.Name == s.cache
	}
	return !strings.HasPrefix(filepath.Base(e.Name), ".")
}

func watch(log *slog.Logger) *watcher {
	w := &watcher{events: make(chan struct{}, 1)}
	var err error
	if w.notify, err = fsnotify.NewWatcher(); err != nil {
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
			case _, open := <-w.notify.Errors: // events were lost
				if !open {
					return
				}
			}
			select {
			case w.events <- struct{}{}:
			default:
			}
		}
	}()
	return w
}

// follow watches the folders, and the one above in case the whole is replaced.
// It reports whether any was not watched before.
func (w *watcher) follow(dir, cache string, folders []string) (added bool) {
	if w.notify == nil {
		return false
	}
	dir, _ = filepath.Abs(dir)
	w.scope.Store(&scope{dir, cache})
	stale := map[string]bool{}
	for _, folder := range w.notify.WatchList() {
		stale[folder] = true
	}
	for _, folder := range append([]string{filepath.Dir(dir), cache}, folders...) {
		// Adding again is harmless, and follows a new folder that has taken an old one's name.
		added = w.notify.Add(folder) == nil && !stale[folder] || added
		delete(stale, folder)
	}
	for folder := range stale {
		_ = w.notify.Remove(folder)
	}
	return added
}

func (w *watcher) pending() bool { return len(w.events) > 0 }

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
