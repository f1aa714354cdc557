package folder

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// File is something in the folder, as it was when that was listed.
type File struct {
	Path string
	ID   exhibit.FileID
	Size int64
	// Changed is when it was last written, which a copy that keeps the original's date does not hide.
	Changed time.Time

	modified time.Time
	inode    uint64
}

func newFile(path string, id exhibit.FileID, info fs.FileInfo) File {
	file := File{Path: path, ID: id, Size: info.Size(), modified: info.ModTime()}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		file.Changed = time.Unix(stat.Ctim.Unix())
		file.inode = stat.Ino
	}
	return file
}

// HasChanged reports whether another file has taken its place, or it has gone.
func (file File) HasChanged() bool {
	info, err := os.Stat(file.Path)
	if err != nil {
		return !files.Exists(file.Path)
	}
	return info.Size() != file.Size || !info.ModTime().Equal(file.modified)
}

// Contents is what a walk of the folder found. Names are slash-separated paths below it.
type Contents struct {
	Pictures, Recordings []string
	sidecars             metadata.Sidecars
	// Files has all of those.
	Files map[string]File
	// Sheets are the spreadsheets of any name, read or not.
	Sheets        []string
	WorkbookEdits []string
	// Folders are true paths.
	Folders  []string
	Problems []error
	// Unreadable is set if the folder itself could not be listed.
	Unreadable bool
	// others are the folders, and the files that are neither in Files nor clutter.
	others      []File
	isFull      bool
	picturesDir string
}

// What a pictures folder holds at its top besides pictures, captions and settings.
const (
	// LanguagesFolder has the exhibit's own language files.
	LanguagesFolder = "languages"
	// OriginalsFolder has the sheets and settings that a backup could not carry in full, as they were. Nothing reads them.
	OriginalsFolder = "kept-originals"
)

// Walk lists the folder, and reads no file. It passes over the cache, whose files would otherwise be taken for pictures if it lay inside,
// and the logo and fonts, which are no puzzles.
func (f *Folder) Walk() Contents {
	w := Contents{sidecars: metadata.Sidecars{}, Files: map[string]File{}, picturesDir: f.machine.PicturesDir()}
	dir := files.Resolve(f.dir)
	logo := files.Resolve(f.settings().LogoPath())
	cached := files.Resolve(f.machine.pictureCache)
	limit := exhibit.MaxPictures
	if f.staged {
		limit = math.MaxInt / 2
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path[len(dir):], "/") // filepath.Rel is slow, and this is done for every file
		switch {
		case err != nil:
			if !errors.Is(err, fs.ErrNotExist) {
				w.Problems = append(w.Problems, phrase.Errorf("some of the pictures cannot be read%v", phrase.Technical(err)))
				w.Unreadable = w.Unreadable || path == dir
			}
		case path == dir && !entry.IsDir():
			w.Problems = append(w.Problems, phrase.Errorf("%s is a file, not a folder of pictures", dir))
			w.Unreadable = true
		case path == cached || path != dir && IsClutter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
			w.Folders = append(w.Folders, path)
			w.addOther(path)
			if name == LanguagesFolder || name == OriginalsFolder {
				return fs.SkipDir
			}
		case path != logo:
			w.addFile(name, path, entry, limit)
			if _, added := w.Files[name]; !added {
				w.addOther(path)
			}
		}
		return nil
	})
	isCompanion := CompanionTest(w.Pictures)
	w.Pictures = slices.DeleteFunc(w.Pictures, isCompanion)
	return w
}

// addFile sorts a file by its name. Past the limit it still takes sheets, which may hide the pictures before it.
func (w *Contents) addFile(name, path string, entry fs.DirEntry, limit int) {
	switch {
	case name == settings.ExhibitFile || settings.IsFontFile(name):
	case entry.Name() == catalogue.WorkbookEditsName:
		w.WorkbookEdits = append(w.WorkbookEdits, name)
	case sheet.IsSheet(name):
		w.Sheets = append(w.Sheets, name)
	case metadata.IsSidecar(name):
		if len(w.sidecars) < 2*limit && w.add(name, path, entry) {
			w.sidecars.Add(name)
		}
	case IsRecording(name):
		if len(w.Recordings) < 2*limit && w.add(name, path, entry) {
			w.Recordings = append(w.Recordings, name)
		}
	case len(w.Pictures) < limit:
		if w.add(name, path, entry) {
			w.Pictures = append(w.Pictures, name)
		}
	case !w.isFull:
		w.isFull = true
		w.Problems = append(w.Problems, phrase.Errorf("the exhibit has more than %d files; %s and those after it are left out", limit, name))
	}
}

func (w *Contents) addOther(path string) {
	if info, err := os.Stat(path); err == nil {
		w.others = append(w.others, newFile(path, "", info))
	}
}

// add is false for a file that has gone.
func (w *Contents) add(name, path string, entry fs.DirEntry) bool {
	info, err := os.Stat(path)
	if err != nil {
		info, err = entry.Info() // a link to nothing stays, to be refused by name
	}
	if err != nil {
		return false
	}
	w.Files[name] = newFile(path, identify(w.picturesDir, name, info), info)
	return true
}

// isPictureName reports whether walk would take a file of this name for a picture, were it not the logo.
func isPictureName(name string) bool {
	parts := strings.Split(name, "/")
	reserved := slices.Contains([]string{"", settings.ExhibitFile, LanguagesFolder, OriginalsFolder}, parts[0])
	return !reserved && !slices.ContainsFunc(parts, IsClutter) && !settings.IsFontFile(name) && !metadata.IsSidecar(name) && !sheet.IsSheet(name) && !IsRecording(name)
}

// IsClutter reports whether a name is one that computers, phones and the kiosk itself leave beside pictures.
func IsClutter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || files.IsKeptCopy(name) ||
		slices.Contains([]string{
			"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin", "system volume information", "lost+found", "@eadir",
			"#recycle", "#snapshot", "@recycle", "@recently-snapshot", "recycler", "recycled", "network trash folder", "temporary items", "trashbox", "captureone",
		}, name) ||
		slices.Contains([]string{".aae", ".mov", ".thm", ".part", ".filepart", ".crdownload"}, path.Ext(name))
}

// CompanionTest returns a test of whether one of some files only goes with another: it is the raw file of a JPEG, or the film of a Live Photo.
func CompanionTest(names []string) func(name string) bool {
	mayBeOne := func(name string) bool {
		return filetype.TrimRaw(name) != name || slices.Contains([]string{".mp4", ".mp", ".m4v"}, strings.ToLower(path.Ext(name)))
	}
	if !slices.ContainsFunc(names, mayBeOne) {
		return func(string) bool { return false }
	}
	stems := map[string]bool{}
	for _, name := range names {
		if !mayBeOne(name) {
			stems[sheet.BaseStem(name)] = true
		}
	}
	return func(name string) bool {
		return mayBeOne(name) && (stems[sheet.BaseStem(name)] || stems[files.FoldName(path.Base(name))])
	}
}

// HoldsEdits reports whether a name below a pictures folder is one under which a kiosk keeps what staff have done.
func HoldsEdits(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return name == CatalogueFile || top == importsFolder || top != OriginalsFolder && path.Base(name) == catalogue.WorkbookEditsName
}
