package kiosk

import (
	"os"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"
)

// putFramesFirst trades a little throughput for frames on time. The calling goroutine
// must be the frame loop's, locked to its thread.
func putFramesFirst() {
	// Go's scheduler would keep the loop waiting behind slow work for 10 ms at a time. With
	// more threads than cores the kernel schedules instead, and it has priorities.
	const threads, background = 8, 5
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), threads))
	others, _ := os.ReadDir("/proc/self/task")
	for _, thread := range others {
		// Go starts no thread from a locked one, so later threads inherit this.
		if id, _ := strconv.Atoi(thread.Name()); id != unix.Gettid() {
			_ = unix.Setpriority(unix.PRIO_PROCESS, id, background)
		}
	}
}
