package vips

import (
	"errors"
	"io"
	"slices"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/words/phrase"
)

// isBuiltIn reports whether libvips reads a format with none of its modules.
func isBuiltIn(format filetype.Type) bool {
	return slices.Contains([]filetype.Type{filetype.JPEG, filetype.PNG, filetype.TIFF, filetype.WebP, filetype.GIF}, format)
}

func formatOf(name string, file io.Reader) (filetype.Type, error) {
	format, err := filetype.Of(name, file)
	switch {
	case errors.Is(err, filetype.ErrRaw):
		return "", &Refusal{Reason: phrase.Of(err), Remedy: phrase.New("export it as a JPEG")}
	case errors.Is(err, filetype.ErrUnknown):
		return "", &Refusal{Reason: phrase.Of(err), Remedy: phrase.New("save it as one of those, and add it again")}
	case err != nil:
		return "", unreadable(err)
	}
	return format, nil
}
