package files

import (
	"os"

	"github.com/gofrs/flock"

	"puzzlekiosk/internal/words/phrase"
)

// ErrLocked is the error for a folder that another process has locked.
var ErrLocked = phrase.Errorf("the folder is locked")

// LockFolder makes a folder if need be, and holds it against other callers until
// unlock is called or the process ends. It writes no file, so a crash leaves nothing behind.
func LockFolder(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	locked, err := lock.TryLock()
	switch {
	case err != nil:
		return nil, phrase.Errorf("locking %s: %w", dir, err)
	case !locked:
		return nil, ErrLocked
	}
	return func() { _ = lock.Unlock() }, nil
}
