package vips

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/words/phrase"
)

// format is a kind of file that is accepted. libvips would open PDF, SVG and all
// that ImageMagick does, so only these reach it.
type format string

const (
	formatJPEG format = "JPEG"
	formatPNG  format = "PNG"
	formatTIFF format = "TIFF"
	formatWebP format = "WebP"
	formatHEIC format = "HEIC"
	formatAVIF format = "AVIF"
	formatGIF  format = "GIF"
	formatBMP  format = "BMP"

	formatJPEG2000 format = "JPEG 2000"
	formatJPEGXL   format = "JPEG XL"
)

// isBuiltIn reports whether libvips reads the format with none of its modules.
func (f format) isBuiltIn() bool {
	return slices.Contains([]format{formatJPEG, formatPNG, formatTIFF, formatWebP, formatGIF}, f)
}

// These begin as a TIFF does, but only their small preview could be read.
var rawEndings = []string{".arw", ".cr2", ".dng", ".nef", ".nrw", ".pef", ".sr2", ".srw"}

// headSize is how many bytes tell the formats apart.
const headSize = 64

func sniff(file *os.File) (format, error) {
	var buffer [headSize]byte
	if _, err := file.ReadAt(buffer[:], 0); err != nil && err != io.EOF {
		return "", unreadable(err)
	}
	return formatOf(file.Name(), buffer)
}

// Recognises reports whether a file begins as a picture of an accepted format does. It decodes nothing.
func Recognises(name string, file io.Reader) (bool, error) {
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	var buffer [headSize]byte
	copy(buffer[:], head)
	_, refusal := formatOf(name, buffer)
	return refusal == nil, err
}

func formatOf(name string, buffer [headSize]byte) (format, error) {
	head := string(buffer[:])
	at := func(offset int, marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(head[offset:], mark) })
	}
	tiff := at(0, "II*\x00", "MM\x00*", "II+\x00", "MM\x00+")
	switch {
	case at(0, "\xff\xd8\xff"):
		return formatJPEG, nil
	case at(0, jpeg2000Boxed, jpeg2000Codestream):
		return formatJPEG2000, nil
	case at(0, jpegXLBoxed, jpegXLCodestream):
		return formatJPEGXL, nil
	case at(0, "\x89PNG\r\n\x1a\n"):
		return formatPNG, nil
	case tiff && slices.Contains(rawEndings, strings.ToLower(filepath.Ext(name))):
		return "", &Refusal{Reason: phrase.New("it is a camera's raw file"), Remedy: phrase.New("export it as a JPEG")}
	case tiff:
		return formatTIFF, nil
	case at(0, "RIFF") && at(8, "WEBP"):
		return formatWebP, nil
	case at(0, "GIF87a", "GIF89a"):
		return formatGIF, nil
	case at(0, "BM") && at(15, "\x00\x00\x00"):
		return formatBMP, nil
	case at(4, "ftyp") && (strings.Contains(head, "avif") || at(8, "avis")):
		return formatAVIF, nil
	case at(4, "ftyp") && at(8, "hei", "hev", "mif1", "msf1"):
		return formatHEIC, nil
	}
	return "", &Refusal{
		Reason: phrase.New("it is not a JPEG, PNG, TIFF, WebP, HEIC, AVIF, GIF, BMP, JPEG 2000 or JPEG XL picture"),
		Remedy: phrase.New("save it as one of those, or take it out of the folder"),
	}
}
