package folder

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
	"puzzlekiosk/internal/settings"
)

// MaxFiles is how many files a pictures folder may hold. Any more are left out.
const MaxFiles = 10_000

// File is something in the folder that should be a picture.
type File struct {
	Path string
	ID   FileID
	// Changed is when it was last written, which a copy that keeps the original's date does not hide.
	Changed time.Time

	name string
}

// FileID changes when a file does. It only compares times for equality, so a wrong clock does no harm.
type FileID string

// Identify returns the ID of a file as it is now.
func Identify(path string, info fs.FileInfo) FileID {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d\x00%d", path, info.Size(), info.ModTime().UnixNano()))
	return FileID(fmt.Sprintf("%x", sum[:12]))
}

// walkResult is what a walk of the folder found.
type walkResult struct {
	files    []File
	folders  []string
	problems []error
}

func (w walkResult) names() []string {
	names := make([]string, len(w.files))
	for i, file := range w.files {
		names[i] = file.name
	}
	return names
}

// What a pictures folder holds at its top besides pictures and captions.
const (
	settingsFile    = settings.ExhibitFile
	languagesFolder = "languages"
)

// walk lists the folder. It passes over the cache, whose files would otherwise be taken for pictures if it lay inside,
// and the logo, which is no puzzle.
func (f *Folder) walk() (w walkResult) {
	dir := files.Resolve(f.dir)
	logo := files.Resolve(f.LogoPath())
	cached := files.Resolve(f.cacheDir)
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(dir, path)
		switch {
		case err != nil:
			if !errors.Is(err, fs.ErrNotExist) {
				w.problems = append(w.problems, fmt.Errorf("a folder cannot be read: %w", err))
			}
		case path == dir && !entry.IsDir():
			w.problems = append(w.problems, fmt.Errorf("%s is a file, not a folder of pictures", dir))
		case path == cached || path != dir && isClutter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
			w.folders = append(w.folders, path)
			if name == languagesFolder {
				return fs.SkipDir
			}
		case name == settingsFile:
		case len(w.files) == MaxFiles:
			w.problems = append(w.problems, fmt.Errorf("the folder has more than %d files; %s and those after it are left out", MaxFiles, name))
			return fs.SkipAll
		case !captions.IsSheet(entry.Name()) && path != logo:
			w.add(name, path, entry)
		}
		return nil
	})
	return w
}

func (w *walkResult) add(name, path string, entry fs.DirEntry) {
	info, err := os.Stat(path)
	if err != nil {
		info, err = entry.Info() // a link to nothing stays, to be refused by name
	}
	if err != nil {
		return
	}
	file := File{Path: path, ID: Identify(path, info), name: name}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		file.Changed = time.Unix(stat.Ctim.Unix())
	}
	w.files = append(w.files, file)
}

// isClutter reports whether a name is one that computers, phones and the kiosk itself leave beside pictures.
func isClutter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || files.IsKeptCopy(name) ||
		slices.Contains([]string{
			"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir",
		}, name) ||
		slices.Contains([]string{".aae", ".mov", ".xmp", ".thm", ".part", ".filepart", ".crdownload"}, path.Ext(name))
}
