package stats

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

const (
	keptPlays = 200_000
	maxBytes  = 100_000_000
	// Small pages, since a play changes one in each table and whole pages are written.
	pageSize = 1024
)

// The two tables of counts keep counting plays that have been deleted, and are all that a summary reads.
const firstSchema = `
CREATE TABLE plays (
	id       INTEGER PRIMARY KEY,
	time     TEXT NOT NULL, -- RFC 3339 in the kiosk's zone, or empty if it was not known
	power_on TEXT NOT NULL,
	picture  TEXT NOT NULL,
	game     TEXT NOT NULL,
	level    TEXT NOT NULL,
	size     TEXT NOT NULL,
	language TEXT NOT NULL,
	moves    INTEGER NOT NULL,
	hints    INTEGER NOT NULL,
	millis   INTEGER NOT NULL,
	outcome  TEXT NOT NULL
) STRICT;
CREATE TABLE by_period (
	day      TEXT NOT NULL, -- empty if it was not known
	power_on TEXT NOT NULL,
	plays    INTEGER NOT NULL,
	won      INTEGER NOT NULL,
	last     INTEGER NOT NULL, -- the id of its latest play, which puts power-ons in order
	PRIMARY KEY (day, power_on)
) STRICT, WITHOUT ROWID;
CREATE TABLE by_puzzle (
	picture TEXT NOT NULL,
	level   TEXT NOT NULL,
	plays   INTEGER NOT NULL,
	won     INTEGER NOT NULL,
	PRIMARY KEY (picture, level)
) STRICT, WITHOUT ROWID;`

const visitsTable = `visits (
	id         INTEGER PRIMARY KEY,
	visit      TEXT NOT NULL,
	time       TEXT NOT NULL,
	exhibit_id TEXT NOT NULL,
	exhibit    TEXT NOT NULL,
	language   TEXT NOT NULL,
	millis     INTEGER NOT NULL,
	label      INTEGER NOT NULL,
	details    INTEGER NOT NULL,
	listen     INTEGER NOT NULL,
	speech     INTEGER NOT NULL,
	aids       INTEGER NOT NULL
) STRICT;`

const (
	playColumns  = `time, power_on, picture, game, level, size, language, moves, hints, millis, outcome, players, visit, exhibit_id, exhibit, title, bundled`
	visitColumns = `visit, time, exhibit_id, exhibit, language, millis, label, details, listen, speech, aids`
)

// migrations each take the schema to the next version, from that of an empty file, which is 0.
var migrations = [...]string{firstSchema, `
ALTER TABLE plays ADD COLUMN players INTEGER NOT NULL DEFAULT 1;
ALTER TABLE by_period ADD COLUMN raced INTEGER NOT NULL DEFAULT 0;`, `
ALTER TABLE plays ADD COLUMN visit TEXT NOT NULL DEFAULT '';
ALTER TABLE plays ADD COLUMN exhibit_id TEXT NOT NULL DEFAULT '';
ALTER TABLE plays ADD COLUMN exhibit TEXT NOT NULL DEFAULT '';
ALTER TABLE plays ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE plays ADD COLUMN bundled INTEGER NOT NULL DEFAULT 0;
CREATE TABLE ` + visitsTable,
}

const schemaVersion = len(migrations)

const thirdColumns = `'' AS visit, '' AS exhibit_id, '' AS exhibit, '' AS title, 0 AS bundled`

// asLatest lets a reader, which may not write, see a file of an earlier version as if it had been migrated.
var asLatest = map[int]string{
	1: `CREATE TEMP VIEW plays AS SELECT *, 1 AS players, ` + thirdColumns + ` FROM main.plays;
		CREATE TEMP VIEW by_period AS SELECT *, 0 AS raced FROM main.by_period;`,
	2: `CREATE TEMP VIEW plays AS SELECT *, ` + thirdColumns + ` FROM main.plays;`,
}

var (
	errNewer   = phrase.Errorf("it was written by a newer version of the kiosk, and is left as it is")
	errForeign = phrase.Errorf("it is some other database")
)

func isDamage(err error) bool {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		code := e.Code() & 0xff // without the extended part
		return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB
	}
	return errors.Is(err, errForeign)
}

// connect returns one connection, so that a pragma holds for every statement. The mode is SQLite's.
func connect(path, mode string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	query := url.Values{"mode": {mode}, "_pragma": {"busy_timeout(5000)"}}
	conn, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: query.Encode()}).String())
	if err == nil {
		conn.SetMaxOpenConns(1)
	}
	return conn, err
}

// readVersion returns that of a database's schema, which is 0 if it has no tables.
func readVersion(ctx context.Context, conn *sql.DB) (version int, err error) {
	var tables int
	err = conn.QueryRowContext(ctx, `SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version`).Scan(&version, &tables)
	switch {
	case err != nil:
		return 0, err
	case version > schemaVersion:
		return 0, errNewer
	case version < 0 || version == 0 && tables > 0:
		return 0, errForeign
	}
	_, err = conn.ExecContext(ctx, `PRAGMA cache_size = -256`) // KiB
	return version, err
}

func (db *DB) openWriter(ctx context.Context) (err error) {
	if err := os.MkdirAll(filepath.Dir(db.path), 0o755); err != nil {
		return err
	}
	db.writer, err = connect(db.path, "rwc")
	if err != nil {
		return err
	}
	version, err := readVersion(ctx, db.writer)
	if err != nil {
		return err
	}
	// With a write-ahead log a save costs one sync, after which a power cut cannot lose it.
	setup := fmt.Sprintf(`PRAGMA page_size = %d; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
		PRAGMA journal_size_limit = 2000000; PRAGMA max_page_count = %d;`, pageSize, maxBytes/pageSize)
	if version < schemaVersion {
		setup += fmt.Sprintf(`BEGIN; %s PRAGMA user_version = %d; COMMIT;`, strings.Join(migrations[version:], ""), schemaVersion)
	}
	_, err = db.writer.ExecContext(ctx, setup)
	return err
}

func (db *DB) closeWriter() error {
	if db.writer == nil {
		return nil
	}
	err := db.writer.Close()
	db.writer = nil
	return err
}

// keepDamaged renames a damaged database, before closing it could change anything more.
func (db *DB) keepDamaged() error {
	defer func() { _ = db.closeWriter() }()
	kept := db.path
	for n := 1; exists(kept) || exists(kept+"-wal"); n++ {
		kept = fmt.Sprintf("%s.damaged-%d", db.path, n)
	}
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(db.path+suffix, kept+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	db.log.Warn("the statistics were damaged, and start again", "kept", kept)
	return files.SyncDir(filepath.Dir(db.path))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// read calls use in a read-only transaction, unless there is no database yet. It first tries
// the plays that are waiting, since staff may just have made room for them.
func (db *DB) read(ctx context.Context, use func(*sql.Tx) error) (err error) {
	db.retry()
	if _, err := os.Stat(db.path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	defer func() {
		if isDamage(err) {
			db.mu.Lock()
			db.foundDamaged = true
			db.mu.Unlock()
		}
		if err != nil {
			err = db.unreadable(err)
		}
	}()
	conn, err := connect(db.path, "ro")
	if err != nil {
		return err
	}
	defer conn.Close()
	version, err := readVersion(ctx, conn)
	if views := asLatest[version]; views != "" && err == nil {
		_, err = conn.ExecContext(ctx, `PRAGMA temp_store = MEMORY; CREATE TEMP TABLE `+visitsTable+views)
	}
	if version == 0 || err != nil {
		return err
	}
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	return use(tx)
}

func (db *DB) unreadable(err error) error {
	return phrase.Errorf("the record of visits cannot be read%v", phrase.Technical(fmt.Errorf("%s: %w", db.path, err)))
}

// eachRow calls use after scanning each row of a query into some targets.
func eachRow(ctx context.Context, tx *sql.Tx, query string, targets []any, use func()) error {
	rows, err := tx.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		use()
	}
	return rows.Err()
}
