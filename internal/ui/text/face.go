package text

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/sfnt"
)

// typeface is one font, opened by two libraries. The shaper would keep every outline in memory,
// 15 MB of them for CJK, so sfnt reads those from the file a glyph at a time.
type typeface struct {
	*font.Face
	outlines *sfnt.Font
}

// parse takes the first font in a file, which must stay open.
func parse(file io.ReaderAt) (*typeface, error) {
	collection, err := sfnt.ParseCollectionReaderAt(hideTables(file, "GPOS")) // sfnt misreads this table in some Noto fonts
	if err != nil {
		return nil, err
	}
	outlines, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(io.NewSectionReader(hideTables(file, "glyf", "loca", "CFF "), 0, math.MaxInt64))
	if err != nil {
		return nil, err
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, err
	}
	return &typeface{font.NewFace(parsed), outlines}, nil
}

// patchedFile reads as a file does, but adds one to the bytes at some offsets.
type patchedFile struct {
	file    io.ReaderAt
	offsets []int64
}

// hideTables hides tables of a file's first font, by changing the last letter of their names in its directory.
func hideTables(file io.ReaderAt, tables ...string) io.ReaderAt {
	read := func(at int64) []byte {
		word := make([]byte, 4)
		_, _ = file.ReadAt(word, at) // the font's readers will say what is wrong with it
		return word
	}
	const (
		firstOfCollection = 12 // the offset, in a collection's header, of its first font's offset
		tableCount        = 4  // offsets in a font's directory
		firstEntry        = 12
		entrySize         = 16
	)
	var start int64
	if string(read(0)) == "ttcf" {
		start = int64(binary.BigEndian.Uint32(read(firstOfCollection)))
	}
	f := patchedFile{file: file}
	for i := range int64(binary.BigEndian.Uint16(read(start + tableCount))) {
		name := start + firstEntry + i*entrySize
		if slices.Contains(tables, string(read(name))) {
			f.offsets = append(f.offsets, name+3)
		}
	}
	return f
}

func (f patchedFile) ReadAt(p []byte, at int64) (int, error) {
	n, err := f.file.ReadAt(p, at)
	for _, b := range f.offsets {
		if b >= at && b < at+int64(n) {
			p[b-at]++
		}
	}
	return n, err
}
