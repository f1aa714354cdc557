package decoder

import (
	"regexp"
	"runtime"

	"github.com/prometheus/procfs"
)

const (
	mib = 1 << 20

	// decoderd's data segment is capped between these. It counts memory that is
	// never touched, so a smaller cap would stop pictures that fit.
	minMemoryCap int64 = 320 * mib
	maxMemoryCap int64 = 2000 * mib

	// sharedMemory is what a loader may hold while others run. It is enough for a 24-megapixel HEIC.
	sharedMemory int64 = 160 * mib
)

// OutOfMemory matches what Go and the libraries say of that.
var OutOfMemory = regexp.MustCompile(`(?i)out of memory|insufficient memory|failed to allocate|cannot allocate|bad_alloc|memory ?allocation|resources exhausted|creat\w* (failed|thread)`)

// MachineSize returns the size of Pool that this machine has the cores and the memory for.
func MachineSize() int {
	const most = 4
	return max(1, min(most, runtime.NumCPU(), int(availableMemory()/minMemoryCap)))
}

// availableMemory leaves something for decoderd itself and for the game to grow.
func availableMemory() int64 {
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return minMemoryCap
	}
	info, err := proc.Meminfo()
	if err != nil || info.MemAvailableBytes == nil {
		return minMemoryCap
	}
	return max(0, min(int64(*info.MemAvailableBytes)-32*mib, maxMemoryCap))
}
