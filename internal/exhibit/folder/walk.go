package folder

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// MaxFiles is how many files a pictures folder may hold. Any more are left out.
const MaxFiles = 10_000

// File is something in the folder that should be a picture.
type File struct {
	Path string
	ID   FileID
	// Changed is when it was last written, which a copy that keeps the original's date does not hide.
	Changed time.Time
}

// FileID changes when a file does. It only compares times for equality, so a wrong clock does no harm.
type FileID string

// Identify returns the ID of a file as it is now.
func Identify(path string, info fs.FileInfo) FileID {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d\x00%d", path, info.Size(), info.ModTime().UnixNano()))
	return FileID(hex.EncodeToString(sum[:12]))
}

// walkResult is what a walk of the folder found.
type walkResult struct {
	names      []string // of the pictures
	sidecars   metadata.Sidecars
	recordings []string
	byName     map[string]File // all of those
	hasSheet   bool
	sheets     []string // the files with captions in them, read or not
	folders    []string
	problems   []error
	// unreadable are the folders that could not be listed, with "." for the whole.
	unreadable []string
}

// What a pictures folder holds at its top besides pictures and captions.
const (
	settingsFile    = settings.ExhibitFile
	languagesFolder = "languages"
	// originalsFolder has the sheets and settings that a backup could not carry in full, as they were. Nothing reads them.
	originalsFolder = "kept-originals"
)

// unlimited is for a walk that must miss nothing.
const unlimited = math.MaxInt / 2

// walk lists the folder. It passes over the cache, whose files would otherwise be taken for pictures if it lay inside,
// and the logo and fonts, which are no puzzles.
func (f *Folder) walk() walkResult { return f.walkUpTo(MaxFiles) }

func (f *Folder) walkUpTo(limit int) walkResult {
	w := walkResult{sidecars: metadata.Sidecars{}, byName: map[string]File{}}
	dir := files.Resolve(f.dir)
	logo := files.Resolve(f.LogoPath())
	cached := files.Resolve(f.cacheDir)
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		name := cmp.Or(strings.TrimPrefix(path[len(dir):], "/"), ".") // filepath.Rel is slow, and this is done for every file
		switch {
		case err != nil:
			if !errors.Is(err, fs.ErrNotExist) {
				w.problems = append(w.problems, phrase.Errorf("a folder cannot be read: %w", err))
				w.unreadable = append(w.unreadable, name)
			}
		case path == dir && !entry.IsDir():
			w.problems = append(w.problems, phrase.Errorf("%s is a file, not a folder of pictures", dir))
			w.unreadable = append(w.unreadable, name)
		case path == cached || path != dir && isClutter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
			w.folders = append(w.folders, path)
			if name == languagesFolder || name == originalsFolder {
				return fs.SkipDir
			}
		case path != logo:
			return w.addFile(name, path, entry, limit)
		}
		return nil
	})
	return w
}

// addFile sorts a file by its name. It returns fs.SkipAll at the first picture past the limit.
func (w *walkResult) addFile(name, path string, entry fs.DirEntry, limit int) error {
	switch {
	case name == settingsFile || settings.IsFontFile(name):
	case entry.Name() == captions.EditsName:
		w.sheets = append(w.sheets, name)
	case captions.IsSheet(name):
		w.hasSheet = true
		if captions.IsOriginal(name) {
			w.sheets = append(w.sheets, name)
		}
	case metadata.IsSidecar(name):
		if len(w.sidecars) < 2*limit && w.add(name, path, entry) {
			w.sidecars.Add(name)
		}
	case IsRecording(name):
		if len(w.recordings) < 2*limit && w.add(name, path, entry) {
			w.recordings = append(w.recordings, name)
		}
	case len(w.names) == limit:
		w.problems = append(w.problems, phrase.Errorf("the folder has more than %d files; %s and those after it are left out", limit, name))
		return fs.SkipAll
	default:
		if w.add(name, path, entry) {
			w.names = append(w.names, name)
		}
	}
	return nil
}

// add is false for a file that has gone.
func (w *walkResult) add(name, path string, entry fs.DirEntry) bool {
	info, err := os.Stat(path)
	if err != nil {
		info, err = entry.Info() // a link to nothing stays, to be refused by name
	}
	if err != nil {
		return false
	}
	file := File{Path: path, ID: Identify(path, info)}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		file.Changed = time.Unix(stat.Ctim.Unix())
	}
	w.byName[name] = file
	return true
}

// isPictureName reports whether walk would take a file of this name for a picture, were it not the logo.
func isPictureName(name string) bool {
	parts := strings.Split(name, "/")
	reserved := slices.Contains([]string{"", settingsFile, languagesFolder, originalsFolder}, parts[0])
	return !reserved && !slices.ContainsFunc(parts, isClutter) && !settings.IsFontFile(name) && !metadata.IsSidecar(name) && !captions.IsSheet(name) && !IsRecording(name)
}

// isClutter reports whether a name is one that computers, phones and the kiosk itself leave beside pictures.
func isClutter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || files.IsKeptCopy(name) ||
		slices.Contains([]string{
			"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir",
		}, name) ||
		slices.Contains([]string{".aae", ".mov", ".thm", ".part", ".filepart", ".crdownload"}, path.Ext(name))
}
