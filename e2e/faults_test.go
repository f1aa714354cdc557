package e2e

import (
	"context"
	"fmt"
	"image"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
)

// networkedWindow serves its page and its metrics.
func networkedWindow(t *testing.T) window {
	t.Helper()
	data := t.TempDir()
	setPassword(t, data)
	return window{panel: image.Pt(800, 480), size: threeByThree, data: data, flags: listenFlags}
}

func TestDamagedFilesAreKept(t *testing.T) {
	t.Parallel()
	w := networkedWindow(t)
	t.Run("undamaged", func(t *testing.T) {
		k := w.open(t, "slide")
		visitor := player.New(t, k.screen, threeByThree, 0)
		visitor.Start()
		awaitWins(t, k.log, "slide", visitor.Win(player.Typing(k.screen)))
	})

	damaged, err := filepath.Glob(filepath.Join(w.data, "cache", "*", "*[0-9].jpg"))
	if len(damaged) != 1 {
		t.Fatalf("the cache holds %q (%v)", damaged, err)
	}
	for _, name := range []string{"statistics.db", "machine.toml", "pictures/exhibit.toml", "pictures/captions.csv", "pictures/.catalogue.json"} {
		damaged = append(damaged, filepath.Join(w.data, name))
	}
	garbage := func(path string) string { return strings.Repeat("\"\xff\x00\x01 garbage in "+filepath.Base(path), 99) }
	for _, path := range damaged {
		rig.Must(t, os.WriteFile(path, []byte(garbage(path)), 0o644))
	}

	t.Run("damaged", func(t *testing.T) {
		k := w.open(t, "slide")
		visitor := player.New(t, k.screen, threeByThree, 0)
		visitor.Start()
		awaitWins(t, k.log, "slide", visitor.Win(player.Typing(k.screen)))

		// Staff save over them.
		page := webclient.New(k.pageURL(), nil)
		rig.Must(t, page.SignIn(webPassword))
		rig.Must(t, page.Post("/settings", url.Values{"look.title": {"Mended"}, "was.look.title": {""}}))
		rig.Must(t, page.Post("/pictures/change", url.Values{"name": {"card.png"}, "action": {"show"}}))
		visitor.Again(player.Typing(k.screen))
		visitor.Step(player.Dragging(k.screen))
	})

	found := map[string]bool{}
	rig.Must(t, filepath.WalkDir(w.data, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		found[string(content)] = true
		return err
	}))
	for _, path := range damaged {
		if !found[garbage(path)] {
			t.Errorf("what was in %s is lost", path)
		}
	}
	if plays := rig.Run(t, program(t), "stats", "--csv", "--config", os.DevNull, "--data", w.data); !strings.Contains(plays, ",won") {
		t.Errorf("the new statistics are %q", plays)
	}
}

func TestAKillLosesNoPlay(t *testing.T) {
	t.Parallel()
	w := networkedWindow(t)
	k := w.open(t, "slide")
	visitor := player.New(t, k.screen, threeByThree, 0)
	visitor.Start()
	visitor.Win(player.Typing(k.screen))
	visitor.Again(player.Typing(k.screen))
	k.screen.Key("esc")
	k.awaitMetric("/metrics", `kiosk_plays_total{game="slide",level="easy",outcome="left"} 1`)
	k.kill()
	expectMatch(t, "the statistics", rig.Run(t, program(t), "stats", "--config", os.DevNull, "--data", w.data), `Plays: 2\. Won: 1\.`)
}

// BenchmarkLongestFrame measures the frames during a flood.
func TestAGameIsWonDuringAFlood(t *testing.T) {
	t.Parallel()
	k := networkedWindow(t).open(t, "slide")
	page := k.pageURL()
	monitor := webclient.New(k.metricsURL(), nil)
	resident := func() (bytes float64) {
		text, err := monitor.Get("/metrics")
		rig.Must(t, err)
		_, figure, _ := strings.Cut(string(text), "\nprocess_resident_memory_bytes ")
		_, err = fmt.Sscan(figure, &bytes)
		rig.Must(t, err)
		return bytes
	}
	visitor := player.New(t, k.screen, threeByThree, 0)
	visitor.Start()
	before := resident()
	most := before

	ctx, stop := context.WithCancel(t.Context())
	var flooding sync.WaitGroup
	defer flooding.Wait()
	defer stop()
	flooding.Go(func() {
		served, refused, err := webclient.Flood(ctx, page, webPassword)
		t.Logf("%d requests served, %d refused", served, refused)
		if err != nil || served == 0 || refused == 0 {
			t.Errorf("want some requests served and some refused (%v)", err)
		}
	})
	var wins []int
	for range 3 {
		drag := player.Dragging(k.screen)
		wins = append(wins, visitor.Win(func(m player.Move) {
			drag(m)
			most = max(most, resident())
		}))
		visitor.Again(player.Typing(k.screen))
	}
	awaitWins(t, k.log, "slide", wins...)
	const room = 100e6 // a fifth of the smallest Pi
	t.Logf("resident memory went from %.0f MB to at most %.0f", before/1e6, most/1e6)
	// The race detector multiplies memory, so the limit does not apply under it.
	if most-before > room && !raceEnabled() {
		t.Errorf("memory grew by more than %.0f MB", room/1e6)
	}
}
