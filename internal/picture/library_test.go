package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/puzzle"
)

func TestMain(m *testing.M) { children.Main(m, children.Decoder) }

func photo(t testing.TB, w, h int, left, right color.Gray) []byte {
	t.Helper()
	m := image.NewGray(image.Rect(0, 0, w, h))
	draw.Draw(m, m.Rect, image.NewUniform(right), image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 0, w/2, h), image.NewUniform(left), image.Point{}, draw.Src)
	var b bytes.Buffer
	if err := jpeg.Encode(&b, m, nil); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func plain(t testing.TB, w, h int) []byte { return photo(t, w, h, color.Gray{90}, color.Gray{90}) }

// rig is a pictures folder and its Library. Settings are read afresh at each use.
type rig struct {
	testing.TB
	*Library
	dir       string
	logged    bytes.Buffer
	published chan []exhibit.Picture
	stop      func() (log string)
}

func newRig(t testing.TB) *rig {
	data := t.TempDir()
	return rigAt(t, data, filepath.Join(data, "pictures"))
}

// rigAt makes a Library that would take an hour to notice anything without an event.
func rigAt(t testing.TB, data, dir string) *rig {
	s := &rig{TB: t, dir: dir, published: make(chan []exhibit.Picture, 1000)}
	cache, err := OpenCache(data)
	s.must(err)
	pictures := folder.NewMachine(data, dir, cache.Dir()).Open(dir, func() settings.Settings {
		store, _ := settings.Open(os.DevNull, []settings.Value{{Key: "pictures", Text: dir}}, data) // any text is a path
		return store.Current()
	})
	var last []exhibit.Picture
	s.Library = New(pictures, cache, slog.New(slog.NewTextHandler(&s.logged, nil)), func(state State) {
		if len(state.OnShow) > 0 && !reflect.DeepEqual(state.OnShow, last) {
			last = state.OnShow
			s.published <- last
		}
	})
	s.timing = timing{settle: 40 * time.Millisecond, retry: time.Hour, start: time.Hour}
	return s
}

func (s *rig) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *rig) put(name string, data []byte) {
	s.Helper()
	path := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	s.must(os.WriteFile(path, data, 0o644))
}

func (s *rig) refresh() {
	s.folder.Read()
	s.Refresh()
}

func (s *rig) start() {
	s.SetSide(120)
	s.refresh()
	ctx, cancel := context.WithCancel(s.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Prepare(ctx) })
	running.Go(func() {
		folder.Watcher{Settle: s.timing.settle / 4, Rescan: time.Hour, Log: s.log}.Watch(ctx, s.folder, func(bool) { s.refresh() })
	})
	s.stop = func() string {
		cancel()
		running.Wait()
		return s.logged.String()
	}
	s.Cleanup(func() { s.stop() })
}

// patience is how long a test waits for something that must happen.
const patience = 2 * time.Minute

func (s *rig) until(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("gave up waiting for %s", what)
		}
	}
}

func describe(pictures []exhibit.Picture) string {
	if strings.HasPrefix(pictures[0].Key, bundledPrefix) {
		return "bundled"
	}
	var all []string
	for _, p := range pictures {
		all = append(all, fmt.Sprintf("%s %dx%d", p.Name, p.Size.X, p.Size.Y))
	}
	return strings.Join(all, ", ")
}

// await returns what was published on the way to the exhibit that is wanted.
func (s *rig) await(want string) (before []string) {
	s.Helper()
	timeout := time.After(patience)
	for {
		select {
		case pictures := <-s.published:
			if describe(pictures) == want {
				return before
			}
			before = append(before, describe(pictures))
		case <-timeout:
			s.Fatalf("waiting for %q, saw %q; entries %+v; log:\n%s", want, before, s.State().Entries, s.stop())
		}
	}
}

func TestFolderIsFollowed(t *testing.T) {
	s := newRig(t)
	s.start()
	s.await("bundled")
	s.put("a.jpg", plain(t, 480, 240))
	s.await("a.jpg 240x120")
	s.put("a.jpg", plain(t, 60, 90))
	if between := s.await("a.jpg 60x90"); !slices.Equal(between, []string{"bundled"}) { // the old pixels come down at once
		t.Errorf("while it was replaced the exhibit was %q", between)
	}
	s.put("room/deep/b", plain(t, 50, 50))
	s.await("a.jpg 60x90, room/deep/b 50x50")
	s.put("captions.csv", []byte("file,hidden\na.jpg,yes\n"))
	s.await("room/deep/b 50x50")
	s.must(os.RemoveAll(s.dir))
	s.await("bundled")
	s.put("c.jpg", plain(t, 40, 40))
	s.await("c.jpg 40x40")
	s.refresh()
	s.Sweep(noneSaved)
	s.until("the cache to be swept", func() bool { return len(s.cache.list().names) == 2 })
}

func TestCountsAreLoggedOncePicturesArePrepared(t *testing.T) {
	s := newRig(t)
	s.put("a.jpg", plain(t, 50, 50))
	s.put("b.jpg", plain(t, 60, 60))
	s.start()
	s.await("a.jpg 50x50, b.jpg 60x60")
	if log := s.stop(); !strings.Contains(log, "files=2 playable=2") || strings.Contains(log, "playable=1") {
		t.Errorf("the log says:\n%s", log)
	}
}

func TestHalfCopiedFileIsWaitedFor(t *testing.T) {
	s := newRig(t)
	whole := photo(t, 800, 800, color.Gray{}, color.Gray{200})
	s.put("a.jpg", whole[:len(whole)/2])
	s.start()
	if before := s.await("bundled"); len(before) > 0 {
		t.Errorf("half a file was shown: %q", before)
	}
	s.put("a.jpg", whole)
	s.await("a.jpg 120x120")
}

func TestSecondStartDecodesNothing(t *testing.T) {
	s := newRig(t)
	s.put("a-broken.jpg", plain(t, 800, 800)[:2000])
	s.put("b.jpg", plain(t, 50, 50))
	for _, name := range []string{"._b.jpg", ".DS_Store", "Thumbs.db", "b.AAE", "b.MOV", ".hidden/c.jpg", "__MACOSX/b.jpg"} {
		s.put(name, []byte("clutter"))
	}
	for range 2 {
		s.start()
		s.await("b.jpg 50x50")
		s.until("the refusal", func() bool { return s.State().Entries[0].Err != nil })
		s.stop()
		if all := s.State().Entries; len(all) != 2 || !strings.Contains(all[0].Err.Error(), "damaged or only partly copied") {
			t.Errorf("found %+v", all)
		}
		s = rigAt(t, filepath.Dir(s.dir), s.dir)
		t.Setenv("PATH", "") // no libvips the second time
	}
}

func TestDamagedCacheMendsItself(t *testing.T) {
	s := newRig(t)
	s.put("a.jpg", plain(t, 50, 50))
	s.start()
	s.await("a.jpg 50x50")
	view := exhibit.View{Key: s.State().Entries[0].Key, Size: image.Pt(20, 20)}
	s.must(os.WriteFile(filepath.Join(s.cache.dir, sourceName(view)), []byte("rot"), 0o644))
	painter := s.NewPainter()
	if painter.Render(t.Context(), view).Image != nil {
		t.Fatal("rendered from a damaged file")
	}
	s.until("it to be prepared again", func() bool { return len(s.cache.list().ready) > 0 })
	if painter.Render(t.Context(), view).Image == nil {
		t.Error("it was not prepared again")
	}
	s.stop()
	s.refresh()
	s.Sweep(noneSaved)
	if kept, err := os.ReadFile(filepath.Join(s.cache.dir, sourceName(view)+".damaged")); string(kept) != "rot" {
		t.Errorf("the damaged file was not kept: %v", err)
	}
}

func TestCropsAndOriginals(t *testing.T) {
	data := t.TempDir()
	s := rigAt(t, data, data) // with the cache inside it
	original := photo(t, 400, 100, color.Gray{0}, color.Gray{255})
	s.put("a.jpg", original)
	s.put("logo.jpg", original)
	s.put(settings.ExhibitFile, []byte(`look.logo = "logo.jpg"`))
	for range 2 {
		s.check()
	}
	found := s.State()
	if len(found.Entries) != 1 {
		t.Fatalf("found %+v", found.Entries)
	}
	painter := s.NewPainter()
	for crop, want := range map[exhibit.Crop][2]bool{exhibit.Left: {}, exhibit.Centre: {false, true}, exhibit.Right: {true, true}} {
		m := painter.Render(t.Context(), exhibit.View{Key: found.Entries[0].Key, Crop: crop, Size: image.Pt(40, 40)}).Image.Pixels().(*image.NRGBA)
		if got := [2]bool{m.NRGBAAt(5, 20).G > 128, m.NRGBAAt(35, 20).G > 128}; got != want {
			t.Errorf("crop %v: light on the left and right is %v, want %v", crop, got, want)
		}
	}
	if now, _ := os.ReadFile(filepath.Join(s.dir, "a.jpg")); !slices.Equal(now, original) {
		t.Error("the original was changed")
	}
}

func TestBundledSizesAreTrue(t *testing.T) {
	for _, p := range Bundled() {
		if decoded, err := (Cache{}).load(p.Key); err != nil || decoded.Bounds().Size() != p.Size {
			t.Errorf("%s is not %v: %v", p.Name, p.Size, err)
		}
	}
}

func TestPreview(t *testing.T) {
	s, key, size := newRig(t), Bundled()[0].Key, image.Pt(90, 90)
	if m, err := s.Preview(t.Context(), exhibit.View{Key: key, Size: size, Grid: puzzle.Size{Cols: 3, Rows: 3}, Seam: 2}); err != nil || m.Bounds().Size() != size {
		t.Errorf("previewed %T, %v", m, err)
	}
	s.put("a-1-1-1x1.jpg", nil)
	for _, v := range []exhibit.View{
		{Key: key},
		{Key: key, Size: image.Pt(MaxPreview+1, 1)},
		{Key: key, Size: image.Pt(2, 2), Grid: puzzle.Size{Cols: 3, Rows: 3}},
		{Key: "../../pictures/a-1-1-1x1", Size: size},
		{Key: "abc-1-1-1x1", Size: size},
	} {
		if _, err := s.Preview(t.Context(), v); err == nil {
			t.Errorf("previewed %+v", v)
		}
	}
	if left, _ := os.ReadDir(s.dir); len(left) != 1 || left[0].Name() != "a-1-1-1x1.jpg" {
		t.Errorf("the folder now holds %v", left)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Preview(ctx, exhibit.View{Key: key, Size: size}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestLogoIsReadAgain(t *testing.T) {
	s := newRig(t)
	painter := s.NewPainter()
	height := func(want int) {
		t.Helper()
		got := 0
		if m := painter.Render(t.Context(), exhibit.View{Key: logoPrefix, Size: image.Pt(40, 40), Within: true}).Image; m != nil {
			got = m.Pixels().Bounds().Dy()
		}
		if got != want {
			t.Errorf("the logo is %d high, want %d", got, want)
		}
	}
	height(0)
	s.put(settings.ExhibitFile, []byte(`look.logo = "logo.jpg"`))
	height(0)
	s.put("logo.jpg", plain(t, 80, 40))
	height(20)
	s.put("logo.jpg", plain(t, 160, 40))
	abandoned, cancel := context.WithCancel(t.Context())
	cancel()
	_, _ = s.Logo().Load(abandoned)
	height(10)
	s.put(settings.ExhibitFile, nil)
	height(0)
}

func TestSurveyGivesTheLibrarysReasons(t *testing.T) {
	t.Setenv("PATH", "")
	s := newRig(t)
	s.put("a.jpg", plain(t, 40, 40))
	s.start()
	s.await("bundled")
	s.stop()
	if err := s.State().Entries[0].Err; err == nil || !strings.Contains(err.Error(), "install libvips-tools") {
		t.Errorf("the reason is %v", err)
	}
}

func TestLibraryFollowsAnImport(t *testing.T) {
	s := newRig(t)
	s.put("room/a.jpg", plain(t, 40, 40))
	s.start()
	s.await("room/a.jpg 40x40")
	exhibits := shelf.New(s.folder)
	x := transfer.For(s.folder, exhibits)
	offer, err := x.Fetch(t.Context(), fstest.MapFS{"room/b.jpg": {Data: plain(t, 50, 50)}}, transfer.Request{Mode: exhibit.Replace}, func(context.Context, string) error { return nil })
	s.must(err)
	_, err = x.Accept(t.Context(), offer, transfer.Decisions{})
	s.must(err)
	s.await("room/b.jpg 50x50")
	s.put("captions.csv", []byte("file,hidden\nb.jpg,yes\n"))
	s.await("bundled")
	s.put("room/c.jpg", plain(t, 30, 30))
	s.await("room/c.jpg 30x30")
	s.must(exhibits.Undo(s.folder))
	s.await("room/a.jpg 40x40")
}

func TestAHiddenPictureDoesNotStandInForOneThatIsBeingPrepared(t *testing.T) {
	s := newRig(t)
	s.put("a.jpg", plain(t, 40, 40))
	s.check()
	s.put("b.jpg", plain(t, 50, 50))
	s.put("captions.csv", []byte("file,hidden\na.jpg,yes\n"))
	s.refresh()
	if got := describe(s.State().OnShow); got != "bundled" {
		t.Errorf("visitors see %s", got)
	}
}

func noneSaved() map[exhibit.FileID]bool { return nil }
