package files

import (
	"errors"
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
