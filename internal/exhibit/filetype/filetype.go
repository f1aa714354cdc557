// Package filetype tells the kinds of picture apart by their first bytes.
package filetype

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/words/phrase"
)

// Type is a kind of picture that is accepted. libvips would open PDF, SVG and all that ImageMagick does, so only these reach it.
type Type string

// The types.
const (
	JPEG     Type = "JPEG"
	PNG      Type = "PNG"
	TIFF     Type = "TIFF"
	WebP     Type = "WebP"
	HEIC     Type = "HEIC"
	AVIF     Type = "AVIF"
	GIF      Type = "GIF"
	BMP      Type = "BMP"
	JPEG2000 Type = "JPEG 2000"
	JPEGXL   Type = "JPEG XL"
)

// Two of the types each start in one of two ways.
const (
	JPEG2000Codestream = "\xff\x4f\xff\x51"
	JPEG2000Boxed      = "\x00\x00\x00\x0cjP  \r\n\x87\n"
	JPEGXLCodestream   = "\xff\x0a"
	JPEGXLBoxed        = "\x00\x00\x00\x0cJXL \r\n\x87\n"
)

// ErrRaw and ErrUnknown are the errors for a file that can be read, but has none of the types.
var (
	ErrRaw     = phrase.Errorf("it is a camera's raw file")
	ErrUnknown = phrase.Errorf("it is not a JPEG, PNG, TIFF, WebP, HEIC, AVIF, GIF, BMP, JPEG 2000 or JPEG XL picture")
)

// Most of these begin as a TIFF does, but only their small preview could be read.
var rawEndings = strings.Fields(".3fr .arw .cr2 .cr3 .crw .dcr .dng .eip .erf .fff .gpr .iiq .k25 .kdc .mef .mos .mrw .nef .nrw .orf .pef .raf .raw .rw2 .rwl .sr2 .srf .srw .x3f")

// TrimRaw removes the ending of a camera's raw file, and no other.
func TrimRaw(name string) string {
	if ending := filepath.Ext(name); len(ending) == len(".raw") && slices.Contains(rawEndings, strings.ToLower(ending)) {
		return strings.TrimSuffix(name, ending)
	}
	return name
}

// Of reads the start of a file. Its name serves only to tell a camera's raw file from a TIFF.
func Of(name string, file io.Reader) (Type, error) {
	var head [64]byte
	start, err := io.ReadAll(io.LimitReader(file, int64(len(head))))
	if err != nil {
		return "", err
	}
	copy(head[:], start)
	kind := byHead(string(head[:]))
	switch {
	case (kind == TIFF || kind == "") && TrimRaw(name) != name:
		return "", ErrRaw
	case kind == "":
		return "", ErrUnknown
	}
	return kind, nil
}

func byHead(head string) Type {
	at := func(offset int, marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(head[offset:], mark) })
	}
	switch {
	case at(0, "\xff\xd8\xff"):
		return JPEG
	case at(0, JPEG2000Boxed, JPEG2000Codestream):
		return JPEG2000
	case at(0, JPEGXLBoxed, JPEGXLCodestream):
		return JPEGXL
	case at(0, "\x89PNG\r\n\x1a\n"):
		return PNG
	case at(0, "II*\x00", "MM\x00*", "II+\x00", "MM\x00+"):
		return TIFF
	case at(0, "RIFF") && at(8, "WEBP"):
		return WebP
	case at(0, "GIF87a", "GIF89a"):
		return GIF
	case at(0, "BM") && at(15, "\x00\x00\x00"):
		return BMP
	case at(4, "ftyp") && (strings.Contains(head, "avif") || at(8, "avis")):
		return AVIF
	case at(4, "ftyp") && at(8, "hei", "hev", "mif1", "msf1"):
		return HEIC
	}
	return ""
}
