package vips

import (
	"fmt"
	"image"
	"io"

	"puzzlekiosk/internal/exhibit/filetype"
)

// planJPEG2000 picks the smallest of the file's resolutions that has enough pixels.
func planJPEG2000(data *io.SectionReader, side int) (unpacking, error) {
	stream := data
	var profile []byte
	if string(bytesAt(data, 0, len(filetype.JPEG2000Boxed))) == filetype.JPEG2000Boxed {
		top := boxes(data, 0)
		b := findBox(top, "jp2c")
		if b.cut {
			return unpacking{}, incomplete(filetype.JPEG2000)
		}
		stream = b.body
		profile = jpeg2000Profile(top)
	}
	if stream.Size() == 0 || endsInZeros(stream) {
		return unpacking{}, incomplete(filetype.JPEG2000)
	}
	h := readJPEG2000Header(stream)
	if h.offset { // libvips crashes on these, or shifts them
		return unpacking{}, unsupported(filetype.JPEG2000)
	}
	level := 0
	for level < h.halvings && min(h.size.X, h.size.Y)>>(level+1) >= side {
		level++
	}
	u := unpacking{
		level: []string{fmt.Sprint("page=", level)}, profile: profile, size: h.size, bytes: area(h.size) >> (2 * level) * h.pixelBytes,
	}
	const heldRows = 3 * 512 // three rows of tiles of the usual size
	u.memory = min(u.bytes, int64(h.size.X>>level)*heldRows*h.pixelBytes)
	if !h.tiled {
		u.memory += stream.Size()
	}
	return u, nil
}

// jpeg2000Profile returns the colour profile, if any. OpenJPEG 2.5.0 does not pass it on to libvips.
func jpeg2000Profile(top []box) []byte {
	const namedSpace, profileAt, maxProfile = 1, 3, 8 * mib
	colour := findBox(boxes(findBox(top, "jp2h").body, 0), "colr").body
	profile := from(colour, profileAt)
	if numberAt(colour, 0, 1) == namedSpace || profile.Size() > maxProfile {
		return nil
	}
	return bytesAt(profile, 0, int(profile.Size()))
}

type jpeg2000Header struct {
	size       image.Point
	pixelBytes int64
	tiled      bool
	offset     bool
	// halvings is how many smaller resolutions libvips can read.
	halvings int
}

func readJPEG2000Header(stream *io.SectionReader) jpeg2000Header {
	// These are offsets in the segment of sizes, which always comes first.
	const endAt, originAt, tileAt, countAt, componentsAt, maxComponents = 8, 16, 24, 40, 42, 16
	point := func(at int64) image.Point {
		return image.Pt(int(numberAt(stream, at, 4)), int(numberAt(stream, at+4, 4)))
	}
	origin, tile := point(originAt), point(tileAt)
	h := jpeg2000Header{size: point(endAt).Sub(origin)}
	h.tiled = tile.X < h.size.X || tile.Y < h.size.Y
	h.offset = origin != image.Point{}
	subsampled := false
	for i := range min(numberAt(stream, countAt, 2), maxComponents) {
		component := bytesAt(stream, componentsAt+3*i, 3) // its bits less one, and its steps across and down
		h.pixelBytes += int64(component[0]&0x7f)/8 + 1
		subsampled = subsampled || component[1] > 1 || component[2] > 1
	}
	if !subsampled { // libvips fails on the smaller resolutions of those
		h.halvings = jpeg2000Halvings(stream)
	}
	return h
}

// jpeg2000Halvings finds the number of wavelet levels in the main header.
func jpeg2000Halvings(stream *io.SectionReader) int {
	const codingStyle, firstTile, levelsAt, maxSegments = 0xff52, 0xff90, 9, 1000
	at := int64(2)
	for range maxSegments {
		switch numberAt(stream, at, 2) {
		case codingStyle:
			return int(numberAt(stream, at+levelsAt, 1))
		case firstTile:
			return 0
		}
		at += 2 + numberAt(stream, at+2, 2)
	}
	return 0
}
