// Package metadata reads what a picture's file, its name or a sidecar beside it says about the picture.
package metadata

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/bep/imagemeta"
	"golang.org/x/text/encoding/charmap"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/files"
)

// Source is where a Record was found, in words for staff.
type Source string

// The sources.
const (
	EmbeddedXMP    Source = "embedded XMP"
	EmbeddedIPTC   Source = "embedded IPTC"
	EmbeddedEXIF   Source = "embedded EXIF"
	XMPSidecar     Source = "an XMP sidecar"
	TakeoutSidecar Source = "a Google Takeout sidecar"
)

// Record is what one source says, as it was written. It may be no more than a camera's boilerplate.
type Record struct {
	Source Source `json:"source"`
	// Texts are by language tag, with "" for the default.
	Texts map[string]Text `json:"texts"`
}

// Text is a Record in one language.
type Text struct {
	Title       string  `json:"title,omitempty"`
	Headline    string  `json:"headline,omitempty"`
	Creator     string  `json:"creator,omitempty"`
	Credit      string  `json:"credit,omitempty"`
	Rights      string  `json:"rights,omitempty"`
	Description string  `json:"description,omitempty"`
	Alt         string  `json:"alt,omitempty"`
	Artwork     Artwork `json:"artwork,omitzero"`
}

// Artwork is the object that a photograph is of.
type Artwork struct {
	Title       string `json:"title,omitempty"`
	Creator     string `json:"creator,omitempty"`
	Date        string `json:"date,omitempty"`
	Rights      string `json:"rights,omitempty"`
	Description string `json:"description,omitempty"`
}

// maxBytes limits a sidecar or an XMP packet. Photoshop's history can make one far longer than its caption.
const maxBytes = 4 << 20

// clip bounds what is kept of a text. It is still far more than a label may have.
func clip(text string) string {
	const most = 16 << 10
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "")
}

// Embedded returns the records in a picture, best first. The error is for a file that
// cannot be opened. What is wrong inside one is for the picture's decoder to report.
func Embedded(path string) ([]Record, error) {
	file, info, err := files.OpenRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	kind, _ := filetype.Of("", io.NewSectionReader(file, 0, info.Size())) // an unknown kind has no format
	var records []Record
	if format, known := formats[kind]; known {
		records = decode(file, format)
	}
	hasXMP := len(records) > 0 && records[0].Source == EmbeddedXMP
	if !hasXMP && !slices.Contains(readInFull, kind) {
		records = append(readXMP(findPacket(file, info.Size())), records...)
	}
	return append(records, readEXIF(file, kind)...), nil
}

func readXMP(packet io.Reader) []Record {
	texts, _ := parseXMP(io.LimitReader(packet, maxBytes))
	if len(texts) == 0 {
		return nil
	}
	return []Record{{EmbeddedXMP, texts}}
}

func decode(file io.ReadSeeker, format imagemeta.ImageFormat) (records []Record) {
	var iptc Text
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: format, Sources: imagemeta.XMP | imagemeta.IPTC,
		HandleXMP: func(r io.Reader) error {
			records = append(records, readXMP(r)...)
			_, err := io.Copy(io.Discard, r) // the library needs all of it read
			return err
		},
		HandleTag: func(tag imagemeta.TagInfo) error {
			iptc.setIPTC(tag)
			return nil
		},
	})
	if iptc != (Text{}) {
		records = append(records, Record{EmbeddedIPTC, map[string]Text{"": iptc}})
	}
	return records
}

// near is how far from an end of a file its metadata is looked for, in bytes.
const near = 128 << 10

// findPacket looks for XMP near each end of a file, and returns the file from there on. It is
// for the formats whose XMP the library does not read, such as PNG, JPEG 2000 and BigTIFF.
func findPacket(file io.ReaderAt, size int64) io.Reader {
	part := make([]byte, min(near, size))
	for _, from := range []int64{0, max(0, size-near)} {
		n, _ := file.ReadAt(part, from)
		if i := bytes.Index(part[:n], []byte("<x:xmpmeta")); i >= 0 {
			return io.NewSectionReader(file, from+int64(i), size)
		}
	}
	return strings.NewReader("")
}

func (t *Text) setIPTC(tag imagemeta.TagInfo) {
	field := map[string]*string{
		"ObjectName": &t.Title, "Headline": &t.Headline, "By-line": &t.Creator,
		"Credit": &t.Credit, "CopyrightNotice": &t.Rights, "Caption-Abstract": &t.Description,
	}[tag.Tag]
	if field == nil || tag.Source != imagemeta.IPTC {
		return
	}
	switch value := tag.Value.(type) {
	case string:
		*field = clip(redecode(value))
	case []string:
		*field = clip(redecode(strings.Join(value, ", ")))
	}
}

// redecode undoes the library's reading of unmarked IPTC as Latin-1. Programs write UTF-8 or Windows-1252 there.
func redecode(text string) string {
	data, err := charmap.ISO8859_1.NewEncoder().String(text)
	if err != nil {
		return text // it was marked as UTF-8
	}
	decoded, _ := files.DecodeText([]byte(data), files.Windows1252) // what is not text is no caption
	return decoded.Body
}

// formats are the kinds of file that the library reads.
var formats = map[filetype.Type]imagemeta.ImageFormat{
	filetype.JPEG: imagemeta.JPEG, filetype.TIFF: imagemeta.TIFF, filetype.PNG: imagemeta.PNG, filetype.WebP: imagemeta.WebP,
	filetype.HEIC: imagemeta.HEIF, filetype.AVIF: imagemeta.HEIF, filetype.JPEGXL: imagemeta.JXL,
}

// readInFull are the kinds in which the library finds XMP wherever it is.
var readInFull = []filetype.Type{filetype.JPEG, filetype.WebP, filetype.HEIC, filetype.AVIF}
