package vips

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"os"

	"puzzlekiosk/internal/picture/vips/libvips"
)

// unpacking is how a file is to be read by a loader that libvips marks as untrusted.
//
// Such a loader is unblocked only to write a TIFF. Its header is read in Go, since libvips does not tell what
// the loader will hold, whether the file is HDR, or whether it is of a kind that the loader crashes on.
type unpacking struct {
	level   []string
	size    image.Point
	signal  signal
	profile []byte // one that the loader would leave out
	memory  int64  // what the loader holds
	bytes   int64  // the size of the TIFF
}

// planner reads a header, for a picture that will be shrunk until its short side is side.
type planner func(data *io.SectionReader, side int) (unpacking, error)

// unpack carries on with a TIFF of the picture.
func (s *source) unpack(plan planner, data *io.SectionReader, side int) error {
	u, err := plan(data, side)
	if err != nil {
		return err
	}
	if err := admit(s.format, u.size, u.memory, s.spare); err != nil {
		return err
	}
	form := toTIFF
	if len(u.profile) > 0 {
		profile, err := scratchOf(bytes.NewReader(u.profile), int64(len(u.profile)))
		if err != nil {
			return err
		}
		defer profile.Close()
		form += "[profile=" + pathOf(profile) + "]"
	}
	s.size = u.size
	s.level = u.level
	s.signal = u.signal
	var file *os.File
	libvips.Unblocked(func() { file, err = s.toScratch(step{operation: "copy"}, form, u.bytes) })
	if err != nil {
		return err
	}
	s.close()
	s.useTIFF(file)
	return s.readHeader()
}

func planBMP(data *io.SectionReader, _ int) (unpacking, error) {
	const infoAt, oldInfoSize = 14, 12
	info := bytesAt(data, infoAt, 12)
	width := int(int32(binary.LittleEndian.Uint32(info[4:])))
	height := int(int32(binary.LittleEndian.Uint32(info[8:]))) // negative if the top row is first
	if info[0] == oldInfoSize {
		width = int(binary.LittleEndian.Uint16(info[4:]))
		height = int(binary.LittleEndian.Uint16(info[6:]))
	}
	size := image.Pt(width, max(height, -height))
	return unpacking{size: size, memory: 8 * area(size), bytes: 4 * area(size)}, nil
}
