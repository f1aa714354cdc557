package kiosk

import (
	"os"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// The heap is mostly pixels, which cost nothing to scan, so collecting often saves memory cheaply.
	usualGCPercent = 20
	// An edit leaves the last list of pictures behind. At the usual pace, collecting those would be most of its cost.
	editingGCPercent = 45
	editingLasts     = 30 * time.Second
)

// collector sets the garbage collector's pace, unless GOGC does. It is safe for concurrent use.
type collector struct {
	mu      sync.Mutex
	editing *time.Timer // nil until staff first come
}

func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// noteStarted sets the usual pace. Before the first frame, that would cost a tenth of the time that starting takes.
func (c *collector) noteStarted() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.editing == nil {
		setGCPercent(usualGCPercent)
	}
}

// noteEditing lets the heap grow further between collections, until staff have been gone for a while.
func (c *collector) noteEditing() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.editing == nil || !c.editing.Stop() {
		setGCPercent(editingGCPercent)
	}
	c.editing = time.AfterFunc(editingLasts, func() { setGCPercent(usualGCPercent) })
}
