//go:build vm

package e2e

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/sync/errgroup"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// In a Zero 2 W's memory, a game is won while 10,000 pictures are being edited and huge scans are imported.
func TestPiCarriesALargeExhibit(t *testing.T) {
	const pictures = exhibit.MaxPictures - 5 // which leaves room for the card and the scans
	var scans bytes.Buffer
	archive := zip.NewWriter(&scans)
	rig.Must(t, errors.Join(archive.AddFS(fstest.MapFS{
		"scan-1.jpg": {Data: enlargedCard(t, "a.jpg", 10_000)}, "scan-2.tif": {Data: enlargedCard(t, "a.tif[compression=lzw]", 10_000)},
		"scan-3.jpg": {Data: enlargedCard(t, "a.jpg", 9_999)}, "scan-4.tif": {Data: enlargedCard(t, "a.tif[compression=lzw]", 9_999)},
	}), archive.Close()))

	e := newInstallation(t, landscape)
	e.install(buildPackage(t, "arm64", "1.0"))
	e.configure(0)
	e.serveStaffPage()
	e.Put("/var/tmp/large.tgz", preparedCards(t, pictures))
	e.runLong(fmt.Sprintf("systemctl stop %s && tar -xzf /var/tmp/large.tgz -C %s && chown -R puzzle-kiosk: %[2]s && systemctl start %[1]s", unit, dataPath))
	e.awaitLog(fmt.Sprint("files=", pictures+1))
	visitor, page := player.New(t, e, threeByThree, 0), e.signInToPage()
	visitor.StartFromGallery()
	edit := func(n int) error {
		err := page.Post("/picture", url.Values{"name": {harbourView(5000 + n)}, "title": {fmt.Sprint("Edit ", n)}})
		_, listErr := page.Get("/")
		return errors.Join(err, listErr)
	}
	rig.Must(t, edit(0))

	page.Allow(20 * time.Minute)
	rig.Must(t, page.Upload("/restore?mode=merge", "scans.zip", scans.Bytes()))
	edits := 0
	var editing errgroup.Group
	won := make(chan struct{})
	editing.Go(func() error {
		for {
			edits++
			if err := edit(edits); err != nil {
				return err
			}
			select {
			case <-won:
				return nil
			default:
			}
		}
	})
	visitor.Win(e.fingers())
	e.awaitLog("msg=won")
	if strings.Count(e.log(), `msg="picture ready" picture=scan`) == 4 {
		t.Error("the scans were ready before the game was won")
	}
	close(won)
	rig.Must(t, editing.Wait())
	for n := 1; n <= 4; n++ {
		e.awaitLog(fmt.Sprint(`msg="picture ready" picture=scan-`, n))
	}

	t.Logf("%d edits; the kiosk's peak was %s", edits, e.Run("grep VmHWM /proc/"+e.property(unit, "MainPID")+"/status"))
	e.Run("grep -x 'oom_kill 0' /proc/vmstat")
	e.expect(unit, "NRestarts=0")
	e.expectNoWarning()
}

// preparedCards returns a tar file for the data folder: copies of the player's card, their captions, and their cache.
func preparedCards(t *testing.T, count int) []byte {
	card := rig.PNG(t, player.Card(threeByThree))
	host := stafftest.New(t, "", staff.Options{})
	host.Put("card.png", card)
	host.PrepareAll()
	host.Describe(count)
	copies, err := filepath.Glob(filepath.Join(host.Data, "cache/pictures-*/*.jpg"))
	rig.Must(t, err)

	var file bytes.Buffer
	packed := gzip.NewWriter(&file)
	archive := tar.NewWriter(packed)
	add := func(name string, data []byte) exhibit.FileID {
		header := &tar.Header{Name: name, Mode: 0o644, Size: int64(len(data)), ModTime: time.Unix(1e9, 0)}
		rig.Must(t, archive.WriteHeader(header))
		_, err := archive.Write(data)
		rig.Must(t, err)
		return exhibit.Identify(path.Join(dataPath, name), header.FileInfo())
	}
	read := func(path string) []byte {
		data, err := os.ReadFile(path)
		rig.Must(t, err)
		return data
	}
	add("pictures/captions.csv", read(filepath.Join(host.PicturesDir, "captions.csv")))
	for _, copied := range copies {
		add(filepath.Base(copied), read(copied))
	}
	for n := 1; n <= count; n++ {
		id := add("pictures/"+harbourView(n), fmt.Append(card, strings.Repeat(" ", n%1000), n)) // so that it is no duplicate
		for _, copied := range copies {
			_, ending, _ := strings.Cut(filepath.Base(copied), "-")
			name := path.Join("cache", filepath.Base(filepath.Dir(copied)), string(id)+"-"+ending)
			rig.Must(t, archive.WriteHeader(&tar.Header{Typeflag: tar.TypeLink, Name: name, Linkname: filepath.Base(copied)}))
		}
	}
	rig.Must(t, errors.Join(archive.Close(), packed.Close()))
	return file.Bytes()
}
