package staff_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// patience is how long a test waits for something that must happen.
const patience = 2 * time.Minute

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

// running is a kiosk that follows its folder, and what its visitors are sent.
type running struct {
	*stafftest.Kiosk
	t         *testing.T
	pictures  chan []exhibit.Picture
	snapshots chan staff.Snapshot
}

func run(t *testing.T, content map[string][]byte) running {
	t.Helper()
	r := running{t: t, pictures: make(chan []exhibit.Picture, 100), snapshots: make(chan staff.Snapshot, 100)}
	r.Kiosk = stafftest.New(t, "", staff.Options{
		OnPictures: func(p []exhibit.Picture) { r.pictures <- p },
		OnSnapshot: func(s staff.Snapshot) { r.snapshots <- s },
	})
	for name, data := range content {
		r.Put(name, data)
	}
	r.Exhibit.Library().SetSide(120)
	var service sync.WaitGroup
	service.Go(func() { r.Run(t.Context()) })
	t.Cleanup(service.Wait)
	return r
}

func await[T any](t *testing.T, what string, values <-chan T, wanted func(T) bool) T {
	t.Helper()
	timeout := time.After(patience)
	for {
		select {
		case value := <-values:
			if wanted(value) {
				return value
			}
		case <-timeout:
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (r running) awaitOnShow(names ...string) {
	r.t.Helper()
	await(r.t, fmt.Sprint(names), r.pictures, func(pictures []exhibit.Picture) bool {
		return slices.EqualFunc(pictures, names, func(p exhibit.Picture, name string) bool { return p.Name == name })
	})
}

func zipOf(t *testing.T, content fstest.MapFS) io.Reader {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(t, errors.Join(w.AddFS(content), w.Close()))
	return &archive
}

func TestChangesAskedForDuringAnImportFollowItInOrder(t *testing.T) {
	backup := fstest.MapFS{
		"a.jpg": {Data: stafftest.JPEG(8, 8)}, "captions.csv": {Data: []byte("file,title,hidden\na.jpg,Owl,no\n")},
		"exhibit.toml": {Data: []byte(`look.title = "Birds"`)},
	}
	for _, mode := range []exhibit.ImportMode{exhibit.AddWithSettings, exhibit.Replace} {
		synctest.Test(t, func(t *testing.T) {
			k, ctx := stafftest.New(t, "", staff.Options{}), t.Context()
			k.Put("a.jpg", stafftest.JPEG(8, 8))
			k.Set("look.title", "Fish")

			var asking sync.WaitGroup
			ask := func(verb func() error) {
				asking.Go(func() { must(t, verb()) })
				synctest.Wait()
			}
			askOnce := sync.OnceFunc(func() {
				for seconds := 11; seconds <= 20; seconds++ {
					ask(func() error { return k.SetSettings(ctx, map[string]string{"idle_seconds": fmt.Sprint(seconds)}) })
				}
				ask(func() error { return k.Exhibit.SetHidden(ctx, true, "a.jpg") })
				k.Set("rotate", "90") // the machine's settings do not wait
			})
			_, err := k.Exhibit.Import(ctx, backup, staff.ImportRequest{Mode: mode, Progress: func(_, _ int64) { askOnce() }})
			must(t, err)
			asking.Wait()

			s, picture := k.Settings(), k.Exhibit.Pictures()[0]
			if s.Look.Title != "Birds" || s.Idle != 20*time.Second || s.Rotate != 90 || !picture.Hidden() || picture.Captions[""].Title != "Owl" {
				t.Errorf("mode %v left the title %q, %v idle, rotation %d and %+v", mode, s.Look.Title, s.Idle, s.Rotate, picture)
			}
		})
	}
}

func TestASlowUploadHoldsUpNoChange(t *testing.T) {
	k, ctx := stafftest.New(t, "", staff.Options{}), t.Context()
	k.Put("a.jpg", stafftest.JPEG(8, 8))
	phone, send := io.Pipe()
	var restoring sync.WaitGroup
	restoring.Go(func() { importZip(t, k, phone, exhibit.AddWithSettings) })
	archive := zipOf(t, fstest.MapFS{"b.jpg": {Data: stafftest.JPEG(9, 9)}})
	_, err := io.CopyN(send, archive, 10)
	must(t, err)

	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	must(t, k.Exhibit.SetHidden(limited, true, "a.jpg"))
	_, err = io.Copy(send, archive)
	must(t, errors.Join(err, send.Close()))
	restoring.Wait()
	if all := k.Exhibit.Pictures(); len(all) != 2 || !all[0].Hidden() {
		t.Errorf("the exhibit is %+v", all)
	}
}

func TestConcurrentChangesAreAllKept(t *testing.T) {
	k, ctx := stafftest.New(t, "", staff.Options{}), t.Context()
	k.Put("a.jpg", stafftest.JPEG(8, 8))
	var staffMembers sync.WaitGroup
	for _, verb := range []func() error{
		func() error { return k.SetOffered(ctx, "level", "easy", false) },
		func() error { return k.SetOffered(ctx, "level", "normal", false) },
		func() error { return k.SetOffered(ctx, "languages", "ja", false) },
		func() error { return k.Exhibit.SetHidden(ctx, true, "a.jpg") },
		func() error {
			return k.Exhibit.SavePicture(ctx, staff.Subject{Name: "a.jpg"}, staff.FieldChange{Field: exhibit.ParseField("crop"), Now: "whole"})
		},
	} {
		staffMembers.Go(func() { must(t, verb()) })
	}
	staffMembers.Wait()
	must(t, k.SetOffered(ctx, "level", "hard", false)) // the last one stays
	s, picture := k.Settings(), k.Exhibit.Pictures()[0]
	if s.Text("level") != "hard" || slices.Contains(s.Languages, "ja") || !picture.Hidden() || picture.Crop != exhibit.Whole {
		t.Errorf("levels %v, languages %v, and %+v", s.Levels, s.Languages, picture)
	}
}

func TestHidingDoesNotWaitForAHugePicture(t *testing.T) {
	// Once the file "slow" exists, decoding never ends.
	dir := children.WrapDecoder(t, `if [ -e "$dir/slow" ]; then echo >"$dir/started"; exec sleep 600; fi; decode`)
	must(t, syscall.Mkfifo(filepath.Join(dir, "started"), 0o600))
	small := stafftest.JPEG(40, 40)
	r := run(t, map[string][]byte{"a.jpg": stafftest.JPEG(41, 40), "b.jpg": stafftest.JPEG(42, 40), "c.jpg": stafftest.JPEG(43, 40)})
	r.awaitOnShow("a.jpg", "b.jpg", "c.jpg")

	must(t, os.WriteFile(filepath.Join(dir, "slow"), nil, 0o600))
	r.Put("huge.jpg", small)
	started := make(chan error, 1)
	go func() {
		_, err := os.ReadFile(filepath.Join(dir, "started"))
		started <- err
	}()
	must(t, await(t, "the decoder", started, func(error) bool { return true }))

	must(t, r.Exhibit.SetHidden(t.Context(), true, "a.jpg"))
	r.awaitOnShow("b.jpg", "c.jpg")
	r.Put("captions.csv", []byte("file,hidden\na.jpg,yes\nb.jpg,yes\n"))
	r.awaitOnShow("c.jpg")
	must(t, r.Exhibit.SetHidden(t.Context(), true, "c.jpg"))
	await(t, "the bundled pictures", r.pictures, func(p []exhibit.Picture) bool { return p[0].Message != "" })
}

func TestASecondKioskIsRefusedButCheckIsNot(t *testing.T) {
	first := stafftest.New(t, "", staff.Options{})
	first.Put("a.jpg", stafftest.JPEG(40, 40))
	store, err := settings.Open(os.DevNull, nil, first.Data)
	must(t, err)
	second := staff.Options{Settings: store, Hardware: staff.RealHardware(), Log: slog.New(slog.DiscardHandler)}
	if _, err := staff.Open(second); err == nil || !strings.Contains(err.Error(), "already running with its data in "+first.Data) {
		t.Errorf("a second kiosk got %v", err)
	}

	readOnly := second
	readOnly.ReadOnly = true
	checker, err := staff.Open(readOnly)
	must(t, err)
	if status, err := checker.Check(t.Context(), func(exhibit.Backlog, string) {}); err != nil || status.Playable != 1 {
		t.Errorf("check found %+v, %v", status, err)
	}
	if err := checker.Exhibit.SetHidden(t.Context(), true, "a.jpg"); !errors.Is(err, staff.ErrReadOnly) {
		t.Errorf("a change beside a running kiosk got %v", err)
	}

	must(t, first.Close())
	next, err := staff.Open(second)
	if err != nil {
		t.Fatalf("after the first has stopped: %v", err)
	}
	must(t, next.Close())
}

func TestAnOverwrittenLogoIsShown(t *testing.T) {
	r := run(t, map[string][]byte{"logo.jpg": stafftest.JPEG(80, 40), "exhibit.toml": []byte(`look.logo = "logo.jpg"`)})
	painter, shown := r.Exhibit.Library().NewPainter(), ""
	awaitLogo := func(height int) {
		t.Helper()
		await(t, fmt.Sprint("a logo of height ", height), r.snapshots, func(s staff.Snapshot) bool {
			logo := painter.Render(t.Context(), exhibit.View{Key: s.LogoKey, Size: image.Pt(40, 40), Within: true}).Image
			isNew := s.LogoKey != shown // or the screen would keep the view that it has
			shown = s.LogoKey
			return isNew && logo != nil && logo.Bounds().Dy() == height
		})
	}
	awaitLogo(20)
	r.Put("logo.jpg", stafftest.JPEG(160, 40))
	awaitLogo(10)
}

func TestStatusHasEveryKindOfProblem(t *testing.T) {
	k := stafftest.New(t, "languages = \"en, cy\"\nlevle = 1\nlook.logo = \"lost.png\"", staff.Options{})
	k.Put("a.jpg", stafftest.JPEG(40, 40))
	k.Put("broken.jpg", []byte("words"))
	k.Put("captions.csv", []byte("file,title\na.jpg,Caf\xe9\ngone.jpg,Gone\n"))
	k.Put("exhibit.toml", []byte("levle = 2"))
	k.Set("look.title", "Birds") // which keeps the damaged file
	k.PrepareAll()

	status := k.Status()
	for topic, want := range map[staff.Topic][]string{
		staff.TopicSettings: {"kiosk.toml, line 2", `"cy"`, "lost.png"}, staff.TopicFolder: {"gone.jpg"}, staff.TopicPicture: {"broken.jpg: "},
	} {
		got := status.ProblemsWith(topic)
		if !slices.EqualFunc(got, want, func(p staff.Problem, part string) bool { return strings.Contains(p.Error(), part) }) {
			t.Errorf("topic %d has %v, want %q", topic, got, want)
		}
	}
	if status.Playable != 1 || len(status.SheetNotes) != 1 || !strings.Contains(status.SheetNotes[0].String(), "CSV UTF-8") {
		t.Errorf("%d are playable, and the notes are %q", status.Playable, status.SheetNotes)
	}
}

func TestStaffAreWarnedOfSmallPicturesAndCharactersThatNoFontHas(t *testing.T) {
	k := stafftest.New(t, `look.title = "Bees 🐝"`, staff.Options{})
	k.Put("a.jpg", stafftest.JPEG(1080, 1080))
	k.Put("b.jpg", stafftest.JPEG(1080, 1080))
	k.Put("c.jpg", stafftest.JPEG(300, 200))
	k.Put("captions.csv", []byte("file,title,credit_ja\na.jpg,Café,北斎\nb.jpg,Fox 🦊,𪚥\n"))
	k.PrepareAll()
	status := k.Status()
	want := []string{"title: .*U.1F41D", `b.jpg: .*🦊 \(U.1F98A\), 𪚥`, "c.jpg: .*blurred.* 200 pixels"}
	matches := func(p staff.Problem, pattern string) bool { return regexp.MustCompile(pattern).MatchString(p.Error()) }
	if !slices.EqualFunc(status.Warnings, want, matches) || status.Problems != nil {
		t.Errorf("the warnings are %v, and the problems %v", status.Warnings, status.Problems)
	}
}

func TestAddPicture(t *testing.T) {
	k, picture := stafftest.New(t, "", staff.Options{}), stafftest.JPEG(800, 800)
	for want, bad := range map[string]struct{ name, content string }{
		"not a JPEG": {"a.jpg", "<html>"}, "empty": {"a.jpg", ""}, "damaged": {"a.jpg", string(picture[:2000])}, "raw file": {"a.dng", "II*\x00"},
	} {
		if _, err := k.Exhibit.AddPicture(t.Context(), bad.name, strings.NewReader(bad.content), staff.KeepDuplicates); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if left, _ := os.ReadDir(k.PicturesDir); len(left) > 1 { // the exhibit's record
		t.Errorf("refused uploads left %v", left)
	}
	_, err := k.Exhibit.AddPicture(t.Context(), "a.jpg", bytes.NewReader(picture), staff.KeepDuplicates)
	if err != nil || k.Status().Playable != 1 {
		t.Errorf("an upload would be decoded twice: %+v, %v", k.Exhibit.Pictures(), err)
	}
}

func TestUploadsAndTheFolderShareTheDecoders(t *testing.T) {
	// This decoderd fails if as many others are running as there are decoders.
	children.WrapDecoder(t, fmt.Sprintf(`for n in $(seq %d); do
		if mkdir "$dir/$n" 2>/dev/null; then sleep 0.3; result=$(decode); rmdir "$dir/$n"; printf '%%s\n' "$result"; continue 2; fi
	done; exit 1`, decoder.MachineSize()))
	r := run(t, map[string][]byte{"a.jpg": stafftest.JPEG(40, 40)})
	var uploads sync.WaitGroup
	for range 12 { // enough to last until the folder's picture has settled
		uploads.Go(func() {
			_, err := r.Exhibit.AddPicture(t.Context(), "b.jpg", bytes.NewReader(stafftest.JPEG(50, 50)), staff.KeepDuplicates)
			must(t, err)
		})
	}
	uploads.Wait()
	if !t.Failed() {
		await(t, "every picture", r.pictures, func(p []exhibit.Picture) bool { return len(p) == 13 })
	}
}
