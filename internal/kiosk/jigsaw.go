package kiosk

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/visit"
)

// jigsawFile is in the data folder.
const (
	jigsawFile    = "jigsaw.json"
	jigsawVersion = 1
	maxJigsaw     = 1 << 20 // bytes
)

// unknownPause is how long the kiosk is taken to have been off, if it cannot tell. So a jigsaw still goes, on one that is switched off each night.
const unknownPause = 8 * time.Hour

// storedJigsaw is the content of jigsawFile.
type storedJigsaw struct {
	Version int `json:"version"`
	// Left is zero if the time was not known.
	Left time.Time `json:"left,omitzero"`
	// Starts counts those since, at which the time was not known either.
	Starts int          `json:"starts,omitempty"`
	Jigsaw visit.Jigsaw `json:"jigsaw"`
}

// jigsawStore keeps the unfinished jigsaw across a restart. If it cannot, visitors still have it until then.
type jigsawStore struct {
	path  string
	clock func() staff.Clock
	// waiting has the latest that is still to be stored.
	waiting chan *visit.Jigsaw
}

func newJigsawStore(data string, clock func() staff.Clock) jigsawStore {
	return jigsawStore{filepath.Join(data, jigsawFile), clock, make(chan *visit.Jigsaw, 1)}
}

// keep is for the frame loop, and never waits.
func (s jigsawStore) keep(j *visit.Jigsaw) {
	select {
	case <-s.waiting:
	default:
	}
	s.waiting <- j
}

// run stores each that is kept until ctx ends.
func (s jigsawStore) run(ctx context.Context) {
	for {
		select {
		case j := <-s.waiting:
			s.store(j)
		case <-ctx.Done():
			return
		}
	}
}

// flush stores any that is waiting once run has ended.
func (s jigsawStore) flush() {
	if len(s.waiting) > 0 {
		s.store(<-s.waiting)
	}
}

func (s jigsawStore) store(j *visit.Jigsaw) {
	if j == nil {
		_ = os.Remove(s.path)
		_ = files.SyncDir(filepath.Dir(s.path))
		return
	}
	stored := storedJigsaw{Version: jigsawVersion, Jigsaw: *j}
	if clock := s.clock(); clock.Known {
		stored.Left = clock.Now
	}
	s.write(stored)
}

func (s jigsawStore) write(stored storedJigsaw) {
	data, _ := json.Marshal(stored)
	_ = files.WriteBytes(s.path, 0o644, data)
}

// load returns the one that was stored and its age, or false if there is none.
func (s jigsawStore) load() (_ visit.Jigsaw, age time.Duration, ok bool) {
	var stored storedJigsaw
	data, _ := files.Read(s.path, maxJigsaw)
	if json.Unmarshal(data, &stored) != nil || stored.Version != jigsawVersion {
		return visit.Jigsaw{}, 0, false
	}
	if clock := s.clock(); clock.Known && !stored.Left.IsZero() {
		return stored.Jigsaw, max(0, clock.Now.Sub(stored.Left)), true
	}
	stored.Starts++
	s.write(stored)
	return stored.Jigsaw, time.Duration(stored.Starts) * unknownPause, true
}

// keepJigsaws brings back the one from before the start, and stores each that follows.
func (l *loop) keepJigsaws(ctx context.Context) {
	if j, age, ok := l.jigsaws.load(); ok {
		l.inbox.post(func() { l.app.RestoreJigsaw(j, age) })
	}
	l.jigsaws.run(ctx)
}
