// Package child runs the programs that do the kiosk's heavy jobs, and keeps them from harming the game.
// Each limit is a precaution, and may fail.
package child

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/files"
)

// Find returns one of the kiosk's own programs: where a build or the package puts it, or else on the PATH. It is "" if there is none.
func Find(name string) string {
	self, _ := os.Executable()
	beside := filepath.Dir(self)
	for _, dir := range append([]string{beside, filepath.Join(beside, "../libexec/puzzle-kiosk")}, filepath.SplitList(os.Getenv("PATH"))...) {
		if path := filepath.Join(dir, name); filepath.IsAbs(path) && files.Exists(path) {
			return path
		}
	}
	return ""
}

// Program is Find for one that is to be run, so that the error names any that is missing.
func Program(name string) string { return cmp.Or(Find(name), name) }

// Demote lowers a child's priority, and makes it the first to be killed for memory. It has started, but is still loading its libraries.
func Demote(pid int) {
	const (
		ioprioWhoProcess = 1
		ioprioLow        = 2<<13 | 7 // the best-effort class, at its lowest level
	)
	_ = unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	_ = unix.Setpriority(unix.PRIO_PROCESS, pid, 10) // low, but not so low that it starves
	_, _, _ = unix.Syscall(unix.SYS_IOPRIO_SET, ioprioWhoProcess, uintptr(pid), ioprioLow)
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", pid), []byte("1000"), 0)
}

// Limit caps a child's memory and processor time.
func Limit(pid int, memory int64, limit time.Duration) {
	_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: uint64(memory), Max: uint64(memory)}, nil)
	_ = unix.Prlimit(pid, unix.RLIMIT_CPU, &unix.Rlimit{Cur: uint64(limit.Seconds()), Max: uint64(2 * limit.Seconds())}, nil)
}

// LimitSelf is Limit for the next of a child's many jobs. When the time has passed, it gets SIGXCPU.
func LimitSelf(memory int64, limit time.Duration) {
	var used unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &used)
	limit += time.Duration(used.Utime.Nano() + used.Stime.Nano())
	for resource, most := range map[int]uint64{unix.RLIMIT_DATA: uint64(memory), unix.RLIMIT_CPU: uint64(limit.Seconds())} {
		var now unix.Rlimit
		_ = unix.Getrlimit(resource, &now)
		_ = unix.Setrlimit(resource, &unix.Rlimit{Cur: min(most, now.Max), Max: now.Max})
	}
}
