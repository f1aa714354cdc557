// Package metadata reads what a picture's file, or a sidecar beside it, says about the picture.
package metadata

import (
	"bytes"
	"io"
	"strings"

	"github.com/bep/imagemeta"
	"golang.org/x/text/encoding/charmap"

	"puzzlekiosk/internal/files"
)

// Source is where a Record was found, in words for staff.
type Source string

// The sources.
const (
	EmbeddedXMP    Source = "embedded XMP"
	EmbeddedIPTC   Source = "embedded IPTC"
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
	Title       string `json:"title,omitempty"`
	Headline    string `json:"headline,omitempty"`
	Creator     string `json:"creator,omitempty"`
	Credit      string `json:"credit,omitempty"`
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

	var records []Record
	addXMP := func(packet io.Reader) {
		if texts, _ := parseXMP(io.LimitReader(packet, maxBytes)); len(texts) > 0 {
			records = append(records, Record{EmbeddedXMP, texts})
		}
	}
	format, known := formatOf(file)
	if !known || format == imagemeta.PNG {
		addXMP(findPacket(file, info.Size()))
	}
	if !known {
		return records, nil
	}

	var iptc Text
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: format, Sources: imagemeta.XMP | imagemeta.IPTC,
		HandleXMP: func(r io.Reader) error {
			addXMP(r)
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
	return records, nil
}

// findPacket looks for XMP near each end of a file, and returns the file from there on. It is
// for the formats whose XMP the library does not read, such as PNG, JPEG 2000 and BigTIFF.
func findPacket(file io.ReaderAt, size int64) io.Reader {
	const near = 128 << 10
	part := make([]byte, min(near, size))
	for _, from := range []int64{0, max(0, size-near)} {
		n, _ := file.ReadAt(part, from)
		if i := bytes.Index(part[:n], []byte("<x:xmpmeta")); i >= 0 {
			return io.NewSectionReader(file, from+int64(i), size)
		}
	}
	return strings.NewReader("")
}

// formatOf goes by the first bytes, as the library must be told.
func formatOf(file io.ReaderAt) (imagemeta.ImageFormat, bool) {
	head := make([]byte, 12)
	_, _ = file.ReadAt(head, 0) // a shorter file matches nothing
	at := func(offset int, magic string) bool { return bytes.HasPrefix(head[offset:], []byte(magic)) }
	switch {
	case at(0, "\xff\xd8"):
		return imagemeta.JPEG, true
	case at(0, "II*\x00"), at(0, "MM\x00*"):
		return imagemeta.TIFF, true
	case at(0, "\x89PNG"):
		return imagemeta.PNG, true
	case at(8, "WEBP"):
		return imagemeta.WebP, true
	case at(4, "ftyp"):
		return imagemeta.HEIF, true
	case at(4, "JXL "):
		return imagemeta.JXL, true
	}
	return 0, false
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
