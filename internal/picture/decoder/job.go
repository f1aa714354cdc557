// Package decoder has a curator's pictures decoded by the program decoderd. Go cannot recover
// from running out of memory, or from a crash in libvips, but it can outlive a child.
package decoder

import (
	"image"
	"time"
)

// Job is what decoderd is asked.
type Job struct {
	Kind Kind
	// Path is bytes, since JSON would alter a name that is not UTF-8.
	Path []byte
	// Side is the most pixels on the result's short side. Nothing is enlarged.
	Side int
	// Part is for KindPart, and Output is the file that KindTiles writes.
	Part   Part
	Output []byte
	// Spare is the most memory that a loader may need for the picture, and MemoryCap the most that decoderd may take.
	Spare, MemoryCap int64
}

// Kind is what a Job makes.
type Kind string

// The kinds.
const (
	KindPicture Kind = "picture"
	KindLogo    Kind = "logo"
	KindPart    Kind = "part"
	KindTiles   Kind = "tiles"
)

// Part is a rectangle of an upright picture, in the pixels of a copy of any size.
type Part struct {
	Rect image.Rectangle
	// Of is the size of that copy.
	Of image.Point
}

// Result is decoderd's answer.
type Result struct {
	Picture
	Refusal *Refusal `json:",omitempty"`
	// IsHDR is set if no tiles were made, as libvips cannot tone-map them.
	IsHDR bool
}

// Picture is upright and in sRGB. Its copies are opaque JPEGs, but for a logo, which is a PNG.
type Picture struct {
	Whole Copy
	// Small is for galleries.
	Small Copy
	// Squares are the start, the centre and the end of a long picture, in more detail than Whole. Other pictures have none.
	Squares []Copy
}

// Copy is a picture's file.
type Copy struct {
	Data []byte
	Size image.Point
}

// Sharpest returns the one that has the centre square in the most detail.
func (p Picture) Sharpest() Copy {
	if len(p.Squares) > 0 {
		return p.Squares[1]
	}
	return p.Whole
}

const (
	// SmallSide is the short side of Picture.Small.
	SmallSide = 320
	// TileSide is that of the tiles for zooming in.
	TileSide = 256

	// ScratchDir is for large temporary files. /tmp may be memory.
	ScratchDir = "/var/tmp"

	// MostTime is the processor's for one Job, so that a file is not refused because the machine is busy.
	MostTime = 10 * time.Minute
	// ExitTooSlow is decoderd's status once that has passed.
	ExitTooSlow = 3
)
