package stats

import (
	"errors"
	"log/slog"
	"testing"
	"time"
)

func TestRestoringCountsNoPlayTwice(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	open := func(keep int, plays ...Play) *DB {
		db := Open(t.TempDir(), slog.New(slog.DiscardHandler))
		db.keep = keep
		t.Cleanup(func() { must(db.Close()) })
		for _, p := range plays {
			db.Record(p)
		}
		return db
	}
	alike := Play{PowerOn: "old", Picture: "a.jpg", Level: "easy", Won: true}
	dated := Play{At: time.Date(2027, 3, 4, 9, 0, 0, 0, time.UTC), PowerOn: "old", Picture: "b.jpg", Level: "hard", Players: 2}
	own := Play{PowerOn: "new", Picture: "c.jpg", Level: "easy"}

	for _, keep := range []int{keptPlays, 2} { // the second has plays that are only in the counts
		old, db := open(keep, alike, alike, alike, dated), open(keep, own)
		check := func(total, won int) {
			t.Helper()
			s, err := db.Summary(t.Context())
			byLevel := 0
			for _, level := range s.Levels {
				byLevel += level.Plays
			}
			if err != nil || s.Total != total || byLevel != total || s.Won != won || s.Raced != 1 {
				t.Errorf("keeping %d: %+v, %v; want %d plays", keep, s, err, total)
			}
		}
		first, err := old.Backup(t.Context())
		must(err)
		for range 2 {
			must(db.Restore(t.Context(), first))
			check(5, 3)
		}
		old.Record(alike)
		later, err := old.Backup(t.Context())
		must(err)
		must(errors.Join(db.Restore(t.Context(), later), db.Restore(t.Context(), first)))
		check(6, 4)

		if err := db.Restore(t.Context(), []byte("not a database, but long enough to be taken for one")); err == nil {
			t.Error("rubbish was restored")
		}
		check(6, 4)
	}
}
