// Package pictures turns a curator's folder into an exhibit: it finds the
// files, has each decoded once into a cache, and renders views from there.
// A Store makes every change to the folder, and never alters a picture's bytes.
package pictures

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
)

// MaxFiles is how many files a pictures folder may hold. Any more are left out.
const MaxFiles = 10_000

// file is something in the folder that should be a picture.
type file struct {
	name, path string
	id         fileID
	changed    time.Time
}

// fileID changes when a file does. It only compares times for equality, so a wrong clock does no harm.
type fileID string

func identify(path string, info fs.FileInfo) fileID {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d\x00%d", path, info.Size(), info.ModTime().UnixNano()))
	return fileID(fmt.Sprintf("%x", sum[:12]))
}

// listing is what a walk of the folder found.
type listing struct {
	files    []file
	folders  []string
	problems []error
}

func (l listing) names() []string {
	names := make([]string, len(l.files))
	for i, f := range l.files {
		names[i] = f.name
	}
	return names
}

// What a pictures folder holds at its top besides pictures and captions.
const (
	settingsFile    = "exhibit.toml"
	languagesFolder = "languages"
)

// walk lists a folder. It passes over the cache, which would otherwise feed on itself if it lay inside,
// and the logo, which is no puzzle.
func walk(dir, logo string, cache Cache) (l listing) {
	dir, logo = resolve(dir), resolve(logo)
	cached := resolve(cache.dir)
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(dir, path)
		switch {
		case err != nil:
			if !errors.Is(err, fs.ErrNotExist) {
				l.problems = append(l.problems, fmt.Errorf("a folder cannot be read: %w", err))
			}
		case path == dir && !entry.IsDir():
			l.problems = append(l.problems, fmt.Errorf("%s is a file, not a folder of pictures", dir))
		case path == cached || path != dir && clutter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
			l.folders = append(l.folders, path)
			if name == languagesFolder {
				return fs.SkipDir
			}
		case name == settingsFile:
		case len(l.files) == MaxFiles:
			l.problems = append(l.problems, fmt.Errorf("the folder has more than %d files; %s and those after it are left out", MaxFiles, name))
			return fs.SkipAll
		case !captions.IsSheet(entry.Name()) && path != logo:
			l.add(name, path, entry)
		}
		return nil
	})
	return l
}

// resolve returns the one true name of a path, if it exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	path, _ = filepath.Abs(path)
	return path
}

func (l *listing) add(name, path string, entry fs.DirEntry) {
	info, err := os.Stat(path)
	if err != nil {
		if info, err = entry.Info(); err != nil { // a link to nothing stays, to be refused by name
			return
		}
	}
	f := file{name: name, path: path, id: identify(path, info)}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		f.changed = time.Unix(stat.Ctim.Unix()) // a copy may keep the original's modification time, but not this
	}
	l.files = append(l.files, f)
}

// clutter reports whether a name is one that computers, phones and the kiosk itself leave beside pictures.
func clutter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || files.IsKeptCopy(name) ||
		slices.Contains([]string{
			"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir",
		}, name) ||
		slices.Contains([]string{".aae", ".mov", ".xmp", ".thm", ".part", ".filepart", ".crdownload"}, path.Ext(name))
}
