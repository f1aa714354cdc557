package usb

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime lets udev finish with all of a stick's partitions.
	settleTime = 300 * time.Millisecond
	// pollEvery is for when udev's notes cannot be watched.
	pollEvery = 2 * time.Second
)

// Watch calls changed with the sticks that are there at the start, even if
// there are none, and again whenever they differ, until ctx ends. It mounts nothing.
func Watch(ctx context.Context, changed func(sticks []Stick, atStart bool)) {
	watch(ctx, "/", changed)
}

func watch(ctx context.Context, root string, changed func([]Stick, bool)) {
	var (
		events        <-chan fsnotify.Event
		overflows     <-chan error
		poll, settled <-chan time.Time
	)
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		defer watcher.Close()
		events = watcher.Events
		overflows = watcher.Errors
		err = watcher.Add(filepath.Join(root, udevData))
	}
	if err != nil {
		poll = time.Tick(pollEvery)
	}

	last := list(os.DirFS(root))
	changed(slices.Clone(last), true)
	for {
		select {
		case <-ctx.Done():
			return
		case <-events:
			settled = time.After(settleTime)
			continue
		case <-overflows: //nolint:errcheck // whatever was missed, looking again finds it
		case <-poll:
		case <-settled:
		}
		if now := list(os.DirFS(root)); !slices.Equal(now, last) {
			last = now
			changed(slices.Clone(now), false)
		}
	}
}
