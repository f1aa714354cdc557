package pictures

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/puzzle"
)

func TestAdd(t *testing.T) {
	s, picture := siteWith(t, fileSet{"vase.png": jpg, "captions.csv": "file,title,hidden\nvase,Loan,yes\n"}), plain(t, 60, 40)
	for name, want := range (fileSet{"../../vase.jpg": "vase.jpg", `C:\photos\VASE.png`: "VASE (2).png", "exhibit.toml": "exhibit (2).toml"}) {
		if got, err := s.Add(t.Context(), name, bytes.NewReader(picture)); got != want || err != nil {
			t.Errorf("%s was stored as %q, %v; want %q", name, got, err, want)
		}
	}
	s.shows("exhibit (2).toml=Exhibit (2).toml | vase.jpg=Vase | vase.png=Loan! | VASE (2).png=VASE")
	if ready := s.Survey().Playable(); len(ready) != 3 {
		t.Errorf("uploads would be decoded twice: only %v are ready", ready)
	}
}

func TestBadUploadsLeaveNothing(t *testing.T) {
	s, picture := newSite(t), plain(t, 800, 800)
	for _, c := range []struct {
		name string
		body io.Reader
		want string
	}{
		{"a.jpg", strings.NewReader("<html>"), "not a JPEG"},
		{"a.jpg", strings.NewReader(""), "empty"},
		{"a.jpg", bytes.NewReader(picture[:2000]), "damaged"},
		{"a.jpg", io.MultiReader(bytes.NewReader(picture), iotest.ErrReader(io.ErrUnexpectedEOF)), "did not arrive whole"},
		{"a.dng", strings.NewReader("II*\x00"), "raw file"},
		{"captions.csv", bytes.NewReader(picture), "its name"},
		{".previous", bytes.NewReader(picture), "its name"},
		{"..", bytes.NewReader(picture), "its name"},
		{"a/", bytes.NewReader(picture), "no name"},
	} {
		_, err := s.Add(t.Context(), c.name, c.body)
		refused(t, err, c.want)
	}
	temp, err := os.Create(filepath.Join(t.TempDir(), "upload"))
	s.must(err)
	defer temp.Close()
	_, err = s.receive(t.Context(), temp, bytes.NewReader(picture), 100)
	refused(t, err, "larger than the limit")

	s.free = func(string) (int64, error) { return reserve, nil }
	if _, err := s.Add(t.Context(), "a.jpg", bytes.NewReader(picture)); !errors.Is(err, ErrFull) {
		t.Errorf("on a full card: %v", err)
	}
	if left, _ := os.ReadDir(s.dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestOneDecoderAtATime(t *testing.T) {
	program, err := exec.LookPath("vips")
	if err != nil {
		t.Fatal(err)
	}
	// This vips fails if another is running.
	s, bin := siteWith(t, fileSet{"a.jpg": string(plain(t, 40, 40))}), t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nmkdir %[1]q || exit\nsleep 0.1\n%[2]q \"$@\"\nrmdir %[1]q\n", bin+"/busy", program)
	s.must(os.WriteFile(bin+"/vips", []byte(script), 0o755))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	s.start()
	var uploads sync.WaitGroup
	for range 2 {
		uploads.Go(func() {
			if _, err := s.Add(t.Context(), "b.jpg", bytes.NewReader(plain(t, 50, 50))); err != nil {
				t.Error(err)
			}
		})
	}
	if uploads.Wait(); !t.Failed() {
		s.await("a.jpg 40x40, b.jpg 50x50, b (2).jpg 50x50")
	}
}

func TestSurveyGivesTheLibrarysReasons(t *testing.T) {
	t.Setenv("PATH", "")
	s := siteWith(t, fileSet{"a.jpg": string(plain(t, 40, 40))})
	s.start()
	s.await("bundled")
	s.stop()
	refused(t, s.Survey().Items[0].Err, "libvips cannot be started")
}

func TestDeleteAndUndelete(t *testing.T) {
	s := siteWith(t, fileSet{
		"a.jpg": jpg + "a", "room/a.jpg": jpg, "statistics.csv": "",
		"captions.csv": "file,title,hidden,lender\na.jpg,Loan,yes,Ashby\n",
	})
	var ticket string
	_, wrecks := s.cutPower(func() {
		var err error
		ticket, err = s.Delete("a.jpg")
		s.must(err)
	})
	s.shows("room/a.jpg=")
	if problems := s.Survey().Problems; len(problems) > 0 {
		t.Errorf("problems: %v", problems)
	}
	wrecks[0].must(os.RemoveAll(filepath.Join(wrecks[0].dir, "room")))
	wrecks[0].must(wrecks[0].Undelete(ticket))
	wrecks[0].shows("a.jpg=Loan!")

	s.load(Merge, fileSet{"a.jpg": jpg + "another"})
	s.must(s.Undelete(ticket))
	s.shows("a.jpg= | a (2).jpg=Loan! | room/a.jpg=")
	if got := visible(t, s.dir); got["a (2).jpg"] != jpg+"a" || !strings.Contains(got["captions.csv"], "Ashby") {
		t.Errorf("brought back %q", got)
	}

	_, outside := s.Delete("../pictures/a.jpg")
	_, sheet := s.Delete("captions.csv")
	for _, err := range []error{outside, sheet, s.Undelete(ticket), s.Undelete(".."), s.Move("none", 0), s.Edit("none", func(*captions.Label) {})} {
		if !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v for what does not exist", err)
		}
	}
}

func TestTrashIsBounded(t *testing.T) {
	s := newSite(t)
	remove := func(size int64) string {
		s.put("a.jpg", nil)
		s.must(os.Truncate(filepath.Join(s.dir, "a.jpg"), size))
		ticket, err := s.Delete("a.jpg")
		s.must(err)
		return ticket
	}
	oldest := remove(1)
	for range maxTrashFiles {
		remove(1)
	}
	if kept := len(s.tickets()); kept != maxTrashFiles || s.Undelete(oldest) == nil {
		t.Errorf("%d are kept, or the oldest is", kept)
	}
	huge := remove(maxTrashBytes + 1)
	if kept := s.tickets(); len(kept) != 1 || s.Undelete(huge) != nil {
		t.Errorf("kept %q, want only the newest", kept)
	}
}

func TestPreview(t *testing.T) {
	s, key, size := newSite(t), Bundled()[0].Key, image.Pt(90, 90)
	if m, err := s.Preview(t.Context(), exhibit.View{Key: key, Size: size, Grid: puzzle.Size{Cols: 3, Rows: 3}, Seam: 2}); err != nil || m.Bounds().Size() != size {
		t.Errorf("previewed %T, %v", m, err)
	}
	s.put("a-1-1x1.jpg", nil)
	for _, v := range []exhibit.View{
		{Key: key},
		{Key: key, Size: image.Pt(MaxPreview+1, 1)},
		{Key: key, Size: size, Crop: 99},
		{Key: key, Size: image.Pt(2, 2), Grid: puzzle.Size{Cols: 3, Rows: 3}},
		{Key: "../../pictures/a-1-1x1", Size: size},
		{Key: "abc-1-1x1", Size: size},
	} {
		if _, err := s.Preview(t.Context(), v); err == nil {
			t.Errorf("previewed %+v", v)
		}
	}
	s.holds(fileSet{"a-1-1x1.jpg": ""})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Preview(ctx, exhibit.View{Key: key, Size: size}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestLogoIsReadAgain(t *testing.T) {
	s := newSite(t)
	painter := NewPainter(s.cache, s.logo, slog.New(slog.DiscardHandler))
	height := func(want int) {
		t.Helper()
		got := 0
		if m := painter.Render(t.Context(), exhibit.View{Key: exhibit.LogoKey, Size: image.Pt(40, 40), Within: true}).Image; m != nil {
			got = m.Pixels().Bounds().Dy()
		}
		if got != want {
			t.Errorf("the logo is %d high, want %d", got, want)
		}
	}
	height(0)
	s.put(settingsFile, []byte(`look.logo = "logo.jpg"`))
	height(0)
	s.put("logo.jpg", plain(t, 80, 40))
	height(20)
	s.put("logo.jpg", plain(t, 160, 40))
	height(10)
	s.put(settingsFile, nil)
	height(0)
}
