package vips

import (
	"image"
	"runtime"
	"time"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/words/phrase"

	"github.com/prometheus/procfs"
)

// MaxPixels is the most that a picture may have.
const MaxPixels = 300e6

const (
	mib = 1 << 20

	// The child's data segment is capped between these. It counts memory that is
	// never touched, so a smaller cap would stop pictures that fit.
	minMemoryCap int64 = 320 * mib
	maxMemoryCap int64 = 2000 * mib

	// sharedMemory is what a loader may hold while others run. It is enough for a 24-megapixel HEIC.
	sharedMemory int64 = 160 * mib

	// These are CPU time, so that a file is not refused because the machine is busy.
	headerTime = time.Minute
	decodeTime = 5 * time.Minute
	// A child that hangs, or is starved, is killed after so many times as long by the clock.
	wallTimeFactor = 3
)

// Decoders returns how many pictures this machine has the cores and the memory to decode at once.
func Decoders() int {
	const most = 4
	return max(1, min(most, runtime.NumCPU(), int(availableMemory()/minMemoryCap)))
}

// admit refuses, before any decoding, a picture that is too large or would not fit in memory.
func admit(f filetype.Type, size image.Point, need, available int64) error {
	pixels := float64(size.X) * float64(size.Y)
	switch {
	case size.X < 1 || size.Y < 1:
		return damaged(f, phrase.New("it has no size"))
	case pixels > MaxPixels:
		return &Refusal{
			Reason: phrase.New("it has %d × %d pixels, and the limit is %d megapixels", size.X, size.Y, int(MaxPixels/1e6)),
			Remedy: saveSmaller,
		}
	case need > available:
		return &Refusal{
			Reason: phrase.New("this %.0f-megapixel %s needs about %d MB of memory, and %d MB can be spared",
				pixels/1e6, f, need/mib, available/mib),
			Remedy: saveSmaller, Temporary: true,
		}
	}
	return nil
}

// memoryFor is what a trusted loader holds for the whole picture. It is 0 for those that work a strip at a time.
func (h header) memoryFor(f filetype.Type) int64 {
	pixels := area(h.size)
	switch {
	case f == filetype.HEIC || f == filetype.AVIF:
		return pixels * h.sampleBytes * 58 / 10
	case f == filetype.GIF:
		return pixels * 8
	case f == filetype.JPEG && h.interlaced && h.halfChroma:
		return pixels * 3
	case f == filetype.JPEG && h.interlaced:
		return pixels * 2 * h.bands
	case f == filetype.PNG && h.interlaced:
		return pixels * h.sampleBytes * h.bands
	}
	return 0
}

// availableMemory leaves something for the decoder itself and for the game to grow.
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
