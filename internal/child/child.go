// Package child keeps a child process that does a heavy job from harming the game.
package child

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// Limit caps a child's memory and processor time, lowers its priority and makes it the first to be killed for memory.
// The child has started, but is still loading its libraries. Each step is a precaution, and may fail.
func Limit(pid int, memory int64, limit time.Duration) {
	const (
		ioprioWhoProcess = 1
		ioprioLow        = 2<<13 | 7 // the best-effort class, at its lowest level
	)
	_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: uint64(memory), Max: uint64(memory)}, nil)
	_ = unix.Prlimit(pid, unix.RLIMIT_CPU, &unix.Rlimit{Cur: uint64(limit.Seconds()), Max: uint64(2 * limit.Seconds())}, nil)
	_ = unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	_ = unix.Setpriority(unix.PRIO_PROCESS, pid, 10) // low, but not so low that it starves
	_, _, _ = unix.Syscall(unix.SYS_IOPRIO_SET, ioprioWhoProcess, uintptr(pid), ioprioLow)
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", pid), []byte("1000"), 0)
}
