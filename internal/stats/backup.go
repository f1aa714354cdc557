package stats

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/words/phrase"
)

// Backup returns the whole database, or nil if there is none. It writes nothing, so it works on a full card.
func (db *DB) Backup(ctx context.Context) (data []byte, err error) {
	db.retry()
	if !exists(db.path) {
		return nil, nil
	}
	pool, err := connect(db.path, "ro")
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	conn, err := pool.Conn(ctx)
	if err == nil {
		defer conn.Close()
		err = conn.Raw(func(driver any) (err error) {
			data, err = driver.(interface{ Serialize() ([]byte, error) }).Serialize()
			return err
		})
	}
	if err != nil {
		return nil, db.unreadable(err)
	}
	return data, nil
}

// merge adds each of the backup's plays that is not here. Two plays may be alike in every column, so like ones are counted.
// Plays that are too old to be kept one by one are only in the counts: ours are not added again, and the backup's raise them.
const merge = `
CREATE TEMP TABLE trimmed AS
	SELECT day, power_on FROM main.by_period
	LEFT JOIN (SELECT substr(time, 1, 10) AS day, power_on, count(*) AS kept FROM main.plays GROUP BY 1, 2) USING (day, power_on)
	WHERE plays > coalesce(kept, 0);
INSERT INTO main.visits (` + visitColumns + `)
	SELECT ` + visitColumns + ` FROM backup.visits WHERE visit NOT IN (SELECT visit FROM main.visits) ORDER BY id;
CREATE TEMP TABLE newest AS SELECT coalesce(max(id), 0) AS id FROM main.plays;

INSERT INTO main.plays (` + playColumns + `)
	SELECT ` + playColumns + `
	FROM (SELECT *, row_number() OVER (PARTITION BY ` + playColumns + ` ORDER BY id) AS nth FROM backup.plays)
	LEFT JOIN (SELECT ` + playColumns + `, count(*) AS here FROM main.plays GROUP BY ` + playColumns + `) USING (` + playColumns + `)
	WHERE nth > coalesce(here, 0) AND (substr(time, 1, 10), power_on) NOT IN trimmed
	ORDER BY id;

INSERT INTO main.by_period
	SELECT substr(time, 1, 10), power_on, count(*), sum(outcome = 'won'), max(id), sum(players > 1)
	FROM main.plays WHERE id > (SELECT id FROM newest) GROUP BY 1, 2
	ON CONFLICT DO UPDATE SET plays = plays + excluded.plays, won = won + excluded.won, last = excluded.last, raced = raced + excluded.raced;
INSERT INTO main.by_puzzle
	SELECT picture || iif(bundled, '` + bundledMark + `', ''), level, count(*), sum(outcome = 'won') FROM main.plays WHERE id > (SELECT id FROM newest) GROUP BY 1, 2
	ON CONFLICT DO UPDATE SET plays = plays + excluded.plays, won = won + excluded.won;

INSERT INTO main.by_period SELECT day, power_on, plays, won, 0, raced FROM backup.by_period WHERE true
	ON CONFLICT DO UPDATE SET plays = max(plays, excluded.plays), won = max(won, excluded.won), raced = max(raced, excluded.raced);
INSERT INTO main.by_puzzle SELECT picture, level, plays, won FROM backup.by_puzzle WHERE true
	ON CONFLICT DO UPDATE SET plays = max(plays, excluded.plays), won = max(won, excluded.won);`

// Restore adds the plays and visits of a Backup, all or none. Those that are here already are not counted twice.
func (db *DB) Restore(ctx context.Context, backup []byte) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	other := &DB{path: filepath.Join(filepath.Dir(db.path), "restoring-"+FileName)}
	other.remove() // as a power cut may have left it
	defer other.remove()

	// Opening it checks it, and brings it up to this version.
	err := os.WriteFile(other.path, backup, 0o644)
	if err == nil {
		err = errors.Join(other.openWriter(ctx), other.closeWriter())
	}
	if err == nil {
		err = db.merge(ctx, other.path)
	}
	if err != nil {
		return phrase.Errorf("the record of visits cannot be restored%v", phrase.Technical(err))
	}
	return nil
}

func (db *DB) remove() {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		_ = os.Remove(db.path + suffix) // it may not be there
	}
}

// merge closes the connection afterwards, which detaches the backup, drops the temporary tables and undoes any half.
func (db *DB) merge(ctx context.Context, backup string) (err error) {
	defer func() { err = errors.Join(err, db.closeWriter()) }()
	if db.writer == nil {
		if err := db.openWriter(ctx); err != nil {
			return err
		}
	}
	if _, err := db.writer.ExecContext(ctx, `ATTACH ? AS backup`, backup); err != nil {
		return err
	}
	_, err = db.writer.ExecContext(ctx, `BEGIN; `+merge+` COMMIT;`)
	return err
}
