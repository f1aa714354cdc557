package transfer

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// progressCounter reports the progress of a copy: at the start, for each megabyte, and at the end.
type progressCounter struct {
	report            exhibit.Progress
	done, told, total int64
}

func newProgressCounter(total int64, report exhibit.Progress) *progressCounter {
	if report == nil {
		report = func(int64, int64) {}
	}
	report(0, total)
	return &progressCounter{report: report, total: total}
}

// Write counts bytes that have been copied.
func (c *progressCounter) Write(p []byte) (int, error) {
	c.add(int64(len(p)))
	return len(p), nil
}

func (c *progressCounter) add(n int64) {
	c.done += n
	if c.done-c.told >= 1e6 || c.done == c.total {
		c.told = c.done
		c.report(min(c.done, c.total), c.total)
	}
}

// copyAndClose copies to a new file, and closes it once that is on the disk.
func copyAndClose(to *os.File, from io.Reader) (size int64, err error) {
	size, err = io.Copy(to, from)
	if err == nil {
		err = to.Sync()
	}
	return size, errors.Join(err, to.Close())
}

// syncFolders makes the names in and below a folder last.
func syncFolders(root *os.Root, top string) error {
	return fs.WalkDir(root.FS(), top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return syncFolder(root, name)
	})
}

func syncFolder(root *os.Root, name string) error {
	folder, err := root.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// keep links the files at and below the name top from one exhibit into another, unless that has its own. One name may be excepted.
func keep(present, next, top, except string) error {
	return filepath.WalkDir(filepath.Join(present, top), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return phrase.Errorf("the present exhibit cannot be read: %w", err)
		}
		name, _ := filepath.Rel(present, path)
		to := filepath.Join(next, name)
		unwanted := name == except || slices.Contains(placeFiles, name) || folder.IsUpload(entry.Name())
		if entry.Type()&^fs.ModeSymlink != 0 || unwanted || files.Exists(to) {
			return nil
		}
		if err := files.Link(path, to); err != nil {
			return phrase.Errorf("%s cannot be kept: %w", name, files.Cause(err))
		}
		return nil
	})
}
