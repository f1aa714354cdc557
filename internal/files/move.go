package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// Create never opens a file that exists, which may be a hard link into the exhibit on show.
func Create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
}

// Move renames a file to a name that is vacant, in a folder that need not exist.
func Move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	err := unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_NOREPLACE)
	if errors.Is(err, unix.EINVAL) { // the file system has no such flag
		return os.Rename(from, to)
	}
	return err
}

// Link gives a file a second name, with the same size and time and so the same place in the cache.
func Link(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if os.Link(from, to) == nil {
		return nil
	}
	return Copy(from, to) // Linux refuses to link a file that is root's, as after "sudo cp"
}

// Copy makes a new file with the same bytes and time, and returns once that is on the disk. A link is copied as a link.
func Copy(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if target, err := os.Readlink(from); err == nil {
		return os.Symlink(target, to)
	}
	original, info, err := OpenRegular(from)
	if err != nil {
		return err
	}
	defer original.Close()
	twin, err := Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(twin, original)
	if err == nil {
		err = errors.Join(os.Chtimes(to, time.Time{}, info.ModTime()), twin.Sync())
	}
	return errors.Join(err, twin.Close())
}

// Exists is true of a link to nothing too.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
