package transfer

import (
	"errors"
	"io"
	"os"

	"puzzlekiosk/internal/exhibit"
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
