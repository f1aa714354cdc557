//go:build soak

package visit

import (
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/internal/stats"
)

var soakGames = flag.Int("games", 200_000, "how many games to play")

// TestSoak plays a year in invented time, into real statistics. Pictures are not drawn.
func TestSoak(t *testing.T) {
	data := t.TempDir()
	db := stats.Open(data, slog.Default())
	r := newRig(t, usual(), sevenInch, somePictures(30))
	actor, recorded, won := NewActor(r.App, r.host.Handle), 0, 0
	const perDay = 550
	count := func() {
		if summary, err := db.Summary(t.Context()); err != nil || summary.Total != recorded {
			t.Fatalf("%d of %d plays are in the statistics (%v)", summary.Total, recorded, err)
		}
	}
	playUntil := func(games int) {
		deadline := r.Now + time.Duration(games)*time.Hour
		for day := -1; actor.Games < games; {
			if r.Now > deadline {
				t.Fatalf("the actor is stuck in game %d", actor.Games)
			}
			if today := actor.Games / perDay; today != day {
				day = today
				count()
				r.SetPictures(somePictures(30 + day%7)[day%5:])
			}
			r.Frame()
			next := actor.Act(r.Now)
			r.host.Draw(&r.Scene)
			r.Now = max(next, r.Now+actorDrag) // a frame at each end of a drag
			noon := time.Date(2030, 1, 1+day, 12, 0, 0, 0, time.UTC)
			for _, p := range r.records {
				recorded++
				if p.Won {
					won++
				}
				db.Record(stats.Play{
					At: noon, PowerOn: time.Duration(day).String(), Picture: p.Picture,
					Game: string(p.Game), Level: p.Level.String(), Size: p.Size.String(), Language: p.Language,
					Moves: p.Moves, Hints: p.Hints, Duration: p.Duration, Won: p.Won,
				})
			}
			for _, v := range r.visits {
				db.Record(stats.Visit{ID: r.Now.String(), At: noon, Language: v.Language, Duration: v.Duration})
			}
			r.records = r.records[:0]
			r.visits = r.visits[:0]
			r.sounds = r.sounds[:0]
		}
	}
	type usage struct{ heap, goroutines, files int }
	measureAt := func(games int) usage {
		// What is held depends on the game just played, so take the median of every game, level and language.
		const round = 3 * 3 * 7
		var heaps []int
		for left := round - 1; left >= 0; left-- {
			playUntil(games - left)
			heaps = append(heaps, liveHeap())
		}
		slices.Sort(heaps)
		count()
		time.Sleep(100 * ms) //nolint:forbidigo // for the reader's goroutines to end
		files, _ := os.ReadDir("/proc/self/fd")
		return usage{heaps[round/2], runtime.NumGoroutine(), len(files)}
	}

	warm := measureAt(*soakGames / 20)
	last := measureAt(*soakGames)
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}
	file, err := os.Stat(filepath.Join(data, stats.FileName))
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d games, %d won, in %.0f days on end; %+v, then %+v; statistics %.1f MB", recorded, won, r.Now.Hours()/24, warm, last, float64(file.Size())/1e6)
	if float64(last.heap) >= 1.05*float64(warm.heap) || last.goroutines > warm.goroutines || last.files > warm.files {
		t.Error("what it holds has grown")
	}
	if recorded < actor.Games-1 { // the last may not have been given up yet
		t.Errorf("%d games were played", actor.Games)
	}
	if won < *soakGames*9/10 || won == recorded {
		t.Error("want most games won, and some given up")
	}
}

func liveHeap() int {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return int(memory.HeapAlloc)
}
