// Package stats keeps a record of visits and their games, and nothing about who made them.
package stats

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"puzzlekiosk/internal/words/phrase"
)

// FileName is the database's name in the data folder.
const FileName = "statistics.db"

// maxWaiting is how many entries are held in memory while the card cannot be written.
const maxWaiting = 1000

// Play is one game, from its deal to its end.
type Play struct {
	// At is when it ended, in the kiosk's zone, or zero if the time is not known.
	At time.Time
	// PowerOn is the machine's boot ID.
	PowerOn string
	// Visit is the ID of its own. Releases up to 0.2.0 recorded none, nor the Exhibit or the Title.
	Visit   string
	Exhibit Exhibit
	Title   string
	// Bundled is set for a picture that came with the kiosk.
	Bundled                              bool
	Picture, Game, Level, Size, Language string
	Moves, Hints                         int
	// Players is 2 in a race, where each has a Play.
	Players  int
	Duration time.Duration
	// Won is false for a game that was left. Shown is true if "Show me" finished it.
	Won, Shown bool
}

// Exhibit is one, with the name that it had at the time.
type Exhibit struct{ ID, Name string }

// Visit lasts from a touch on the invitation to the last touch before that returns.
type Visit struct {
	ID string
	// At is when it began, in the kiosk's zone, or zero if the time is not known.
	At       time.Time
	Exhibit  Exhibit
	Language string
	Duration time.Duration
	// These say what was used.
	Label, Details, Listen, Speech, Aids bool
}

// Entry is a Play or a Visit.
type Entry interface {
	insert(context.Context, *sql.Tx) error
}

// Outcome is how a play ended.
type Outcome string

// The outcomes.
const (
	Won   Outcome = "won"
	Shown Outcome = "shown"
	Left  Outcome = "left"
)

// Outcome does not count as won a game that the kiosk finished.
func (p Play) Outcome() Outcome {
	switch {
	case p.Shown:
		return Shown
	case p.Won:
		return Won
	}
	return Left
}

// DB is the record of plays. It is safe for concurrent use, and other processes may read the file meanwhile.
type DB struct {
	path string
	log  *slog.Logger
	keep int // how many plays are kept one by one

	// saveErr has no lock, so that Err never waits for the card.
	saveErr atomic.Pointer[error]

	mu           sync.Mutex // held throughout a save
	writer       *sql.DB
	waiting      []Entry // those that could not be saved
	foundDamaged bool    // by a reader, in a part that saving may never touch
	closed       bool
}

// Open returns the record in a data folder. It touches no file until that is needed.
func Open(dataDir string, log *slog.Logger) *DB {
	return &DB{path: filepath.Join(dataDir, FileName), log: log, keep: keptPlays}
}

// Record saves an Entry, and returns once a power cut cannot lose it, so it is not for the frame loop.
// One that cannot be saved waits in memory, and is tried again with the next.
func (db *DB) Record(e Entry) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.closed {
		return
	}
	if len(db.waiting) < maxWaiting {
		db.waiting = append(db.waiting, e)
	}
	db.saveWaiting()
}

// retry saves any plays that are waiting.
func (db *DB) retry() {
	db.mu.Lock()
	defer db.mu.Unlock()
	if !db.closed {
		db.saveWaiting()
	}
}

// saveWaiting needs mu to be held.
func (db *DB) saveWaiting() {
	if len(db.waiting) == 0 {
		return
	}
	err := db.save(db.waiting, db.foundDamaged)
	db.foundDamaged = false
	if err == nil {
		db.waiting = nil
		db.saveErr.Store(nil)
		return
	}
	err = phrase.Errorf("visits cannot be saved on the card%v", phrase.Technical(fmt.Errorf("%s: %w", db.path, err)))
	if previous := db.saveErr.Swap(&err); previous == nil {
		db.log.Warn("statistics are not being kept", "reason", err)
	}
}

// Err says why the latest play could not be saved, if it could not.
func (db *DB) Err() error {
	if err := db.saveErr.Load(); err != nil {
		return *err
	}
	return nil
}

// Close tries once more to save any plays that are waiting. Later ones are dropped; reading still works.
func (db *DB) Close() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.closed {
		return nil
	}
	db.closed = true
	db.saveWaiting()
	return errors.Join(db.Err(), db.closeWriter())
}
