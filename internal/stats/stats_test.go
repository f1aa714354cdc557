package stats

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func record(db *DB, plays ...Play) {
	for _, p := range plays {
		db.Record(p)
	}
}

func open(t *testing.T, dir string) *DB {
	db := Open(dir, quiet)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func total(t *testing.T, db *DB) int {
	t.Helper()
	s, err := db.Summary(t.Context())
	must(t, err)
	return s.Total
}

func TestSummary(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "odd ?#% name"))
	now := time.Date(2026, 3, 2, 0, 30, 0, 0, time.FixedZone("Tokyo", 9*3600)) // still 1 March in UTC
	record(db,
		Play{PowerOn: "z", Picture: "owl", Level: "hard"},
		Play{PowerOn: "a", Picture: "owl", Level: "hard", Won: true, Shown: true},
		Play{At: now.AddDate(0, 0, -30), PowerOn: "b", Picture: "fox", Level: "normal"},
		Play{At: now.AddDate(0, 0, -29), PowerOn: "b", Picture: "fox", Level: "easy", Won: true},
		Play{At: now, PowerOn: "a", Picture: "owl", Level: "easy", Won: true},
	)
	got, err := db.Summary(t.Context())
	must(t, err)
	want := Summary{
		Total: 5, Won: 2, Days: []Count{{"2026-01-31", 1, 0}, {"2026-02-01", 1, 1}, {"2026-03-02", 1, 1}},
		PowerOns:   []Count{{"a", 1, 0}, {"z", 1, 0}},
		Levels:     []Count{{"easy", 2, 2}, {"normal", 1, 0}, {"hard", 2, 0}},
		Favourites: []Count{{"owl", 3, 1}, {"fox", 2, 1}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestNothingIsWrittenBeforeAPlay(t *testing.T) {
	dir := t.TempDir()
	db := Open(dir, quiet)
	var sheet strings.Builder
	must(t, db.WriteCSV(t.Context(), &sheet))
	plays := total(t, db)
	must(t, db.Close())
	if files, _ := os.ReadDir(dir); len(files) > 0 || plays != 0 || strings.Count(sheet.String(), "\n") != 1 {
		t.Errorf("files %v, %d plays, sheet %q", files, plays, sheet.String())
	}
}

func TestCellsStayText(t *testing.T) {
	db := open(t, t.TempDir())
	for name, cell := range map[string]string{
		"=1+1.jpg": "'=1+1.jpg", "\t@x": `" '@x"`, "a;-1": "a;'-1", "a-b, \"c\"\n": `"a-b, ""c"" "`, "'); DROP TABLE plays; 猫": "'); DROP TABLE plays; 猫",
	} {
		record(db, Play{Picture: name, Game: "slide", Level: "easy", Size: "3x3", Language: "ja", Moves: 12, Hints: 1, Duration: 9600 * time.Millisecond})
		var sheet strings.Builder
		must(t, db.WriteCSV(t.Context(), &sheet))
		if want := "\n,,," + cell + ",slide,easy,3x3,ja,12,1,10,left,1,,,\n"; !strings.HasSuffix(sheet.String(), want) {
			t.Errorf("%q does not end %q", sheet.String(), want)
		}
	}
}

func TestOldPlaysAreCountedButNotKept(t *testing.T) {
	db := open(t, t.TempDir())
	db.keep = 3
	for i := range 8 {
		record(db, Play{Picture: fmt.Sprint("p", i)})
	}
	var sheet strings.Builder
	must(t, db.WriteCSV(t.Context(), &sheet))
	if s := sheet.String(); strings.Contains(s, "p4") || !strings.Contains(s, "p5") || total(t, db) != 8 {
		t.Errorf("%d in all, and\n%s", total(t, db), s)
	}
}

// A power cut leaves the files as they are, with the log cut anywhere in the play being written.
func TestPowerCut(t *testing.T) {
	db := open(t, t.TempDir())
	record(db, Play{}, Play{})
	before, _ := os.ReadFile(db.path + "-wal")
	record(db, Play{})
	file, _ := os.ReadFile(db.path)
	log, _ := os.ReadFile(db.path + "-wal")
	if written := len(log) - len(before); written <= 0 || written > 8<<10 {
		t.Fatalf("a play wrote %d bytes", written)
	}
	for cut, want := range map[int]int{len(before) + 10: 2, len(log) - 1: 2, len(log): 3} {
		after := open(t, t.TempDir())
		must(t, errors.Join(os.WriteFile(after.path, file, 0o600), os.WriteFile(after.path+"-wal", log[:cut], 0o600)))
		record(after, Play{})
		if total(t, after) != want+1 {
			t.Errorf("cut at %d: %d plays, not %d", cut, total(t, after), want+1)
		}
	}
}

func TestDamagedFilesAreKept(t *testing.T) {
	dir := t.TempDir()
	for i, damage := range []func([]byte) []byte{
		func([]byte) []byte { return []byte("this was never a database") },
		func(b []byte) []byte { return b[:len(b)/2] },
		func(b []byte) []byte {
			clear(b[len(b)-pageSize:])
			return b
		},
	} {
		db := Open(dir, quiet)
		record(db, Play{})
		must(t, db.Close())
		intact, _ := os.ReadFile(db.path)
		damaged := damage(intact)
		must(t, os.WriteFile(db.path, damaged, 0o600))
		if _, err := db.Report(t.Context(), Scope{}); err == nil {
			t.Errorf("damage %d was not reported", i)
		}
		db = Open(dir, quiet)
		record(db, Play{})
		must(t, db.Close())
		if kept, _ := os.ReadFile(fmt.Sprintf("%s.damaged-%d", db.path, i+1)); !bytes.Equal(kept, damaged) || total(t, db) != 1 {
			t.Errorf("damage %d: kept %d of %d bytes", i, len(kept), len(damaged))
		}
	}
}

func TestANewerFileIsLeftAlone(t *testing.T) {
	db := Open(t.TempDir(), quiet)
	conn, _ := connect(db.path, "rwc")
	_, err := conn.Exec(`CREATE TABLE future (x); PRAGMA user_version = 99`)
	must(t, errors.Join(err, conn.Close()))
	before, _ := os.ReadFile(db.path)
	record(db, Play{})
	_, err = db.Summary(t.Context())
	if !errors.Is(err, errNewer) || !errors.Is(db.Err(), errNewer) || !errors.Is(db.Close(), errNewer) {
		t.Errorf("reading: %v; saving: %v", err, db.Err())
	}
	if after, _ := os.ReadFile(db.path); !bytes.Equal(before, after) {
		t.Error("it was changed")
	}
}

func TestEachPlayIsSavedAsItEnds(t *testing.T) {
	dir := t.TempDir()
	db, other := open(t, dir), open(t, dir)
	for played := 1; played <= 3; played++ {
		db.Record(Play{})
		if saved := total(t, other); saved != played {
			t.Errorf("%d of %d plays are saved", saved, played)
		}
	}
}

func TestPlaysWaitUntilTheyCanBeSaved(t *testing.T) {
	for occasion, c := range map[string]struct {
		retry func(*DB)
		want  int
	}{
		"the next play": {func(db *DB) { db.Record(Play{}) }, 3},
		"reading":       {func(db *DB) { total(t, db) }, 2},
		"closing":       {func(db *DB) { must(t, db.Close()) }, 2},
	} {
		dir := filepath.Join(t.TempDir(), "data")
		must(t, os.WriteFile(dir, nil, 0o600))
		db := open(t, dir)
		record(db, Play{}, Play{})
		if db.Err() == nil {
			t.Fatal("no error, though the data folder is a file")
		}
		must(t, os.Remove(dir))
		c.retry(db)
		if saved := total(t, open(t, dir)); db.Err() != nil || saved != c.want {
			t.Errorf("after %s: %d plays, %v", occasion, saved, db.Err())
		}
	}
}

func TestAFileOfVersion1IsReadAndThenMigrated(t *testing.T) {
	dir := t.TempDir()
	old, err := connect(filepath.Join(dir, FileName), "rwc")
	must(t, err)
	_, err = old.ExecContext(t.Context(), firstSchema+`PRAGMA user_version = 1;
		INSERT INTO plays VALUES (1, '', 'a', 'owl', 'slide', 'easy', '3x3', 'en', 8, 1, 9000, 'won');
		INSERT INTO by_period VALUES ('', 'a', 1, 1, 1);
		INSERT INTO by_puzzle VALUES ('owl', 'easy', 1, 1);`)
	must(t, errors.Join(err, old.Close()))

	db := open(t, dir)
	expect := func(plays, raced int, rows string) {
		t.Helper()
		s, err := db.Summary(t.Context())
		var sheet strings.Builder
		must(t, errors.Join(err, db.WriteCSV(t.Context(), &sheet)))
		if s.Total != plays || s.Raced != raced || !strings.HasSuffix(sheet.String(), "outcome,players,visit,exhibit,title\n"+rows) {
			t.Errorf("%d plays, %d raced:\n%s", s.Total, s.Raced, &sheet)
		}
	}
	const alone = ",,a,owl,slide,easy,3x3,en,8,1,9,won,1,,,\n"
	expect(1, 0, alone)
	record(db, Play{PowerOn: "a", Picture: "fox", Game: "jigsaw", Level: "hard", Size: "13x12", Language: "fr", Players: 2, Visit: "v", Exhibit: Exhibit{"id", "Port"}, Title: "Fox"})
	expect(2, 1, alone+",,a,fox,jigsaw,hard,13x12,fr,0,0,0,left,2,v,Port,Fox\n")
}
