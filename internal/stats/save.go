package stats

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// maxName is the characters kept of a picture's name or title.
const maxName = 255

// bundledMark follows a bundled picture's name in by_puzzle.
const bundledMark = " (built in)"

// save adds entries, all or none. A damaged file is renamed, and a new one started.
func (db *DB) save(entries []Entry, damaged bool) error {
	ctx := context.Background()
	var err error
	if !damaged {
		err = db.commit(ctx, entries)
	}
	if damaged || isDamage(err) {
		err = db.keepDamaged()
		if err == nil {
			err = db.commit(ctx, entries)
		}
	}
	if err != nil {
		_ = db.closeWriter() // so that the next try starts afresh
	}
	return err
}

func (db *DB) commit(ctx context.Context, entries []Entry) error {
	if db.writer == nil {
		if err := db.openWriter(ctx); err != nil {
			return err
		}
	}
	tx, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for _, e := range entries {
		if err := e.insert(ctx, tx); err != nil {
			return err
		}
	}
	for _, table := range []string{"plays", "visits"} {
		if _, err := tx.ExecContext(ctx, `DELETE FROM `+table+` WHERE id <= (SELECT max(id) FROM `+table+`) - ?`, db.keep); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func clip(name string) string { return fmt.Sprintf("%.*s", maxName, name) }

// format is "" for a time that is not known.
func format(t time.Time, layout string) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(layout)
}

func (v Visit) insert(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO visits (`+visitColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		v.ID, format(v.At, time.RFC3339), v.Exhibit.ID, v.Exhibit.Name, v.Language, v.Duration.Milliseconds(), v.Label, v.Details, v.Listen, v.Speech, v.Aids)
	return err
}

func (p Play) insert(ctx context.Context, tx *sql.Tx) error {
	at, day, picture := format(p.At, time.RFC3339), format(p.At, time.DateOnly), clip(p.Picture)
	won := p.Outcome() == Won
	var id int64
	if err := tx.QueryRowContext(ctx, `INSERT INTO plays (`+playColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		at, p.PowerOn, picture, p.Game, p.Level, p.Size, p.Language, p.Moves, p.Hints, p.Duration.Milliseconds(), string(p.Outcome()), max(1, p.Players),
		p.Visit, p.Exhibit.ID, p.Exhibit.Name, clip(p.Title), p.Bundled,
	).Scan(&id); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO by_period VALUES (?, ?, 1, ?, ?, ?)
		ON CONFLICT DO UPDATE SET plays = plays + 1, won = won + excluded.won, last = excluded.last, raced = raced + excluded.raced`,
		day, p.PowerOn, won, id, p.Players > 1,
	); err != nil {
		return err
	}
	if p.Bundled {
		picture += bundledMark
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO by_puzzle VALUES (?, ?, 1, ?)
		ON CONFLICT DO UPDATE SET plays = plays + 1, won = won + excluded.won`, picture, p.Level, won)
	return err
}
