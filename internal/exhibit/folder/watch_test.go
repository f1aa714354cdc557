package folder

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"puzzlekiosk/internal/settings"
)

func TestALogoOutsideTheFolderIsWatched(t *testing.T) {
	s := scope{roots: []string{"/data/pictures", "/etc/kiosk/logo.png"}, cache: "/data/cache", folders: []string{"/data/pictures"}}
	for name, want := range map[string]bool{
		"/etc/kiosk/logo.png": true, "/etc/kiosk/other": false, "/data/statistics.db": false, "/data/pictures/a.jpg": true, "/data/pictures/.a": false,
	} {
		if s.matters(fsnotify.Event{Name: name, Op: fsnotify.Write}) != want {
			t.Errorf("a change to %s should matter: %v", name, want)
		}
	}
}

func TestALinkedFolderIsWatchedByItsTrueName(t *testing.T) {
	data, target := t.TempDir(), t.TempDir()
	link := filepath.Join(data, "pictures")
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	current := settings.Defaults()
	current.Pictures = link
	current.Look.Logo = "logo.jpg"
	f := NewMachine(data, link, filepath.Join(data, "cache")).Open(link, func() settings.Settings { return current })
	n := newNotifier(slog.New(slog.DiscardHandler))
	defer n.close()
	n.follow(f.scope())
	if n.follow(f.scope()) {
		t.Error("a folder is still new at the second look, so it would be listed again and again")
	}
	if !f.scope().matters(fsnotify.Event{Name: target, Op: fsnotify.Rename}) {
		t.Error("an import would go unnoticed")
	}
}

func TestARescanNoticesNewFilesAndChangedSheets(t *testing.T) {
	data, dir := t.TempDir(), t.TempDir()
	f := NewMachine(data, dir, filepath.Join(data, "cache")).Open(dir, settings.Defaults)
	for i, name := range []string{"a.jpg", "a.mp3", "captions.csv", "captions.csv", "exhibit.toml", "exhibit.toml", CatalogueFile} {
		if err := os.Chtimes(dir, time.Time{}, time.Unix(1, 0)); err != nil { // as the clock may not tick in between
			t.Fatal(err)
		}
		if f.Read(); !f.isAsListed() {
			t.Fatal("it seems to have changed since it was read")
		}
		if err := os.WriteFile(filepath.Join(dir, name), make([]byte, i), 0o644); err != nil {
			t.Fatal(err)
		}
		if f.isAsListed() {
			t.Errorf("writing %s went unnoticed", name)
		}
	}
}
