package folder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"

	"golang.org/x/sys/unix"
)

// reserve is left free for the cache, the statistics and the system.
const reserve = 64e6

// ErrFull is wrapped by the error for pictures that there is no room for.
var ErrFull = phrase.Errorf("there is not enough free space")

func (f *Folder) needRoom(dir string, size int64) error {
	// If the file system will not say, a write will.
	if free, err := f.free(dir); err == nil && free < size+reserve {
		return phrase.Errorf("%w on the kiosk: %s is needed and %s is free", ErrFull, megabytes(size+reserve), megabytes(free))
	}
	return nil
}

func megabytes(size int64) string { return fmt.Sprintf("%d MB", (size+1e6-1)/1e6) }

// receive copies a stream of unknown length to a file, and stops short of filling the card.
func (f *Folder) receive(ctx context.Context, to *os.File, from io.Reader, limit int64) (size int64, err error) {
	const step = 8 << 20
	for from = io.LimitReader(&contextReader{ctx: ctx, from: from}, limit+1); err == nil; {
		if err := f.needRoom(filepath.Dir(to.Name()), step); err != nil {
			return 0, err
		}
		var n int64
		n, err = io.CopyN(to, from, step)
		size += n
	}
	switch {
	case size > limit:
		return 0, phrase.Errorf("it is larger than the limit of %v", megabytes(limit))
	case !errors.Is(err, io.EOF):
		return 0, phrase.Errorf("it did not arrive whole: %w", files.WithoutTempName(err))
	}
	return size, nil
}

// contextReader is a reader that stops when its context does, and counts what passes.
type contextReader struct {
	ctx   context.Context
	from  io.Reader
	count func(n int64) // or nil
}

func (r *contextReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.from.Read(p)
	if r.count != nil && n > 0 {
		r.count(int64(n))
	}
	return n, err
}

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

// create never opens a file that exists, which may be a hard link into the exhibit on show.
func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
}

// move renames a file to a name that is vacant, in a folder that need not exist.
func move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	err := unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_NOREPLACE)
	if errors.Is(err, unix.EINVAL) { // the file system has no such flag
		return os.Rename(from, to)
	}
	return err
}

// link gives a file a second name, with the same size and time and so the same place in the cache.
func link(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if os.Link(from, to) == nil {
		return nil
	}
	return duplicate(from, to) // Linux refuses to link a file that is root's, as after "sudo cp"
}

func duplicate(from, to string) error {
	if target, err := os.Readlink(from); err == nil {
		return os.Symlink(target, to)
	}
	original, info, err := files.OpenRegular(from)
	if err != nil {
		return err
	}
	defer original.Close()
	twin, err := create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(twin, original)
	if err == nil {
		err = errors.Join(os.Chtimes(to, time.Time{}, info.ModTime()), twin.Sync())
	}
	return errors.Join(err, twin.Close())
}

// hasContent reports whether the file at path has just the bytes of a stream.
func hasContent(path string, stream io.Reader) bool {
	file, _, err := files.OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	ours, theirs := make([]byte, 64<<10), make([]byte, 64<<10)
	for {
		n, err := stream.Read(theirs)
		if _, short := io.ReadFull(file, ours[:n]); short != nil || !bytes.Equal(ours[:n], theirs[:n]) {
			return false
		}
		if err != nil {
			more, _ := file.Read(ours)
			return errors.Is(err, io.EOF) && more == 0
		}
	}
}

func sameBytes(a, b string) bool {
	file, info, err := files.OpenRegular(a)
	if err != nil {
		return false
	}
	defer file.Close()
	other, err := os.Stat(b)
	return err == nil && other.Size() == info.Size() && (os.SameFile(info, other) || hasContent(b, file))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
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
