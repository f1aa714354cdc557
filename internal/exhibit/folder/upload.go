package folder

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture/vips"
	"puzzlekiosk/internal/words/phrase"
)

var errTooMany = phrase.Errorf("an exhibit may have at most %d pictures", MaxFiles)

// Upload is a file that has arrived, and is not yet part of the exhibit.
type Upload struct{ name, path string }

// Path returns where it can be read.
func (u Upload) Path() string { return u.path }

// Check fails if it is no longer there.
func (u Upload) Check() error {
	if !exists(u.path) {
		return phrase.Errorf("the pictures folder was replaced while it arrived; send it again")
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
	if err := f.create(); err != nil {
		return Upload{}, err
	}
	_, ext := splitExt(name) // which is how a camera's raw file is known
	f.mu.RLock()             // not in the middle of an exchange
	temp, err := os.CreateTemp(f.dir, f.uploadPrefix+"*"+ext)
	f.mu.RUnlock()
	if err != nil {
		return Upload{}, phrase.Errorf("the pictures folder cannot be written: %w", files.Cause(err))
	}
	defer temp.Close()
	_ = temp.Chmod(0o644) // FAT has no modes
	upload := Upload{name, temp.Name()}
	_, err = f.receive(ctx, temp, r, vips.MaxBytes)
	if err == nil {
		err = temp.Sync()
	}
	if err != nil {
		upload.Discard()
		return Upload{}, files.WithoutTempName(err)
	}
	return upload, nil
}

// Twin returns the name of a picture that has the same bytes as an upload, or "".
func (f *Folder) Twin(u Upload) string {
	f.mu.RLock()
	defer f.mu.RUnlock()
	found := f.walk()
	for _, name := range found.names {
		if sameBytes(found.byName[name].Path, u.path) {
			return name
		}
	}
	return ""
}

// Add puts an upload at the top of the folder, and returns the name that it got.
// It never overwrites. It calls prepare with the file's new ID just before the file appears.
func (f *Folder) Add(u Upload, prepare func(FileID)) (string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	info, err := os.Stat(u.path)
	if err != nil {
		return "", cmp.Or(u.Check(), files.Cause(err))
	}
	found := f.walk()
	if len(found.names) >= MaxFiles {
		return "", errTooMany
	}
	taken := map[string]bool{settingsFile: true, languagesFolder: true}
	for _, name := range found.names {
		taken[fold(name)] = true
	}
	isNamesake := namesakeTest(found.names, found.recordings)
	name := numbered(u.name, func(name string) bool {
		hasSidecar := len(found.sidecars.Of(name)) > 0 // which is another picture's
		return taken[fold(name)] || hasSidecar || isNamesake(name) || exists(filepath.Join(f.dir, name))
	})
	if err := f.retry(func(t tree) error { return t.disambiguate(name) }); err != nil {
		return "", err
	}
	path := filepath.Join(files.Resolve(f.dir), name)
	prepare(Identify(path, info))
	if err := move(u.path, path); err != nil {
		return "", err
	}
	return name, files.SyncDir(f.dir)
}

// uploadName keeps only the last part of a path from any system.
func uploadName(name string) (string, error) {
	name = strings.TrimSpace(name[strings.LastIndexAny(name, `/\`)+1:])
	if name == "" {
		return "", phrase.Errorf("it has no name")
	}
	name = portable(name)
	if isClutter(name) || captions.IsSheet(name) || metadata.IsSidecar(name) {
		return "", phrase.Errorf("its name is that of a hidden file, a sheet or a photo's companion, not a picture's")
	}
	return name, nil
}
