// Package files reads text files as people save them, writes files so that a
// power cut cannot damage them, and keeps copies of those about to be replaced.
package files

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/google/renameio/v2"
)

// Write replaces the file at path with what fill writes, and returns once that is on the disk.
func Write(path string, mode os.FileMode, fill func(io.Writer) error) error {
	err := replace(path, mode, fill)
	switch {
	case err == nil:
		return nil
	case IsFull(err):
		return Cause(err)
	}
	return &fs.PathError{Op: "write", Path: path, Err: Cause(err)} // without the temporary file's name
}

func replace(path string, mode os.FileMode, fill func(io.Writer) error) error {
	dir := filepath.Dir(path)
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(dir), renameio.WithPermissions(mode))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // a leftover does no harm
	buffered := bufio.NewWriter(file)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := file.CloseAtomicallyReplace(); err != nil {
		return err
	}
	return SyncDir(dir)
}

// WriteBytes is Write for data that is already in memory.
func WriteBytes(path string, mode os.FileMode, data []byte) error {
	return Write(path, mode, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

var unfinishedPattern = regexp.MustCompile(`^\..*\.(?:json|toml)\d+$`)

// IsUnfinished reports whether a name is that of a JSON or TOML file that Write has not finished.
func IsUnfinished(name string) bool { return unfinishedPattern.MatchString(name) }

// SyncDir writes a folder's list of names to the disk.
func SyncDir(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// SyncTree makes the names in and below a folder last.
func SyncTree(root *os.Root, top string) error {
	return fs.WalkDir(root.FS(), top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return SyncIn(root, name)
	})
}

// SyncIn is SyncDir for a folder below a root.
func SyncIn(root *os.Root, name string) error {
	folder, err := root.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
