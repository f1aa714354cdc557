package e2e

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/xvfb"
	"puzzlekiosk/puzzle"
)

var threeByThree = puzzle.Size{Cols: 3, Rows: 3}

func TestWindow(t *testing.T) {
	t.Parallel()
	for _, setup := range []window{
		{panel: image.Pt(800, 480), size: threeByThree},
		{panel: image.Pt(720, 1280), size: threeByThree, rotate: 90},
		{panel: image.Pt(480, 320), size: puzzle.Size{Cols: 2, Rows: 3}, rotate: 180},
		{panel: image.Pt(800, 480), size: puzzle.Size{Cols: 4, Rows: 2}, rotate: 270},
	} {
		t.Run(fmt.Sprintf("%v_rotate_%d", setup.size, setup.rotate), func(t *testing.T) {
			t.Parallel()
			k := setup.open(t, "slide")
			visitor := player.New(t, k.screen, setup.size, setup.rotate)

			visitor.Start()
			rig.Keep(t, "dealt", k.screen.Screenshot())
			dragged := visitor.Win(player.Dragging(k.screen))
			rig.Keep(t, "won", k.screen.Screenshot())

			visitor.Again(player.Typing(k.screen))
			k.screen.Key("h") // the board must be readable under a hint's mark, which a slow player gets unasked
			visitor.AwaitHint()
			mixed := visitor.Win(player.InTurn(player.Typing(k.screen), player.Typing(k.screen), player.Tapping(k.screen)))
			awaitWins(t, k.log, "slide", dragged, mixed)
		})
	}
}

func TestTilesWindow(t *testing.T) {
	t.Parallel()
	for _, setup := range []window{
		{panel: image.Pt(800, 480), size: threeByThree},
		{panel: image.Pt(800, 480), size: puzzle.Size{Cols: 3, Rows: 2}, rotate: 90},
	} {
		t.Run(fmt.Sprintf("%v_rotate_%d", setup.size, setup.rotate), func(t *testing.T) {
			t.Parallel()
			k := setup.open(t, "place")
			visitor := player.NewTiles(t, k.screen, setup.size, setup.rotate)

			visitor.Start()
			rig.Keep(t, "dealt", k.screen.Screenshot())
			visitor.Win(visitor.Dragging)
			visitor.Again(k.screen.Key)
			visitor.Win(visitor.Tapping)
			visitor.Again(k.screen.Key)
			visitor.Win(visitor.Steering(k.screen.Key))
			pieces := setup.size.Cells()
			awaitWins(t, k.log, "place", pieces, pieces, pieces)
		})
	}
}

func TestJigsawWindow(t *testing.T) {
	t.Parallel()
	for _, setup := range []window{
		{panel: image.Pt(800, 480), size: threeByThree},
		{panel: image.Pt(1280, 800), size: puzzle.Size{Cols: 4, Rows: 4}, rotate: 90},
	} {
		t.Run(fmt.Sprintf("%v_rotate_%d", setup.size, setup.rotate), func(t *testing.T) {
			t.Parallel()
			k := setup.open(t, "jigsaw")
			visitor := player.NewAssembler(t, k.screen, setup.size, setup.rotate)

			visitor.Start()
			rig.Keep(t, "dealt", k.screen.Screenshot())
			visitor.Win(visitor.Dragging, visitor.Tapping)
			visitor.Again(k.screen.Key)
			visitor.Win(visitor.Steering(k.screen.Key))
			awaitWins(t, k.log, "jigsaw", setup.size.Cells(), setup.size.Cells())
		})
	}
}

func TestFullscreenOnADesktop(t *testing.T) {
	t.Parallel()
	k := window{panel: image.Pt(1024, 600), size: threeByThree, fullscreen: true}.open(t, "slide")
	visitor := player.New(t, k.screen, threeByThree, 0)
	visitor.Start()
	awaitWins(t, k.log, "slide", visitor.Win(player.Dragging(k.screen)))
	expectMatch(t, "the log", k.log(), "msg=ready .* size=1024x600 ")
}

// A window is one way to run the kiosk under X11.
type window struct {
	panel      image.Point
	size       puzzle.Size
	rotate     int
	fullscreen bool
	data       string   // the data folder; a new one if empty
	flags      []string // further flags
}

// open runs the kiosk on a screen of its own, with the card as its picture.
func (w window) open(t *testing.T, game string) *kiosk {
	t.Helper()
	data := cmp.Or(w.data, t.TempDir())
	card := filepath.Join(data, "pictures", "card.png")
	if _, err := os.Stat(card); err != nil {
		rig.Must(t, os.MkdirAll(filepath.Dir(card), 0o755))
		rig.Must(t, os.WriteFile(card, rig.PNG(t, player.Card(w.size)), 0o644))
		backdate(t, card)
	}
	config := filepath.Join(t.TempDir(), "kiosk.toml")
	rig.Must(t, os.WriteFile(config, []byte("idle_seconds = 3600\n"), 0o644))
	args := []string{
		"--config", config, "--data", data, "--rotate", strconv.Itoa(w.rotate),
		"--game", game, "--size", w.size.String(), "--level", "easy", "--seed", "1",
	}
	if !w.fullscreen {
		args = append(args, "--window", fmt.Sprintf("%dx%d", w.panel.X, w.panel.Y))
	}
	return startKiosk(t, xvfb.Start(t, w.panel), append(args, w.flags...)...)
}

// backdate ages every file at or below root, since the kiosk waits for a new file to stop changing.
func backdate(t *testing.T, root string) {
	t.Helper()
	past := time.Now().Add(-time.Hour)
	rig.Must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		return cmp.Or(err, os.Chtimes(path, past, past))
	}))
}
