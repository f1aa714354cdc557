package vips

import (
	"errors"
	"io"
	"os"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/words/phrase"
)

// source is a picture on its way through libvips.
type source struct {
	// file is the original at first, and then each scratch file that is made from it.
	file   *os.File
	loader loader
	// level has the loader's option that picks one picture in the file. With none, it is the main one.
	level []string
	// format is the original's.
	format filetype.Type
	header
	signal signal
	// strict is set when even a warning from libjpeg may mean that part of the picture is missing.
	strict bool
	// spare is the most memory that a loader may need for it.
	spare int64
}

// open checks a job's file, and leaves it in a form that libvips's trusted loaders can read.
func open(job decoder.Job, side int) (*source, error) {
	file, info, err := files.OpenRegular(string(job.Path))
	if errors.Is(err, files.ErrIrregular) {
		return nil, &decoder.Refusal{Reason: phrase.New("it is not an ordinary file"), Remedy: phrase.New("put the picture itself here")}
	}
	if err != nil {
		return nil, unreadable(err)
	}
	s := &source{file: file, spare: job.Spare}
	if err := s.load(info.Size(), side); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *source) close() { _ = s.file.Close() }

// useTIFF carries on with a scratch file, and leaves the present one open.
func (s *source) useTIFF(file *os.File) {
	s.file = file
	s.loader = loaderTIFF
	s.level = nil
}

func (s *source) load(length int64, side int) error {
	err := checkLength(length)
	if err != nil {
		return err
	}
	data := io.NewSectionReader(s.file, 0, length)
	s.format, err = formatOf(s.file.Name(), from(data, 0))
	if err != nil {
		return err
	}
	s.loader = loaders[s.format]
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
		return s.unpack(planJPEG2000, data, side)
	case filetype.JPEGXL:
		return s.unpack(planJPEGXL, data, side)
	case filetype.BMP:
		return s.unpack(planBMP, data, side)
	}
	if err != nil {
		return err
	}
	if err := s.readHeader(); err != nil {
		return err
	}
	if err := admit(s.format, s.size, s.memoryFor(s.format), s.spare); err != nil {
		return err
	}
	if s.format == filetype.TIFF {
		s.usePyramid(side)
	}
	return nil
}

// checkLength refuses a file that can be no picture, whatever is in it.
func checkLength(length int64) error {
	switch {
	case length == 0:
		return &decoder.Refusal{Reason: phrase.New("it is empty"), Remedy: phrase.New("copy it again")}
	case length > exhibit.MaxFileBytes:
		return &decoder.Refusal{Reason: phrase.New("it is %d MB, and the limit is %d MB", int(length/1e6), int(exhibit.MaxFileBytes/1e6)), Remedy: decoder.SaveSmaller}
	}
	return nil
}
