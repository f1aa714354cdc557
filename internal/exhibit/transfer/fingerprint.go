package transfer

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// Version changes when an exhibit does, and stays the same when its folder is renamed. The trash is no part of it.
type Version struct {
	files   string
	changes int
}

// Version returns the exhibit's, as it is now.
func (x Exhibit) Version() Version {
	return Version{fingerprint(x.area().dir), x.folder.Listing().Catalogue.Clock}
}

// fingerprint covers the files that a curator sees, and so not the catalogue.
func fingerprint(dir string) string {
	sum := sha256.New()
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case path == dir:
		case entry.IsDir() && folder.IsClutter(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && !folder.IsClutter(entry.Name()):
			fmt.Fprintf(sum, "%q ", path[len(dir):])
			writeVersion(sum, path)
		}
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// writeVersion gives the whole of a sheet or of the settings, since two versions of that may share a size and a time.
func writeVersion(w io.Writer, path string) {
	if sheet.IsCaptions(path) || filepath.Base(path) == settings.ExhibitFile {
		if file, _, err := files.OpenRegular(path); err == nil {
			defer file.Close()
			_, _ = io.Copy(w, file) // a part is still another version
		}
	} else if info, err := os.Stat(path); err == nil {
		fmt.Fprintln(w, info.Size(), info.ModTime().UnixNano())
	}
}
