package files

import (
	"errors"
	"os"
	"syscall"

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
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		_ = folder.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, ErrLocked
		}
		return nil, phrase.Errorf("locking %s: %w", dir, err)
	}
	return func() { _ = folder.Close() }, nil
}
