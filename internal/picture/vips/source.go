package vips

import (
	"context"
	"errors"
	"io"
	"os"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// source is a picture on its way through libvips.
type source struct {
	// file is the original at first, and then each scratch file that is made from it.
	file *os.File
	// part is a loader's option that picks one picture in the file. With none, it is the main one.
	part string
	// format is the original's.
	format filetype.Type
	header
	signal signal
	// strict is set when even a warning from libjpeg may mean that part of the picture is missing.
	strict bool
	// spare is the most memory that a loader may need for it.
	spare int64
}

// open checks a file, and leaves it in a form that libvips's trusted loaders can read.
func open(ctx context.Context, path string, side int) (*source, error) {
	return openWithin(ctx, path, side, availableMemory())
}

// openWithin is open, with so much memory to spare.
func openWithin(ctx context.Context, path string, side int, spare int64) (*source, error) {
	file, info, err := files.OpenRegular(path)
	if errors.Is(err, files.ErrIrregular) {
		return nil, &Refusal{Reason: phrase.New("it is not an ordinary file"), Remedy: phrase.New("put the picture itself here")}
	}
	if err != nil {
		return nil, unreadable(err)
	}
	s := &source{file: file, spare: spare}
	if err := s.load(ctx, info.Size(), side); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *source) close() { _ = s.file.Close() }

// use carries on with a scratch file, and leaves the present one open.
func (s *source) use(file *os.File) {
	s.file = file
	s.part = ""
}

// replace is use, but closes the present file.
func (s *source) replace(file *os.File) {
	s.close()
	s.use(file)
}

func (s *source) load(ctx context.Context, length int64, side int) error {
	err := checkLength(length)
	if err != nil {
		return err
	}
	data := io.NewSectionReader(s.file, 0, length)
	s.format, err = formatOf(s.file.Name(), from(data, 0))
	if err != nil {
		return err
	}
	switch s.format {
	case filetype.JPEG:
		err = s.checkJPEG(data)
	case filetype.HEIC, filetype.AVIF:
		err = s.checkHEIF(data)
	case filetype.GIF:
		err = checkGIF(data)
	case filetype.PNG:
		s.signal = pngSignal(data)
	case filetype.JPEG2000:
		return s.unpack(ctx, planJPEG2000, data, side)
	case filetype.JPEGXL:
		return s.unpack(ctx, planJPEGXL, data, side)
	case filetype.BMP:
		return s.unpack(ctx, planBMP, data, side)
	}
	if err != nil {
		return err
	}
	if err := s.readHeader(ctx); err != nil {
		return err
	}
	if err := admit(s.format, s.size, s.memoryFor(s.format), s.spare); err != nil {
		return err
	}
	if s.format == filetype.TIFF {
		s.usePyramid(ctx, side)
	}
	return nil
}

// checkLength refuses a file that can be no picture, whatever is in it.
func checkLength(length int64) error {
	switch {
	case length == 0:
		return &Refusal{Reason: phrase.New("it is empty"), Remedy: phrase.New("copy it again")}
	case length > exhibit.MaxFileBytes:
		return &Refusal{Reason: phrase.New("it is %d MB, and the limit is %d MB", int(length/1e6), int(exhibit.MaxFileBytes/1e6)), Remedy: saveSmaller}
	}
	return nil
}
