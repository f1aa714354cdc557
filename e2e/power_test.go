//go:build vm

package e2e

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disintegration/imaging"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
)

// A storedState is what should be on the card: each picture's digest by its name, the title, a detail, and the number of plays.
type storedState map[string]string

const titleEntry, detailEntry, playsEntry = "(title)", "(detail)", "(plays)"

// A workload keeps a kiosk busy saving things, and notes what it confirms.
type workload struct {
	installation
	page   *webclient.Client
	rng    *rand.Rand
	card   []byte
	serial int
	// The power may go between a change being made and being confirmed, so either may be found.
	confirmed, attempted storedState
}

func TestPiSurvivesPowerCuts(t *testing.T) {
	e := openExhibit(t)
	w := &workload{installation: e, rng: rand.New(rand.NewPCG(6, 20))}
	w.card = rig.PNG(t, imaging.Resize(player.Card(threeByThree), 240, 240, imaging.NearestNeighbor))
	e.Put(picturesPath+"/card2.png", w.card)
	e.serveStaffPage()
	e.awaitLog("files=2 playable=2")
	e.Run("systemctl restart " + unit + "; sync")
	w.playAndSignIn()
	rig.Must(t, w.page.Post("/picture/detail", url.Values{"name": {"card.png"}, "title": {"Detail 0"}}))
	w.confirmed = w.readState()

	tasks := []struct {
		name string
		do   func() error
	}{{"play", w.play}, {"import", w.importTwo}, {"upload", w.upload}, {"saving settings", w.retitle}, {"saving a detail", w.editDetail}}
	for cut := range 20 {
		task := tasks[cut%len(tasks)]
		began := time.Now()
		rig.Must(t, task.do())
		delay := time.Duration(1.5 * w.rng.Float64() * float64(time.Since(began)))
		e.CutPowerAfter(delay)
		began = time.Now()
		var err error
		for err == nil {
			if time.Since(began) > delay+rig.Patience {
				t.Fatalf("%s still works, so the power was not cut", task.name)
			}
			err = task.do()
		}
		if time.Since(began) < delay {
			t.Fatalf("%s failed with the power on: %v", task.name, err)
		}
		e.PowerOff()
		e.PowerOn(landscape)
		w.playAndSignIn()

		found := w.readState()
		if !maps.Equal(found, w.confirmed) && !maps.Equal(found, w.attempted) {
			t.Fatalf("cut %d, in %s, left\n%v\nwant\n%v\nor\n%v", cut+1, task.name, found, w.confirmed, w.attempted)
		}
		t.Logf("cut %d, %v into %s: the change under way was made: %v", cut+1, delay.Round(time.Millisecond), task.name, !maps.Equal(found, w.confirmed))
		w.confirmed = found
		e.awaitTrue("! find " + dataPath + " -name '.writing-*' -o -name '.staging-*' -o -name '*.damaged*' | grep .")
		e.expectNoWarning()
	}
}

// The power goes while the picture's close-up is being made, and again while the game is spoken.
func TestPiSurvivesPowerCutsInEachGame(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	hardware := vpi.Hardware{Panel: landscape.Panel, SoundCards: true}
	e := watchInstallation(t, vpi.BootWith(t, *suite, hardware, "espeak-ng", "kakasi"))
	e.install(deb)
	detailed := rig.PNG(t, imaging.Resize(player.Card(threeByThree), 3600, 3600, imaging.NearestNeighbor))
	slider := player.New(t, e, threeByThree, 0)
	for _, game := range []struct {
		name  string
		start func()
		heard bool
	}{
		{"jigsaw", player.NewAssembler(t, e, threeByThree, 0).Start, false},
		{"place", player.NewTiles(t, e, threeByThree, 0).Start, true},
		{"slide", slider.Start, true},
	} {
		e.Run("systemctl stop " + unit + "; rm -rf " + cachePath)
		e.configureGame(game.name, 0)
		e.Put(cardPath, detailed)
		e.Run("kiosk check; systemctl start " + unit + "; sync")
		game.start()
		e.awaitTrue("pgrep -x decoderd && ! ls " + closeupPath)
		e.PowerOff()
		e.PowerOn(hardware)

		t.Logf("%s: the close-up is made again", game.name)
		game.start()
		e.awaitTrue("ls " + closeupPath)
		e.expectNoWarning()
		if !game.heard {
			continue
		}
		e.Key("s")
		awaitSound(t, e.Headset(), 4*time.Second) // a USB card is preferred
		e.expectNoWarning()
		e.PowerOff()
		e.PowerOn(hardware)
		game.start()
	}
	awaitWins(t, e.log, "slide", slider.Win(e.fingers()))
	e.expectNoWarning()
}

func (w *workload) playAndSignIn() {
	w.t.Helper()
	visitor := player.New(w.t, w, threeByThree, 0)
	visitor.StartFromGallery()
	visitor.Step(w.fingers())
	w.page = w.signInToPage()
}

func (w *workload) readState() storedState {
	w.t.Helper()
	plays, err := w.plays()
	rig.Must(w.t, err)
	found := storedState{playsEntry: plays, titleEntry: w.Run("cat " + picturesPath + `/exhibit.toml 2>/dev/null | grep -o 'Title [0-9]*'; true`)}
	found[detailEntry] = w.Run("kiosk check | grep -o 'Detail [0-9]*'")
	for line := range strings.Lines(w.Run("cd " + picturesPath + " && sha256sum *.png")) {
		fields := strings.Fields(line)
		found[fields[1]] = fields[0][:8]
	}
	return found
}

func (w *workload) plays() (string, error) {
	sheet, err := w.page.Get("/plays.csv")
	return fmt.Sprint(bytes.Count(sheet, []byte("\n")) - 1), err
}

func (w *workload) change(entries storedState, do func() error) error {
	w.attempted = maps.Clone(w.confirmed)
	maps.Copy(w.attempted, entries)
	err := do()
	if err == nil {
		w.confirmed = w.attempted
	}
	return err
}

// play leaves a game, which records it, and starts another.
func (w *workload) play() error {
	var before int
	_, _ = fmt.Sscan(w.confirmed[playsEntry], &before)
	want := fmt.Sprint(before + 1)
	return w.change(storedState{playsEntry: want}, func() error {
		if err := errors.Join(w.TryKey("esc"), w.TryKey(player.Select)); err != nil {
			return err
		}
		// Not rig.Await, which would retry the error of a power cut.
		deadline := time.Now().Add(rig.Patience)
		for time.Now().Before(deadline) {
			got, err := w.plays()
			if err != nil || got == want {
				return err
			}
			time.Sleep(50 * time.Millisecond)
		}
		return fmt.Errorf("the number of plays never reached %s", want)
	})
}

func (w *workload) retitle() error {
	w.serial++
	title := fmt.Sprint("Title ", w.serial)
	return w.change(storedState{titleEntry: title}, func() error {
		return w.page.Post("/settings", url.Values{"look.title": {title}})
	})
}

func (w *workload) editDetail() error {
	w.serial++
	title := fmt.Sprint("Detail ", w.serial)
	return w.change(storedState{detailEntry: title}, func() error {
		return w.page.Post("/picture/detail", url.Values{"name": {"card.png"}, "spot": {"50,50"}, "title": {title}})
	})
}

func (w *workload) upload() error {
	w.serial++
	name := fmt.Sprintf("upload%d.png", w.serial)
	entries := storedState{}
	file := w.picture(name, entries)
	return w.change(entries, func() error { return w.page.Upload("/pictures", name, file) })
}

// importTwo imports an archive, which uses the same code as a stick. Both pictures must arrive, or neither.
func (w *workload) importTwo() error {
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	entries := storedState{}
	for range 2 {
		w.serial++
		name := fmt.Sprintf("import%d.png", w.serial)
		file, err := packer.Create(name)
		rig.Must(w.t, err)
		_, err = file.Write(w.picture(name, entries))
		rig.Must(w.t, err)
	}
	rig.Must(w.t, packer.Close())
	return w.change(entries, func() error { return w.page.Upload("/restore", "exhibit.zip", archive.Bytes()) })
}

// picture returns the card, padded with a megabyte of random bytes, and adds its digest to entries.
func (w *workload) picture(name string, entries storedState) []byte {
	chunk := []byte("noIs")
	for range 1 << 17 {
		chunk = binary.BigEndian.AppendUint64(chunk, w.rng.Uint64())
	}
	end := len(w.card) - len("....IEND....")
	number := binary.BigEndian.AppendUint32
	file := slices.Concat(w.card[:end], number(nil, uint32(len(chunk)-4)), chunk, number(nil, crc32.ChecksumIEEE(chunk)), w.card[end:])
	entries[name] = fmt.Sprintf("%.4x", sha256.Sum256(file))
	return file
}
