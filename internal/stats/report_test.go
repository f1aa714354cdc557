package stats

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

func TestAReportOfKnownVisits(t *testing.T) {
	db := open(t, t.TempDir())
	port, school := Exhibit{"p", "Port"}, Exhibit{"s", "Schools"}
	june := func(day, hour int) time.Time {
		return time.Date(2027, 6, day, hour, 30, 0, 0, time.FixedZone("Tokyo", 9*3600))
	}
	visit := func(v Visit, plays ...Play) {
		for _, p := range plays {
			p.Visit, p.Exhibit, p.At, p.Game = v.ID, v.Exhibit, v.At, "slide"
			db.Record(p)
		}
		db.Record(v)
	}
	won := Play{Picture: "cat.jpg", Title: "Our cat", Moves: 9, Hints: 1, Won: true}
	byHints, shown, bundled, untouched := won, won, won, Play{Picture: "dog.jpg"}
	byHints.Hints, shown.Shown, bundled.Bundled = 9, true, true
	db.Record(Play{Picture: "old.jpg", Game: "place", Moves: 3})
	visit(Visit{ID: "1", At: june(1, 0), Exhibit: port, Language: "en", Duration: time.Minute, Label: true}, won, byHints, shown, untouched)
	visit(Visit{ID: "2", At: june(1, 14), Exhibit: port, Language: "ja", Duration: 3 * time.Minute, Listen: true, Aids: true}, untouched)
	visit(Visit{ID: "3", At: june(3, 14), Exhibit: school, Language: "en", Duration: 10 * time.Minute, Details: true, Speech: true}, won, bundled)
	visit(Visit{ID: "4", Exhibit: port, Language: "en", Duration: 2 * time.Minute, Label: true}, won)

	got, err := db.Report(t.Context(), Scope{})
	must(t, err)
	want := Report{
		Exhibits: []Exhibit{port, school}, Visits: 4, Playing: 3, Undated: 1, Typical: 150 * time.Second,
		Days: map[string]int{"2027-06-01": 2, "2027-06-03": 1}, Languages: map[string]int{"en": 3, "ja": 1}, Hours: [24]int{0: 1, 14: 2},
		Label: 2, Details: 1, Listen: 1, Speech: 1, Aids: 1,
		Tally: Tally{7, 4}, Games: map[string]Tally{"slide": {6, 4}, "place": {1, 0}}, Earlier: 1,
		Favourites: []Favourite{{Tally{5, 3}, "s", "cat.jpg", "Our cat", false}, {Tally{1, 1}, "s", "cat.jpg", "Our cat", true}, {Tally{1, 0}, "", "old.jpg", "", false}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}

	// They come once through a backup, however often that is restored.
	backup, err := db.Backup(t.Context())
	must(t, err)
	restored := open(t, t.TempDir())
	must(t, errors.Join(restored.Restore(t.Context(), backup), restored.Restore(t.Context(), backup)))
	for scope, want := range map[Scope][4]int{
		{}: {4, 1, 7, 4}, {Exhibit: "p"}: {3, 1, 4, 2}, {Exhibit: "p", From: "2027-06-01"}: {2, 1, 3, 1}, {From: "2027-06-02", Until: "2027-06-03"}: {1, 1, 2, 2},
	} {
		r, err := restored.Report(t.Context(), scope)
		if got := [4]int{r.Visits, r.Undated, r.Attempts, r.Finished}; got != want || err != nil {
			t.Errorf("%+v has %v (%v), want %v", scope, got, err, want)
		}
	}
}

func TestAReportHasWhatCannotBeSaved(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, FileName), nil, 0o600))
	must(t, os.Mkdir(filepath.Join(dir, FileName+"-wal"), 0o700))
	db := open(t, dir)
	db.Record(Play{Visit: "1", Moves: 1})
	db.Record(Visit{ID: "1"})
	if r, _ := db.Report(t.Context(), Scope{}); db.Err() == nil || r.Visits != 1 || r.Playing != 1 {
		t.Errorf("got %+v, with %v", r, db.Err())
	}
}
