// Package files reads text files as people save them, writes files so that a
// power cut cannot damage them, and keeps copies of those about to be replaced.
package files

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of a file that is still being written, or was when the power went.
const TempPrefix = ".writing-"

// Write replaces the file at path with what fill writes, and returns once that is on the disk.
func Write(path string, mode os.FileMode, fill func(io.Writer) error) error {
	draft, err := NewDraft(path, mode, fill)
	if err != nil {
		return err
	}
	defer draft.Discard()
	return draft.Commit()
}

// Draft is a file's next content, which is on the disk under a temporary name. No error has that name.
type Draft struct{ path, temp string }

// NewDraft does all of a Write that takes time or space.
func NewDraft(path string, mode os.FileMode, fill func(io.Writer) error) (Draft, error) {
	temp, err := os.CreateTemp(filepath.Dir(path), TempPrefix)
	if err != nil {
		return Draft{}, writeError(path, err)
	}
	draft := Draft{path, temp.Name()}
	buffered := bufio.NewWriter(temp)
	err = fill(buffered)
	if err == nil {
		err = cmp.Or(buffered.Flush(), temp.Sync())
	}
	_ = temp.Chmod(mode) // FAT has no modes
	if err := cmp.Or(err, temp.Close()); err != nil {
		draft.Discard()
		return Draft{}, writeError(path, err)
	}
	return draft, nil
}

// Commit replaces the file.
func (d Draft) Commit() error {
	if err := os.Rename(d.temp, d.path); err != nil {
		return writeError(d.path, err)
	}
	return SyncDir(filepath.Dir(d.path))
}

// Discard removes it, unless it has been committed.
func (d Draft) Discard() { _ = os.Remove(d.temp) }

// WriteBytes is Write for data that is already in memory.
func WriteBytes(path string, mode os.FileMode, data []byte) error {
	return Write(path, mode, Bytes(data))
}

// Bytes returns the function that fills a file with data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// SyncDir writes a folder's list of names to the disk.
func SyncDir(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
