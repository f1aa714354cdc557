package vips

import (
	"context"
	"image"
	"strconv"
	"strings"
)

// header is what a file says about itself.
type header struct {
	loader         loader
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

// colourSpace is what libvips calls an interpretation.
type colourSpace string

const spaceCMYK colourSpace = "cmyk"

// loader is the part of libvips that reads a format.
type loader string

const (
	loaderJPEG loader = "jpegload"
	loaderTIFF loader = "tiffload"
	loaderWebP loader = "webpload"
	loaderHEIF loader = "heifload"
)

func (s *source) readHeader(ctx context.Context) error {
	var out strings.Builder
	if err := s.run(ctx, headerTime, command{program: "vipsheader", args: []string{"-a", s.input()}}, &out); err != nil {
		return err
	}
	fields := map[string]string{}
	for line := range strings.Lines(out.String()) {
		// The first of a name wins, as a picture's own comments come later.
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if fields[name] == "" {
			fields[name] = value
		}
	}
	number := func(name string) int {
		digits, _, _ := strings.Cut(fields[name], " ")
		n, _ := strconv.Atoi(digits)
		return n
	}
	s.header = header{
		size:        image.Pt(number("width"), number("height")),
		bands:       int64(number("bands")),
		sampleBytes: sampleBytes(fields["format"]),
		interlaced:  number("interlaced") == 1,
		halfChroma:  fields["jpeg-chroma-subsample"] == "4:2:0",
		loader:      loader(fields["vips-loader"]),
		orientation: orientation(max(int(upright), number("orientation"))),
		pages:       number("n-pages"),
		subIFDs:     number("n-subifds"),
		space:       colourSpace(fields["interpretation"]),
	}
	profileSize := number("icc-profile-data")
	if profileSize == 0 {
		return nil
	}
	var err error
	s.profiled, err = s.profileSuits(ctx, profileSize)
	return err
}

func sampleBytes(sampleType string) int64 {
	switch sampleType {
	case "uchar", "char":
		return 1
	case "ushort", "short":
		return 2
	}
	return 4
}

// bytes is what a picture of this kind takes up in a scratch file.
func (h header) bytes(size image.Point) int64 { return area(size) * h.bands * h.sampleBytes }

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
