package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
)

// These tests hold one promise: what a release stored opens whole in every later one.

func TestReleaseDataOpens(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r *release) {
		r.expect("as stored", r.exhibit(r.stored.Order, r.settings()))
		r.expectPlays(r.run("stats", "--csv"), 0)

		k := r.start()
		page := r.signIn(k)
		shown := slices.DeleteFunc(slices.Clone(r.stored.Order), func(name string) bool { return r.stored.Pictures[name]["hidden"] != "" })
		k.awaitMetric("/metrics", fmt.Sprint("kiosk_pictures ", len(shown)))
		r.expectFiles(page, r.stored.Order)
		plays, err := page.Get("/plays.csv")
		rig.Must(t, err)
		r.expectPlays(string(plays), 0)

		rig.Must(t, page.Post("/picture/undelete", url.Values{"ticket": {r.stored.TrashTicket}}))
		r.expect("after undeleting", r.exhibit(r.stored.OrderUndeleted, r.settings()))
		r.expectFiles(page, r.stored.OrderUndeleted)

		rig.Must(t, page.Post("/restore/undo", nil))
		r.expect("after undoing the import", r.exhibit(r.stored.OrderUndone, r.stored.MachineSettings))
	})
}

func TestReleaseExportRestores(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r *release) {
		// The kiosk starts with another exhibit, so nothing expected is there already.
		pictures := filepath.Join(r.dir, "data", "pictures")
		rig.Must(t, os.RemoveAll(pictures))
		rig.Must(t, os.Mkdir(pictures, 0o755))
		rig.Must(t, os.WriteFile(filepath.Join(pictures, "other.png"), rig.PNG(t, player.Card(threeByThree)), 0o644))
		k := r.start()

		client := newPageClient(k)
		r.send(client, request{Route: "POST /sign-in", Form: url.Values{"password": {r.stored.Password}}.Encode()})
		r.send(client, request{Route: "POST /restore", Form: "mode=replace", Files: []string{"export.zip"}})
		r.expect("after restoring", r.exhibit(r.stored.Order, r.settings()))
		r.expectFiles(r.signIn(k), r.stored.Order)
	})
}

// A workbook that cannot be read when the new version first starts must not put a picture on show.
func TestReleaseHidingOutlastsADamagedWorkbook(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r *release) {
		err := os.Truncate(filepath.Join(r.dir, "data", "pictures", "captions.xlsx"), 100)
		if errors.Is(err, fs.ErrNotExist) {
			t.Skip("the release has no workbook")
		}
		rig.Must(t, err)
		backdate(t, r.dir)

		report := parseReport(t, command{Args: []string{"check", "--config", r.config()}, Status: 1}.run(t))
		for _, name := range r.stored.Order {
			if r.stored.Pictures[name]["hidden"] != "" && report.Pictures[name]["hidden"] == "" {
				t.Errorf("%s is no longer hidden", name)
			}
		}
	})
}

// A new play joins the old ones, and the old PIN opens the staff screen.
func TestReleasePlaysAndPIN(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r *release) {
		k := r.start()
		k.awaitMetric("/healthz", "ok")
		k.awaitMetric("/metrics", `kiosk_pictures [1-9]\d*`)
		// The keys do nothing until the pictures reach the screen, so they are repeated.
		rig.Await(t, "a game to be left", func() error {
			if strings.Contains(k.log(), "msg=left ") {
				return nil
			}
			k.press("ret ret esc")
			return errors.New("none is in the log")
		})

		k.press("up up down down left right left right")
		awaitMatch(t, k.log, `msg=staff screen="Staff PIN"`)
		for _, digit := range r.stored.PIN {
			k.screen.Key(string(digit))
		}
		k.screen.Key("ret")
		awaitMatch(t, k.log, `msg=staff screen=Staff\s`)

		k.stop()
		r.expectPlays(r.run("stats", "--csv"), strings.Count(k.log(), "msg=left "))
	})
}

// Only a full-screen kiosk with no PIN reads boot.json. It adds this power-on, and must keep the rest.
func TestReleaseBootRecordIsKept(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r *release) {
		rig.Must(t, os.Remove(filepath.Join(r.dir, "data", "secrets.json")))
		powerOn, err := os.ReadFile("/proc/sys/kernel/random/boot_id")
		rig.Must(t, err)
		r.start("--window=", "--resolution=")

		var record []byte
		rig.Await(t, "this power-on to be counted", func() error {
			record, err = os.ReadFile(filepath.Join(r.dir, "data", "boot.json"))
			if err == nil && !bytes.Contains(record, bytes.TrimSpace(powerOn)) {
				return fmt.Errorf("boot.json is %s", record)
			}
			return err
		})
		for _, want := range r.stored.Boot {
			if !strings.Contains(string(record), want) {
				t.Errorf("boot.json has lost %s:\n%s", want, record)
			}
		}
	})
}

// A message whose ID has changed would silently appear in English.
func TestReleaseMessageIDsRemain(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r *release) {
		english, err := os.ReadFile(filepath.Join(rig.Root(t), "assets", "messages", "en.toml"))
		rig.Must(t, err)
		var current map[string]any
		rig.Must(t, toml.Unmarshal(english, &current))
		for _, tag := range r.stored.LanguageFiles {
			var messages map[string]any
			r.decode("data/pictures/languages/"+tag+".toml", &messages)
			for id := range messages {
				if current[id] == nil {
					t.Errorf("%s.toml translates %q, which no longer exists", tag, id)
				}
			}
		}
	})
}

// press presses each of the keys in a list with spaces.
func (k *kiosk) press(keys string) {
	k.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		k.screen.Key(key)
	}
}

func (r *release) signIn(k *kiosk) *webclient.Client {
	r.t.Helper()
	page := webclient.New(k.pageURL(), nil)
	rig.Must(r.t, page.SignIn(r.stored.Password))
	return page
}

// expectFiles downloads the exhibit, and compares these pictures, their recordings, the logo and the languages with the release's.
func (r *release) expectFiles(page *webclient.Client, pictures []string) {
	r.t.Helper()
	download, err := page.Get("/exhibit.zip")
	rig.Must(r.t, err)
	archive := openZip(r.t, download)
	names := append(slices.Clone(pictures), fmt.Sprint(r.stored.ExhibitSettings["look.logo"]))
	for _, picture := range pictures {
		names = append(names, r.stored.Recordings[picture]...)
	}
	for _, tag := range r.stored.LanguageFiles {
		names = append(names, "languages/"+tag+".toml")
	}
	for _, name := range names {
		got, err := fs.ReadFile(archive, name)
		if err != nil || !bytes.Equal(got, r.storedFile(name)) {
			r.t.Errorf("%s is not as it was stored (%v)", name, err)
		}
	}
}

// storedFile returns one of the exhibit's files as the release stored it, in the pictures folder or in the trash.
func (r *release) storedFile(name string) []byte {
	r.t.Helper()
	if inTrash, deleted := r.stored.TrashFiles[name]; deleted {
		return r.read(path.Join("data/pictures/.trash-v1", r.stored.TrashTicket, inTrash))
	}
	return r.read(path.Join("data/pictures", name))
}

func openZip(t *testing.T, content []byte) *zip.Reader {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	rig.Must(t, err)
	return archive
}

// expectPlays checks that a sheet has the stored plays and then added more. It may have further columns.
func (r *release) expectPlays(sheet string, added int) {
	r.t.Helper()
	got, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(sheet, "\ufeff"))).ReadAll()
	rig.Must(r.t, err)
	want, err := csv.NewReader(strings.NewReader(r.stored.Plays)).ReadAll()
	rig.Must(r.t, err)
	if len(got) != len(want)+added {
		r.t.Fatalf("the plays are\n%s\nwant %d rows", sheet, len(want)+added)
	}
	for i, row := range want {
		if len(got[i]) < len(row) || !slices.Equal(got[i][:len(row)], row) {
			r.t.Errorf("row %d of the plays is %q, want %q", i+1, got[i], row)
		}
	}
}
