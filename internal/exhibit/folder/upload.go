package folder

import (
	"cmp"
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// uploadsPrefix starts the name of a file that is still arriving, or was when the power went.
const uploadsPrefix = ".writing-"

// IsUpload reports whether a name is that of an unfinished one.
func IsUpload(name string) bool { return strings.HasPrefix(name, uploadsPrefix) }

// ErrTooMany is the error for pictures past the limit.
var ErrTooMany = phrase.Errorf("an exhibit may have at most %d pictures", exhibit.MaxPictures)

// Upload is a file that has arrived, and is not yet part of the exhibit.
type Upload struct{ name, path string }

// Path returns where it can be read.
func (u Upload) Path() string { return u.path }

// Check fails if it is no longer there.
func (u Upload) Check() error {
	if !files.Exists(u.path) {
		return phrase.Errorf("another exhibit was put on show while it arrived; send it again")
	}
	return nil
}

// Discard removes it, unless it has been added.
func (u Upload) Discard() { _ = os.Remove(u.path) }

// Receive stores a file under a hidden name, for Add. The error reads well after the file's name.
func (f *Folder) Receive(ctx context.Context, name string, r io.Reader) (Upload, error) {
	name, err := uploadName(name)
	if err != nil {
		return Upload{}, err
	}
	if err := f.Create(); err != nil {
		return Upload{}, err
	}
	_, ext := splitExt(name) // which is how a camera's raw file is known
	f.mu.Lock()              // not in the middle of an exchange
	temp, err := os.CreateTemp(f.dir, f.uploadPrefix+"*"+ext)
	f.mu.Unlock()
	if err != nil {
		return Upload{}, phrase.Errorf("the card cannot be written: %w", files.Cause(err))
	}
	defer temp.Close()
	_ = temp.Chmod(0o644) // FAT has no modes
	upload := Upload{name, temp.Name()}
	_, err = f.machine.Copy(ctx, temp, r, exhibit.MaxFileBytes)
	if err == nil {
		err = files.Cause(temp.Sync())
	}
	if err != nil {
		upload.Discard()
		return Upload{}, err
	}
	return upload, nil
}

// Twin returns the name of a picture that has the same bytes as an upload, or "".
func (f *Folder) Twin(u Upload) string {
	info, err := os.Stat(u.path)
	found := f.Listing().Contents
	for _, name := range found.Pictures {
		if file := found.Files[name]; err == nil && file.Size == info.Size() && files.SameBytes(file.Path, u.path) {
			return name
		}
	}
	return ""
}

// Add puts an upload at the top of the folder, and returns the name that it got.
// It never overwrites. It calls prepare with the file's new ID just before the file appears.
func (f *Folder) Add(u Upload, prepare func(exhibit.FileID)) (string, error) {
	info, err := os.Stat(u.path)
	if err != nil {
		return "", cmp.Or(u.Check(), files.Cause(err))
	}
	l := f.Listing()
	if len(l.Pictures) >= exhibit.MaxPictures {
		return "", ErrTooMany
	}
	isTaken := l.nameTest(f.dir)
	name := Numbered(u.name, func(name string) bool {
		hasSidecar := len(l.Contents.sidecars.Of(name)) > 0 // which is another picture's
		return isTaken(name) || hasSidecar || slices.Contains(l.Catalogue.Logos, name)
	})
	prepare(identify(f.machine.PicturesDir(), name, info))
	return name, f.moveIn(u, name)
}

func (f *Folder) moveIn(u Upload, name string) error {
	if err := files.Move(u.path, filepath.Join(f.dir, name)); err != nil {
		return files.Cause(err)
	}
	f.machine.Reached("file moved")
	return files.SyncDir(f.dir)
}

// uploadName keeps only the last part of a path from any system.
func uploadName(name string) (string, error) {
	name = strings.TrimSpace(name[strings.LastIndexAny(name, `/\`)+1:])
	if name == "" {
		return "", phrase.Errorf("it has no name")
	}
	name = Portable(name)
	switch {
	case slices.Contains([]string{".mov", ".mp4", ".m4v", ".avi", ".mkv", ".webm", ".wmv", ".mpg"}, strings.ToLower(path.Ext(name))):
		return "", phrase.Errorf("it is a video, and the kiosk shows only still pictures")
	case sheet.IsSheet(name):
		return "", phrase.Errorf("it is a spreadsheet; send it under Captions")
	case metadata.IsSidecar(name):
		return "", phrase.Errorf("it holds a picture’s caption; send it in a zip file with that picture")
	case IsClutter(name):
		return "", phrase.Errorf("its name is one that computers keep for their own files; if it is a picture, rename it")
	}
	return name, nil
}
