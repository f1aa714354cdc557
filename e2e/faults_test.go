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

	"puzzlekiosk/e2e/player"
	"puzzlekiosk/e2e/rig"
	"puzzlekiosk/e2e/webclient"
	"puzzlekiosk/internal/staff/secrets"
)

// networkedWindow serves its page and its metrics.
func networkedWindow(t *testing.T) window {
	t.Helper()
	data := t.TempDir()
	rig.Must(t, secrets.Open(data).Set(secrets.Password, webPassword))
	return window{
		panel: image.Pt(800, 480), size: threeByThree, data: data,
		flags: []string{"--web.listen", "127.0.0.1:0", "--metrics.listen", "127.0.0.1:0"},
	}
}

func TestDamagedFilesAreKept(t *testing.T) {
	binary, w := buildKiosk(t), networkedWindow(t)
	t.Run("sound", func(t *testing.T) {
		screen, log := w.open(t, binary, "slide")
		visitor := player.New(t, screen, threeByThree, 0)
		visitor.Start()
		awaitWins(t, log, "slide", visitor.Win(player.Typing(screen)))
	})

	damaged, err := filepath.Glob(filepath.Join(w.data, "cache", "*", "*[0-9].jpg"))
	if len(damaged) != 1 {
		t.Fatalf("the cache holds %q (%v)", damaged, err)
	}
	for _, name := range []string{"statistics.db", "machine.toml", "pictures/exhibit.toml", "pictures/captions.csv"} {
		damaged = append(damaged, filepath.Join(w.data, name))
	}
	rot := func(path string) string { return strings.Repeat("\"\xff\x00\x01 rot in "+filepath.Base(path), 99) }
	for _, path := range damaged {
		rig.Must(t, os.WriteFile(path, []byte(rot(path)), 0o644))
	}

	t.Run("damaged", func(t *testing.T) {
		screen, log := w.open(t, binary, "slide")
		visitor := player.New(t, screen, threeByThree, 0)
		visitor.Start()
		awaitWins(t, log, "slide", visitor.Win(player.Typing(screen)))

		// Staff save over them.
		address, _ := addresses(t, log)
		page := webclient.New(address, nil)
		rig.Must(t, page.SignIn(webPassword))
		rig.Must(t, page.Post("/settings", url.Values{"look.title": {"Mended"}, "was.look.title": {""}}))
		rig.Must(t, page.Post("/picture/hide", url.Values{"name": {"card.png"}, "hidden": {"false"}}))
		visitor.Again(player.Typing(screen))
		visitor.Step(player.Dragging(screen))
	})

	found := map[string]bool{}
	rig.Must(t, filepath.WalkDir(w.data, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		found[string(content)] = true
		return err
	}))
	for _, path := range damaged {
		if !found[rot(path)] {
			t.Errorf("what was in %s is lost", path)
		}
	}
	if plays := rig.Run(t, binary, "stats", "--csv", "--config", os.DevNull, "--data", w.data); !strings.Contains(plays, ",won") {
		t.Errorf("the new statistics are %q", plays)
	}
}

// How long its frames take meanwhile is for BenchmarkLongestFrame.
func TestAGameIsWonDuringAFlood(t *testing.T) {
	screen, log := networkedWindow(t).open(t, buildKiosk(t), "slide")
	page, metrics := addresses(t, log)
	monitor := webclient.New(metrics, nil)
	resident := func() (bytes float64) {
		text, err := monitor.Get("/metrics")
		rig.Must(t, err)
		_, figure, _ := strings.Cut(string(text), "\nprocess_resident_memory_bytes ")
		_, err = fmt.Sscan(figure, &bytes)
		rig.Must(t, err)
		return bytes
	}
	visitor := player.New(t, screen, threeByThree, 0)
	visitor.Start()
	before, most := resident(), 0.0

	ctx, stop := context.WithCancel(t.Context())
	var flooding sync.WaitGroup
	defer flooding.Wait()
	defer stop()
	flooding.Go(func() {
		served, refused, err := webclient.Flood(ctx, page, webPassword)
		if t.Logf("%d requests served, %d refused", served, refused); err != nil || served == 0 || refused == 0 {
			t.Errorf("that was no flood (%v)", err)
		}
	})
	var wins []int
	for range 3 {
		drag := player.Dragging(screen)
		wins = append(wins, visitor.Win(func(m player.Move) {
			drag(m)
			most = max(most, resident())
		}))
		visitor.Again(player.Typing(screen))
	}
	awaitWins(t, log, "slide", wins...)
	const room = 100e6 // a fifth of the smallest Pi
	if t.Logf("resident memory went from %.0f MB to at most %.0f", before/1e6, most/1e6); most-before > room {
		t.Error("that is too much")
	}
}
