package vips

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/procfs"
)

// The largest file and picture that are accepted.
const (
	MaxBytes  = 2e9
	MaxPixels = 300e6
)

const (
	mib = 1 << 20

	// The child's data segment is capped between these. It counts memory that is
	// never touched, so a smaller cap would stop pictures that fit.
	minMemoryCap int64 = 320 * mib
	maxMemoryCap int64 = 2000 * mib

	// These are CPU time, so that a file is not refused because the machine is busy.
	headerTime = time.Minute
	decodeTime = 5 * time.Minute
	// A child that hangs, or is starved, is killed after so many times as long by the clock.
	wallTimeFactor = 3
)

// header is what a file says about itself.
type header struct {
	width, height, bands int
	deep                 bool // more than a byte to a sample
	interlaced           bool // or progressive
	profiled             bool
	halfChroma           bool
	interpretation       string
}

func (c child) header(ctx context.Context) (header, error) {
	out, err := c.run(ctx, headerTime, "vipsheader", "-a", inputPath)
	if err != nil {
		return header{}, err
	}
	fields := map[string]string{}
	for line := range strings.Lines(string(out)) {
		// The first of a name wins, as a picture's own comments come later.
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if fields[name] == "" {
			fields[name] = value
		}
	}
	h := header{
		deep:           fields["format"] != "uchar",
		interlaced:     fields["interlaced"] == "1",
		halfChroma:     fields["jpeg-chroma-subsample"] == "4:2:0",
		interpretation: fields["interpretation"],
		profiled:       fields["icc-profile-data"] != "",
	}
	h.width, _ = strconv.Atoi(fields["width"])
	h.height, _ = strconv.Atoi(fields["height"])
	h.bands, _ = strconv.Atoi(fields["bands"])
	if h.width < 1 || h.height < 1 {
		return h, damaged(c.format, "it has no size")
	}
	return h, nil
}

// admit refuses, before any decoding, a picture that is too large or would not fit in memory.
func (h header) admit(f format, available int64) error {
	pixels := float64(h.width) * float64(h.height)
	if pixels > MaxPixels {
		return &Refusal{
			Reason: fmt.Sprintf("it has %d × %d pixels, and the limit is %d megapixels", h.width, h.height, int(MaxPixels/1e6)),
			Remedy: saveSmaller,
		}
	}
	if need := int64(pixels * h.bytesPerPixel(f)); need > available {
		return &Refusal{
			Reason: fmt.Sprintf("this %.0f-megapixel %s needs about %d MB of memory, and %d MB can be spared",
				pixels/1e6, f, need/mib, available/mib),
			Remedy: saveSmaller, Temporary: true,
		}
	}
	return nil
}

// bytesPerPixel is what a decoder holds for the whole picture. It is 0 for those that work a strip at a time.
func (h header) bytesPerPixel(f format) float64 {
	depth := 1.0
	if h.deep {
		depth = 2
	}
	switch {
	case f == formatHEIC || f == formatAVIF:
		return 5.8 * depth
	case f == formatGIF || f == formatBMP:
		return 8
	case f == formatJPEG && h.interlaced && h.halfChroma:
		return 3
	case f == formatJPEG && h.interlaced:
		return 2 * float64(h.bands)
	case f == formatPNG && h.interlaced:
		return depth * float64(h.bands)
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
	return max(0, int64(*info.MemAvailableBytes)-32*mib)
}
