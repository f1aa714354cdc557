package vips

import (
	"fmt"
	"image"
	"os"
	"slices"
	"strings"

	"puzzlekiosk/internal/picture/vips/libvips"
)

// step is one of libvips's operations, with its arguments as name=value.
type step struct {
	operation string
	args      []string
}

// The forms in which a result is written.
const (
	toJPEG      = ".jpg[Q=93,subsample_mode=on,strip]"
	toPNG       = ".png[compression=0,strip]"
	toTIFF      = ".tif"
	toTiledTIFF = ".tif[tile]"
)

func crop(r image.Rectangle) step {
	return step{"crop", []string{fmt.Sprint("left=", r.Min.X), fmt.Sprint("top=", r.Min.Y), fmt.Sprint("width=", r.Dx()), fmt.Sprint("height=", r.Dy())}}
}

// averageBlocks shrinks by a whole number.
func averageBlocks(factor int) step {
	return step{"shrink", []string{fmt.Sprint("hshrink=", factor), fmt.Sprint("vshrink=", factor)}}
}

// pathOf names an open file, so that its own name is never read as an option or a pattern.
func pathOf(file *os.File) string { return fmt.Sprint("/dev/fd/", file.Fd()) }

// read returns the present file, to be read from top to bottom.
func (s *source) read() (libvips.Image, error) {
	return libvips.Load(string(s.loader), slices.Concat([]string{"filename=" + pathOf(s.file), "access=sequential", s.failOn()}, s.level)...)
}

func (s *source) failOn() string {
	if s.strict && s.loader == loaderJPEG {
		return "fail_on=warning"
	}
	return "fail_on=error"
}

// run hands use the result of a step on the present file.
func (s *source) run(each step, use func(libvips.Image) error) error {
	limitRows(s.size)
	libvips.TakeWarnings() // those of earlier steps and files
	m, err := s.start(each)
	if err == nil {
		err = use(m)
		m.Close()
	}
	if lost := lostData.FindString(libvips.TakeWarnings()); lost != "" && err == nil {
		return damaged(s.format, lost)
	}
	return explain(s.format, err)
}

func (s *source) start(each step) (libvips.Image, error) {
	if each.operation == "thumbnail" { // opens the file itself
		name := pathOf(s.file) + "[" + strings.Join(s.level, ",") + "]"
		return libvips.Load(each.operation, slices.Concat([]string{"filename=" + name, s.failOn()}, each.args)...)
	}
	m, err := s.read()
	if err != nil {
		return m, err
	}
	return chain(m, each)
}

// chain uses up m.
func chain(m libvips.Image, steps ...step) (libvips.Image, error) {
	for _, each := range steps {
		next, err := m.Apply(each.operation, each.args...)
		m.Close()
		if err != nil {
			return next, err
		}
		m = next
	}
	return m, nil
}

// limitRows has libvips hold fewer rows of a very wide picture. As a rule it holds hundreds.
func limitRows(size image.Point) {
	const wide = 16_000
	tile, strip := 128, 16
	if size.X >= wide && size.X >= 3*size.Y {
		tile, strip = 8, 4
	}
	libvips.SetOption(fmt.Sprint("--vips-tile-height=", tile))
	libvips.SetOption(fmt.Sprint("--vips-fatstrip-height=", strip))
}

// derive returns the result of a step, which has about the given size, in a scratch file. It leaves s as it was.
func (s *source) derive(each step, form string, size image.Point) (*source, error) {
	file, err := s.toScratch(each, form, s.bytes(size))
	if err != nil {
		return nil, err
	}
	derived := *s
	derived.useTIFF(file)
	if err := derived.readHeader(); err != nil {
		derived.close()
		return nil, err
	}
	return &derived, nil
}

// advance is derive, but carries on with the result.
func (s *source) advance(each step, form string, size image.Point) error {
	derived, err := s.derive(each, form, size)
	if err != nil {
		return err
	}
	s.close()
	*s = *derived
	return nil
}
