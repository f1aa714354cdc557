package folder

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
)

// Fingerprint changes when an exhibit does, and stays the same when its folder is renamed. The trash is no part of it.
type Fingerprint string

// Fingerprint returns the exhibit's, as it is now.
func (f *Folder) Fingerprint() Fingerprint { return fingerprint(f.site().dir) }

func fingerprint(dir string) Fingerprint {
	sum := sha256.New()
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case path == dir:
		case entry.IsDir() && isClutter(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && !isClutter(entry.Name()):
			fmt.Fprintf(sum, "%q ", path[len(dir):])
			writeVersion(sum, path)
		}
		return nil
	})
	return Fingerprint(fmt.Sprintf("%x", sum.Sum(nil)))
}

// writeVersion gives the whole of a file that the kiosk rewrites, since two versions of that may share a size and a time.
func writeVersion(w io.Writer, path string) {
	if captions.IsCaptions(path) || filepath.Base(path) == settingsFile {
		if file, _, err := files.OpenRegular(path); err == nil {
			defer file.Close()
			_, _ = io.Copy(w, file) // a part is still another version
		}
	} else if info, err := os.Stat(path); err == nil {
		fmt.Fprintln(w, info.Size(), info.ModTime().UnixNano())
	}
}
