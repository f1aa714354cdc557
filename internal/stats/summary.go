package stats

import (
	"context"
	"database/sql"
	"slices"
	"time"
)

// How much a Summary lists.
const (
	summaryDays  = 30
	summaryNames = 10
)

// Summary is the plays, counted.
type Summary struct {
	Total, Won, Today, ThisPowerOn int
	// Raced is the plays that were one side of a race.
	Raced int
	// Days are thirty dates in a row, ending today, or if that is not known, on the last with a play.
	// There are none until a play has had a date.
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

// Summary counts the plays saved so far. Give the zero time if the present one is not known.
func (db *DB) Summary(ctx context.Context, now time.Time, powerOn string) (Summary, error) {
	var s Summary
	err := db.read(ctx, func(tx *sql.Tx) error {
		var lastDay string
		totals := tx.QueryRowContext(ctx, `SELECT coalesce(sum(plays), 0), coalesce(sum(won), 0),
			coalesce(sum(plays) FILTER (WHERE power_on = ?), 0), coalesce(sum(raced), 0), coalesce(max(day), '') FROM by_period`, powerOn)
		if err := totals.Scan(&s.Total, &s.Won, &s.ThisPowerOn, &s.Raced, &lastDay); err != nil {
			return err
		}
		if err := s.readDays(ctx, tx, now, lastDay); err != nil {
			return err
		}
		return s.readLists(ctx, tx)
	})
	return s, err
}

func (s *Summary) readDays(ctx context.Context, tx *sql.Tx, now time.Time, lastDay string) error {
	end, err := time.Parse(time.DateOnly, lastDay)
	if err != nil {
		return nil //nolint:nilerr // no play has had a date
	}
	if !now.IsZero() {
		end = time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	}
	s.Days, err = countDays(ctx, tx, end)
	if err != nil {
		return err
	}
	if !now.IsZero() {
		s.Today = s.Days[summaryDays-1].Plays
	}
	return nil
}

func (s *Summary) readLists(ctx context.Context, tx *sql.Tx) (err error) {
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

// countDays includes the days on which nobody played.
func countDays(ctx context.Context, tx *sql.Tx, end time.Time) ([]Count, error) {
	days := make([]Count, summaryDays)
	for i := range days {
		days[i].Name = end.AddDate(0, 0, i+1-summaryDays).Format(time.DateOnly)
	}
	played, err := count(ctx, tx, `SELECT day, sum(plays), sum(won) FROM by_period WHERE day BETWEEN ? AND ? GROUP BY 1`, days[0].Name, days[summaryDays-1].Name)
	for _, c := range played {
		if i := slices.IndexFunc(days, func(day Count) bool { return day.Name == c.Name }); i >= 0 {
			days[i] = c
		}
	}
	return days, err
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
