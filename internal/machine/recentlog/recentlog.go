// Package recentlog keeps the end of the kiosk's log where the kiosk can read it, which it cannot the journal.
// Its folder is in memory and outlasts a restart, so the log also has what led to a crash.
package recentlog

import (
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
)

// When the newer of two files passes maxBytes it becomes the older.
const (
	newerName, olderName = "log", "log.1"
	maxBytes             = 128 << 10
)

// Log is safe for concurrent use.
type Log struct {
	dir string

	mu   sync.Mutex
	file *os.File
}

// Open carries on from what an earlier run left in a folder. Go's report of a crash is added too.
func Open(dir string) (*Log, error) {
	l := &Log{dir: dir}
	return l, l.open()
}

func (l *Log) open() (err error) {
	l.file, err = os.OpenFile(filepath.Join(l.dir, newerName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	return debug.SetCrashOutput(l.file, debug.CrashOptions{})
}

// Write adds a line.
func (l *Log) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if info, err := l.file.Stat(); err == nil && info.Size() > maxBytes {
		err := errors.Join(l.file.Close(), os.Rename(filepath.Join(l.dir, newerName), filepath.Join(l.dir, olderName)), l.open())
		if err != nil {
			return 0, err
		}
	}
	return l.file.Write(line)
}

// Text returns all that is kept, oldest first.
func (l *Log) Text() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	older, _ := os.ReadFile(filepath.Join(l.dir, olderName)) // there may be none yet
	newer, _ := os.ReadFile(filepath.Join(l.dir, newerName))
	return string(older) + string(newer)
}
