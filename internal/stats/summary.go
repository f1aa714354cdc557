package stats

import (
	"context"
	"database/sql"
	"slices"
)

// How much a Summary lists.
const (
	summaryDays  = 30
	summaryNames = 10
)

// Summary is every game that was dealt, counted, for a technician.
type Summary struct {
	Total, Won int
	// Raced is the plays that were one side of a race.
	Raced int
	// Days are the latest that have had a play, oldest first.
	Days []Count
	// PowerOns count the plays that had no date, latest first.
	PowerOns []Count
	// Levels are easiest first.
	Levels []Count
	// Favourites are the pictures played most.
	Favourites []Count
}

// Count is the plays of one day, power-on, level or picture.
type Count struct {
	Name       string
	Plays, Won int
}

// PercentWon is rounded to the nearest.
func (c Count) PercentWon() int {
	return int(float64(c.Won)/float64(max(c.Plays, 1))*100 + .5)
}

// Summary counts the plays saved so far.
func (db *DB) Summary(ctx context.Context) (Summary, error) {
	var s Summary
	err := db.read(ctx, func(tx *sql.Tx) error {
		totals := tx.QueryRowContext(ctx, `SELECT coalesce(sum(plays), 0), coalesce(sum(won), 0), coalesce(sum(raced), 0) FROM by_period`)
		if err := totals.Scan(&s.Total, &s.Won, &s.Raced); err != nil {
			return err
		}
		return s.readLists(ctx, tx)
	})
	return s, err
}

func (s *Summary) readLists(ctx context.Context, tx *sql.Tx) (err error) {
	s.Days, err = count(ctx, tx, `SELECT day, sum(plays), sum(won) FROM by_period WHERE day <> '' GROUP BY 1 ORDER BY 1 DESC LIMIT ?`, summaryDays)
	if err != nil {
		return err
	}
	slices.Reverse(s.Days)
	s.PowerOns, err = count(ctx, tx, `SELECT power_on, plays, won FROM by_period WHERE day = '' ORDER BY last DESC LIMIT ?`, summaryNames)
	if err != nil {
		return err
	}
	s.Levels, err = count(ctx, tx, `SELECT level, sum(plays), sum(won) FROM by_puzzle GROUP BY 1 ORDER BY level <> 'easy', level = 'hard', level`)
	if err != nil {
		return err
	}
	s.Favourites, err = count(ctx, tx, `SELECT picture, sum(plays), sum(won) FROM by_puzzle GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?`, summaryNames)
	return err
}

func count(ctx context.Context, tx *sql.Tx, query string, args ...any) ([]Count, error) {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var counts []Count
	for rows.Next() {
		var c Count
		if err := rows.Scan(&c.Name, &c.Plays, &c.Won); err != nil {
			return nil, err
		}
		counts = append(counts, c)
	}
	return counts, rows.Err()
}
