package vips

import (
	"errors"
	"io"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/words/phrase"
)

// loader is the part of libvips that reads a format. It is always named, so libvips never guesses.
type loader string

const (
	loaderJPEG loader = "jpegload"
	loaderTIFF loader = "tiffload"
	loaderWebP loader = "webpload"
	loaderHEIF loader = "heifload"
)

var loaders = map[filetype.Type]loader{
	filetype.JPEG: loaderJPEG, filetype.PNG: "pngload", filetype.TIFF: loaderTIFF, filetype.WebP: loaderWebP,
	filetype.HEIC: loaderHEIF, filetype.AVIF: loaderHEIF, filetype.GIF: "gifload",
	// libvips does not vouch for these.
	filetype.JPEG2000: "jp2kload", filetype.JPEGXL: "jxlload", filetype.BMP: "magickload",
}

func formatOf(name string, file io.Reader) (filetype.Type, error) {
	format, err := filetype.Of(name, file)
	switch {
	case errors.Is(err, filetype.ErrRaw):
		return "", &decoder.Refusal{Reason: phrase.Of(err), Remedy: phrase.New("export it as a JPEG")}
	case errors.Is(err, filetype.ErrUnknown):
		return "", &decoder.Refusal{Reason: phrase.Of(err), Remedy: phrase.New("save it as one of those, and add it again")}
	case err != nil:
		return "", unreadable(err)
	}
	return format, nil
}
