package metadata

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/files"
)

// The tags that are read. Those from Windows's Properties are in UTF-16, which the library spoils, so it is not used here.
const (
	tagDescription = 0x010e
	tagArtist      = 0x013b
	tagCopyright   = 0x8298

	tagWindowsTitle   = 0x9c9b
	tagWindowsComment = 0x9c9c
	tagWindowsAuthor  = 0x9c9d
	tagWindowsSubject = 0x9c9f
)

// readEXIF returns what the standard tags say, and then Windows's.
func readEXIF(file io.ReaderAt, kind filetype.Type) (records []Record) {
	if kind != filetype.TIFF {
		file = findEXIF(file)
	}
	tags := textTags(file)
	standard := func(tag uint16) string {
		text, _ := files.DecodeText(bytes.Trim(tags[tag], "\x00"), files.Windows1252) // what is not text is no caption
		return strings.TrimSpace(text.Body)
	}
	windows := func(tag uint16) string {
		text, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Bytes(tags[tag])
		return strings.Trim(string(text), "\x00 ")
	}
	own := Text{Description: standard(tagDescription), Creator: standard(tagArtist), Rights: standard(tagCopyright)}
	typed := Text{Title: windows(tagWindowsTitle), Headline: windows(tagWindowsSubject), Creator: windows(tagWindowsAuthor), Description: windows(tagWindowsComment)}
	if own.Description == typed.Title { // Windows writes its title there too
		own.Description = ""
	}
	for _, text := range []Text{own, typed} {
		if text != (Text{}) {
			records = append(records, Record{EmbeddedEXIF, map[string]Text{"": text}})
		}
	}
	return records
}

// findEXIF returns a file from the TIFF header of its EXIF on.
func findEXIF(file io.ReaderAt) io.ReaderAt {
	start := make([]byte, near)
	n, _ := file.ReadAt(start, 0)
	for _, mark := range []string{"Exif\x00\x00", "eXIf"} {
		for _, order := range []string{"II*\x00", "MM\x00*"} {
			if i := bytes.Index(start[:n], []byte(mark+order)); i >= 0 {
				return io.NewSectionReader(file, int64(i+len(mark)), maxBytes)
			}
		}
	}
	return bytes.NewReader(nil)
}

// textTags returns the bytes of those tags in a TIFF's first directory that are read.
func textTags(tiff io.ReaderAt) map[uint16][]byte {
	const entrySize, inlineSize, maxEntries, maxText = 12, 4, 500, 16 << 10
	read := func(offset uint32, size uint32) []byte {
		data := make([]byte, size) // what is past the end reads as zeros
		_, _ = tiff.ReadAt(data, int64(offset))
		return data
	}
	header := read(0, 8)
	order := map[string]binary.ByteOrder{"II*\x00": binary.LittleEndian, "MM\x00*": binary.BigEndian}[string(header[:4])]
	if order == nil {
		return nil
	}
	directory := order.Uint32(header[4:])
	count := min(maxEntries, uint32(order.Uint16(read(directory, 2))))
	tags := map[uint16][]byte{}
	for entry := range slices.Chunk(read(directory+2, count*entrySize), entrySize) {
		tag, size, value := order.Uint16(entry), min(maxText, order.Uint32(entry[4:])), entry[8:]
		switch tag {
		case tagDescription, tagArtist, tagCopyright, tagWindowsTitle, tagWindowsComment, tagWindowsAuthor, tagWindowsSubject:
			if size > inlineSize {
				value = read(order.Uint32(value), size)
			}
			tags[tag] = value[:size]
		}
	}
	return tags
}
