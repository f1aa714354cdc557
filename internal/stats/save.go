package stats

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// maxName is the characters kept of a picture's name.
const maxName = 255

// save adds plays, all or none. A damaged file is renamed, and a new one started.
func (db *DB) save(plays []Play, damaged bool) error {
	ctx := context.Background()
	var err error
	if !damaged {
		err = db.commit(ctx, plays)
	}
	if damaged || isDamage(err) {
		err = db.keepDamaged()
		if err == nil {
			err = db.commit(ctx, plays)
		}
	}
	if err != nil {
		_ = db.closeWriter() // so that the next try starts afresh
	}
	return err
}

func (db *DB) commit(ctx context.Context, plays []Play) error {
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
	for _, p := range plays {
		if err := insert(ctx, tx, p); err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM plays WHERE id <= (SELECT max(id) FROM plays) - ?`, db.keep); err != nil {
		return err
	}
	return tx.Commit()
}

func insert(ctx context.Context, tx *sql.Tx, p Play) error {
	var at, day string
	if !p.At.IsZero() {
		at = p.At.Format(time.RFC3339)
		day = p.At.Format(time.DateOnly)
	}
	picture := fmt.Sprintf("%.*s", maxName, p.Picture)
	won := p.Outcome() == Won
	var id int64
	if err := tx.QueryRowContext(ctx, `INSERT INTO plays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		at, p.PowerOn, picture, p.Game, p.Level, p.Size, p.Language, p.Moves, p.Hints, p.Duration.Milliseconds(), string(p.Outcome()), max(1, p.Players),
	).Scan(&id); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO by_period VALUES (?, ?, 1, ?, ?, ?)
		ON CONFLICT DO UPDATE SET plays = plays + 1, won = won + excluded.won, last = excluded.last, raced = raced + excluded.raced`,
		day, p.PowerOn, won, id, p.Players > 1,
	); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO by_puzzle VALUES (?, ?, 1, ?)
		ON CONFLICT DO UPDATE SET plays = plays + 1, won = won + excluded.won`, picture, p.Level, won)
	return err
}
