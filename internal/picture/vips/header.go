package vips

import (
	"encoding/binary"
	"image"
	"strconv"
	"strings"

	"puzzlekiosk/internal/picture/vips/libvips"
)

// header is what a file says about itself.
type header struct {
	size           image.Point
	bands          int64
	sampleBytes    int64
	interlaced     bool // or progressive
	halfChroma     bool
	profiled       bool // with a profile that suits it
	orientation    orientation
	pages, subIFDs int
	space          colourSpace
}

// orientation is as in EXIF, from 1 to 8.
type orientation int

const upright orientation = 1

// isSideways reports whether rows and columns are swapped.
func (o orientation) isSideways() bool { return o >= 5 }

// colourSpace is what libvips calls an interpretation.
type colourSpace string

const spaceCMYK colourSpace = "cmyk"

func (s *source) readHeader() error {
	m, err := s.read()
	if err != nil {
		return explain(s.format, err)
	}
	defer m.Close()
	s.header = header{
		size:        sizeOf(m),
		bands:       int64(number(m, "bands")),
		sampleBytes: m.SampleBytes(),
		interlaced:  number(m, "interlaced") == 1,
		halfChroma:  m.Field("jpeg-chroma-subsample") == "4:2:0",
		orientation: orientation(max(int(upright), number(m, "orientation"))),
		pages:       number(m, "n-pages"),
		subIFDs:     number(m, "n-subifds"),
		space:       colourSpace(m.Interpretation()),
	}
	s.profiled = s.suits(m.Blob("icc-profile-data"))
	return nil
}

// number returns 0 for a field that is not there.
func number(m libvips.Image, field string) int {
	n, _ := strconv.Atoi(m.Field(field))
	return n
}

func sizeOf(m libvips.Image) image.Point { return image.Pt(number(m, "width"), number(m, "height")) }

// suits reports whether a colour profile is whole, and is for this kind of pixels. Given any other,
// libvips may refuse the picture or turn it grey. A scan that was made grey often keeps its RGB profile.
func (h header) suits(profile []byte) bool {
	const headSize = 128
	wanted := "RGB "
	switch {
	case len(profile) < headSize:
		return false
	case strings.HasPrefix(string(h.space), "lab"):
		return false // its numbers are colours already
	case h.space == spaceCMYK:
		wanted = "CMYK"
	case h.bands < 3:
		wanted = "GRAY"
	}
	whole := int64(binary.BigEndian.Uint32(profile)) <= int64(len(profile)) && string(profile[36:40]) == "acsp"
	return whole && string(profile[16:20]) == wanted
}

// bytes is what a picture of this kind takes up in a scratch file.
func (h header) bytes(size image.Point) int64 { return area(size) * h.bands * h.sampleBytes }

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
