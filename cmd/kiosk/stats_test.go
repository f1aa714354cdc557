package main

import (
	"log/slog"
	"regexp"
	"testing"
	"time"

	"puzzlekiosk/internal/stats"
)

func TestStats(t *testing.T) {
	data := t.TempDir()
	db := stats.Open(data, slog.New(slog.DiscardHandler))
	db.Record(stats.Play{At: time.Date(2026, 3, 1, 10, 0, 0, 0, time.UTC), Picture: "owl.jpg", Level: "easy", Won: true})
	db.Record(stats.Play{PowerOn: "boot", Picture: "owl.jpg", Level: "hard"})
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   []string
		status int
		output string
	}{
		{[]string{"stats"}, 0, `^Plays: 0. Won: 0.\n$`},
		{[]string{"stats", "--data", data}, 0, `(?s)Plays: 2. Won: 1.*2026-03-01 +1 +100%.*boot +1 +0%.*owl.jpg +2 +50%`},
		{[]string{"--csv", "stats", "--data", data}, 0, `^.date,time,.*\n2026-03-01,10:00:00,,owl.jpg,.*,won,1,,,\n,,boot,.*,left,1,,,\n$`},
		{[]string{"stats", "--cvs"}, 2, `did you mean --csv`},
		{[]string{"stats", "--csv=yes"}, 2, `--csv takes no value`},
		{[]string{"check", "--csv"}, 2, `usage: kiosk check\n`},
	} {
		status, stdout, stderr := runCommand(t, "", c.args...)
		if status != c.status || !regexp.MustCompile(c.output).MatchString(stdout+stderr) {
			t.Errorf("kiosk %q: status %d\n%s%s", c.args, status, stdout, stderr)
		}
	}
}
