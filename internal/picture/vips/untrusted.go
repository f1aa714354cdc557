package vips

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"io"
	"slices"
)

// unpacking is how a file is to be read by a loader that libvips marks as untrusted.
//
// libvips's programs block all such loaders or none. So the one child that may use them is told which
// loader to run, and only writes a TIFF. vipsheader cannot be told that, so these headers are read in Go.
type unpacking struct {
	loader  loader
	options []string
	size    image.Point
	signal  signal
	profile []byte // one that the loader would leave out
	memory  int64  // what the loader holds
	bytes   int64  // the size of the TIFF
}

// planner reads a header, for a picture that will be shrunk until its short side is side.
type planner func(data *io.SectionReader, side int) (unpacking, error)

// unpack carries on with a TIFF of the picture.
func (s *source) unpack(ctx context.Context, plan planner, data *io.SectionReader, side int) error {
	u, err := plan(data, side)
	if err != nil {
		return err
	}
	if err := admit(s.format, u.size, u.memory, s.spare); err != nil {
		return err
	}
	c := command{program: "vips", untrusted: true}
	output := toTIFF
	if len(u.profile) > 0 {
		c.profile, err = scratchOf(bytes.NewReader(u.profile), int64(len(u.profile)))
		if err != nil {
			return err
		}
		defer c.profile.Close()
		output += "[profile=" + profilePath + "]"
	}
	c.args = slices.Concat([]string{string(u.loader), inputPath, output, "--access", "sequential", "--fail-on", "error"}, u.options, stripOptions(u.size))
	file, err := s.runToScratch(ctx, u.bytes, c)
	if err != nil {
		return err
	}
	s.replace(file)
	s.signal = u.signal
	return s.readHeader(ctx)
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
	return unpacking{loader: "magickload", size: size, memory: 8 * area(size), bytes: 4 * area(size)}, nil
}
