// Package files reads text files as people save them, writes files so that a
// power cut cannot damage them, and keeps copies of those about to be replaced.
package files

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of a file that is still being written, or was when the power went.
const TempPrefix = ".writing-"

// Write replaces the file at path with what fill writes, and returns once that is on the disk.
func Write(path string, mode os.FileMode, fill func(io.Writer) error) error {
	dir := filepath.Dir(path)
	temp, err := os.CreateTemp(dir, TempPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	buffered := bufio.NewWriter(temp)
	err = fill(buffered)
	if err == nil {
		err = errors.Join(buffered.Flush(), temp.Sync())
	}
	_ = temp.Chmod(mode) // FAT has no modes
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	if err := os.Rename(temp.Name(), path); err != nil {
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

// SyncDir writes a folder's list of names to the disk.
func SyncDir(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
