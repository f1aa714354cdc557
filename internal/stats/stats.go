// Package stats keeps a record of the games played, and nothing about who played them.
package stats

import (
	"database/sql"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"puzzlekiosk/internal/words/phrase"
)

// FileName is the database's name in the data folder.
const FileName = "statistics.db"

// SaveEvery limits wear on the card: a save writes as much for one play as for dozens.
const SaveEvery = 5 * time.Minute

// maxWaiting is how many plays are held in memory while the card cannot be written.
const maxWaiting = 1000

// Play is one game, from its deal to its end.
type Play struct {
	// At is when it ended, in the kiosk's zone, or zero if the time is not known.
	At time.Time
	// PowerOn is the machine's boot ID.
	PowerOn                              string
	Picture, Game, Level, Size, Language string
	Moves, Hints                         int
	// Players is 2 in a race, where each has a Play.
	Players  int
	Duration time.Duration
	// Won is false for a game that was left. Shown is true if "Show me" finished it.
	Won, Shown bool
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

	mu           sync.Mutex
	waiting      []Play
	lastSave     time.Time   // when a save was last tried
	due          *time.Timer // of the next save, while any are waiting
	closed       bool
	foundDamaged bool // by a reader, in a part that saving may never touch
	err          error

	saving sync.Mutex
	writer *sql.DB
}

// Open returns the record in a data folder. It touches no file until that is needed.
func Open(dataDir string, log *slog.Logger) *DB {
	return &DB{path: filepath.Join(dataDir, FileName), log: log, keep: keptPlays}
}

// Record saves a play in the background: at once after a quiet spell, and otherwise with
// others, within SaveEvery. One that cannot be saved is tried again with the next.
func (db *DB) Record(p Play) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.closed {
		return
	}
	if len(db.waiting) < maxWaiting {
		db.waiting = append(db.waiting, p)
	}
	if db.due == nil {
		db.due = time.AfterFunc(time.Until(db.lastSave.Add(SaveEvery)), db.flush)
	}
}

// flush saves the plays that are waiting.
func (db *DB) flush() {
	db.saving.Lock()
	defer db.saving.Unlock()
	plays, damaged := db.beginSave()
	if len(plays) > 0 {
		err := db.save(plays, damaged)
		db.endSave(len(plays), err)
	}
}

// beginSave returns the plays to save, which stay in waiting until they are saved.
func (db *DB) beginSave() (plays []Play, damaged bool) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.due != nil {
		db.due.Stop()
		db.due = nil
	}
	if len(db.waiting) == 0 {
		return nil, false
	}
	damaged = db.foundDamaged
	db.foundDamaged = false
	db.lastSave = time.Now()
	return db.waiting, damaged
}

func (db *DB) endSave(plays int, err error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if err == nil {
		db.waiting = db.waiting[plays:]
		db.err = nil
		return
	}
	err = phrase.Errorf("plays cannot be saved in %s: %w", db.path, err)
	if db.err == nil {
		db.log.Warn("statistics are not being kept", "reason", err)
	}
	db.err = err
}

// Err says why the latest play could not be saved, if it could not.
func (db *DB) Err() error {
	db.mu.Lock()
	defer db.mu.Unlock()
	return db.err
}

// Close saves the plays recorded so far. Later ones are dropped; reading still works.
func (db *DB) Close() error {
	db.mu.Lock()
	alreadyClosed := db.closed
	db.closed = true
	db.mu.Unlock()
	if alreadyClosed {
		return nil
	}
	db.flush()
	db.saving.Lock()
	defer db.saving.Unlock()
	return errors.Join(db.Err(), db.closeWriter())
}
