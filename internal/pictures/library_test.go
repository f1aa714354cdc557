package pictures

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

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

// site is a pictures folder, its cache, and perhaps a running Library.
type site struct {
	testing.TB
	*Store

	published chan []exhibit.Picture
	stop      func() (log string)
}

func newSite(t testing.TB) *site {
	t.Helper()
	data := t.TempDir()
	cache, err := OpenCache(data)
	if err != nil {
		t.Fatal(err)
	}
	return siteAt(t, filepath.Join(data, "pictures"), cache)
}

func siteAt(t testing.TB, dir string, cache Cache) *site {
	s := &site{TB: t}
	s.Store = NewStore(dir, cache, func() string {
		settings, _ := os.ReadFile(filepath.Join(s.dir, settingsFile))
		if logo := logoIn(settings); logo != "" {
			return filepath.Join(s.dir, logo)
		}
		return ""
	}, func() files.CodePage {
		toml, _ := os.ReadFile(filepath.Join(s.dir, settingsFile))
		inForce, _ := settings.ParseExhibit(toml)
		return inForce.CaptionsEncoding
	})
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) put(name string, data []byte) {
	s.Helper()
	path := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	s.must(os.WriteFile(path, data, 0o644))
}

// start runs a Library that would take an hour to notice anything without an event.
func (s *site) start() {
	var log bytes.Buffer
	l := NewLibrary(s.Store, slog.New(slog.NewTextHandler(&log, nil)))
	l.pace = pace{settle: 40 * time.Millisecond, rescan: time.Hour, retry: time.Hour, patience: time.Hour}
	l.SetSide(120)
	s.published = make(chan []exhibit.Picture, 100)
	ctx, cancel := context.WithCancel(s.Context())
	var running sync.WaitGroup
	running.Go(func() { l.Run(ctx, func(p []exhibit.Picture) { s.published <- p }, func() {}) })
	s.stop = func() string {
		cancel()
		running.Wait()
		return log.String()
	}
	s.Cleanup(func() { s.stop() })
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
func (s *site) await(want string) (before []string) {
	s.Helper()
	for {
		select {
		case pictures := <-s.published:
			if describe(pictures) == want {
				return before
			}
			before = append(before, describe(pictures))
		case <-time.After(2 * time.Minute):
			s.Fatalf("waiting for %q, saw %q; log:\n%s", want, before, s.stop())
		}
	}
}

func TestFolderIsFollowed(t *testing.T) {
	s := newSite(t)
	s.start()
	s.await("bundled")
	s.put("a.jpg", plain(t, 480, 240))
	s.await("a.jpg 240x120")
	s.put("a.jpg", plain(t, 60, 90))
	if between := s.await("a.jpg 60x90"); len(between) > 0 {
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
	s.stop()
	if left := s.cache.list().names; len(left) != 2 {
		t.Errorf("the cache holds %q", left)
	}
}

func TestHalfCopiedFileIsWaitedFor(t *testing.T) {
	s := newSite(t)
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
	s := newSite(t)
	s.put("a-broken.jpg", plain(t, 800, 800)[:2000])
	s.put("b.jpg", plain(t, 50, 50))
	for _, name := range []string{"._b.jpg", ".DS_Store", "Thumbs.db", "b.AAE", "b.MOV", ".hidden/c.jpg", "__MACOSX/b.jpg"} {
		s.put(name, []byte("clutter"))
	}
	for range 2 {
		s.start()
		s.await("b.jpg 50x50")
		for len(s.cache.list().refused) == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		if log := s.stop(); strings.Count(log, "level=WARN") != 1 || !strings.Contains(log, "damaged or only partly copied") {
			t.Errorf("log:\n%s", log)
		}
		t.Setenv("PATH", "") // no libvips the second time
	}
}

func TestDamagedCacheMendsItself(t *testing.T) {
	s := newSite(t)
	s.put("a.jpg", plain(t, 50, 50))
	s.start()
	view := exhibit.View{Key: (<-s.published)[0].Key, Size: image.Pt(20, 20)}
	s.must(os.WriteFile(filepath.Join(s.cache.dir, source(view)), []byte("rot"), 0o644))
	painter := NewPainter(s.cache, s.logo, slog.New(slog.DiscardHandler))
	if painter.Render(t.Context(), view).Image != nil {
		t.Fatal("rendered from a damaged file")
	}
	for len(s.cache.list().ready) == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	if painter.Render(t.Context(), view).Image == nil {
		t.Error("it was not prepared again")
	}
	s.stop()
	new(sweeper).sweep(s.cache, s.survey(), 0)
	if kept, err := os.ReadFile(filepath.Join(s.cache.dir, source(view)+".damaged")); string(kept) != "rot" {
		t.Errorf("the damaged file was not kept: %v", err)
	}
}

func TestCropsAndOriginals(t *testing.T) {
	s := newSite(t)
	s.dir = filepath.Dir(s.dir) // with the cache inside it
	original := photo(t, 400, 100, color.Gray{0}, color.Gray{255})
	s.put("a.jpg", original)
	s.put("logo.jpg", original)
	s.put(settingsFile, []byte(`look.logo = "logo.jpg"`))
	var found Survey
	for range 2 {
		var err error
		found, err = Check(t.Context(), s.Store, func(int, int, string) {})
		s.must(err)
	}
	if len(found.Items) != 1 {
		t.Fatalf("found %+v", found.Items)
	}
	painter := NewPainter(s.cache, s.logo, slog.New(slog.DiscardHandler))
	for crop, want := range map[exhibit.Crop][2]bool{exhibit.Left: {}, exhibit.Centre: {false, true}, exhibit.Right: {true, true}} {
		m := painter.Render(t.Context(), exhibit.View{Key: found.Items[0].Key, Crop: crop, Size: image.Pt(40, 40)}).Image.Pixels().(*image.NRGBA)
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
