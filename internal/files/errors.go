package files

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"puzzlekiosk/internal/words/phrase"
)

// IsFull reports whether a write failed for want of space.
func IsFull(err error) bool { return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) }

// fullError is the system's error for a full disk, in words that can be translated.
type fullError struct{ errno syscall.Errno }

func (e fullError) Error() string       { return e.Phrase().String() }
func (fullError) Phrase() phrase.Phrase { return phrase.New("there is no space left") }
func (e fullError) Unwrap() error       { return e.errno }

// Cause returns the system's reason for an error, without the paths. It returns any other error as it is.
func Cause(err error) error {
	errno, ok := errors.AsType[syscall.Errno](err)
	switch {
	case !ok:
		return err
	case IsFull(errno):
		return fullError{errno}
	}
	return errno
}

// WithoutTempName is Cause for an error that names a temporary file, which means nothing to staff.
func WithoutTempName(err error) error {
	if namesTemp(err) {
		return Cause(err)
	}
	return err
}

func namesTemp(err error) bool {
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return strings.Contains(failed.Old, TempPrefix)
	}
	failed, ok := errors.AsType[*fs.PathError](err)
	return ok && strings.Contains(failed.Path, TempPrefix)
}

// writeError names the file that was to be written in place of its draft, unless the disk is to blame.
func writeError(path string, err error) error {
	if IsFull(err) {
		return Cause(err)
	}
	if namesTemp(err) {
		return &fs.PathError{Op: "write", Path: path, Err: Cause(err)}
	}
	return err
}
