package folder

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

// Watcher says when an exhibit's folder, its logo or the cache of pictures may have changed.
type Watcher struct {
	// Settle is how long a burst of events is given to end, and Rescan how long there may be none, in case one was missed.
	Settle, Rescan time.Duration
	// Retry is how long the folder may go unread though nothing has changed, so that what has failed or been missed is tried again.
	Retry time.Duration
	Log   *slog.Logger
}

// Watch calls refresh after each change and each Rescan, until ctx ends. refresh must read the folder if it is told to.
func (w Watcher) Watch(ctx context.Context, f *Folder, refresh func(mustRead bool)) {
	changes := newNotifier(w.Log)
	defer changes.close()
	lastRead := time.Now()
	for {
		wait := w.Rescan
		if changes.follow(f.scope()) {
			wait = w.Settle // something may have arrived before its folder was watched
		}
		mustRead := true
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
			mustRead = time.Since(lastRead) >= w.Retry || !f.isAsListed()
		case <-changes.events:
			time.Sleep(w.Settle)
		}
		if mustRead {
			changes.clear()
			lastRead = time.Now()
		}
		refresh(mustRead)
	}
}

// isAsListed goes by the folders and the sheets, so that it costs the same for any number of pictures.
// A picture that is written in place is left to the events.
func (f *Folder) isAsListed() bool {
	listed := f.Listing().Contents
	return len(listed.Folders) > 0 && len(listed.Problems) == 0 && !slices.ContainsFunc(listed.others, File.HasChanged)
}

func (f *Folder) scope() *scope {
	s := &scope{cache: files.Resolve(f.machine.pictureCache), folders: f.Listing().Contents.Folders}
	for _, path := range []string{f.dir, f.settings().LogoPath()} {
		if path != "" {
			link := filepath.Join(files.Resolve(filepath.Dir(path)), filepath.Base(path))
			s.roots = append(s.roots, link, files.Resolve(path))
		}
	}
	return s
}

// notifier passes on the events that matter.
type notifier struct {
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

func newNotifier(log *slog.Logger) *notifier {
	n := &notifier{events: make(chan struct{}, 1)}
	var err error
	n.notify, err = fsnotify.NewWatcher()
	if err != nil {
		log.Warn("new pictures will be slow to appear", "reason", err)
		return n
	}
	go func() {
		for {
			select {
			case e, open := <-n.notify.Events:
				if !open {
					return
				}
				if !n.scope.Load().matters(e) {
					continue
				}
			case _, open := <-n.notify.Errors: // events were lost
				if !open {
					return
				}
			}
			select {
			case n.events <- struct{}{}:
			default:
			}
		}
	}()
	return n
}

// follow watches the folders, and the one above each root.
// It reports whether any was not watched before.
func (n *notifier) follow(s *scope) (added bool) {
	if n.notify == nil {
		return false
	}
	n.scope.Store(s)
	before := n.notify.WatchList()
	wanted := append([]string{s.cache}, s.folders...)
	for _, root := range s.roots {
		wanted = append(wanted, files.Resolve(filepath.Dir(root)))
	}
	for _, dir := range wanted {
		// Adding again is harmless, and follows a new folder that has taken an old one's name.
		if n.notify.Add(dir) == nil && !slices.Contains(before, dir) {
			added = true
		}
	}
	for _, dir := range before {
		if !slices.Contains(wanted, dir) {
			_ = n.notify.Remove(dir)
		}
	}
	return added
}

func (n *notifier) clear() {
	select {
	case <-n.events:
	default:
	}
}

func (n *notifier) close() {
	if n.notify != nil {
		_ = n.notify.Close()
	}
}
