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

// typeface is a font as two readers see it. The shaper's would hold every outline,
// 15 MB of them for CJK, so those stay in the file and are read a glyph at a time.
type typeface struct {
	*font.Face
	outlines *sfnt.Font
}

// parse takes the first font in a file, which must stay open.
func parse(file io.ReaderAt) (*typeface, error) {
	collection, err := sfnt.ParseCollectionReaderAt(without(file, "GPOS")) // which it misreads in some of Noto
	if err != nil {
		return nil, err
	}
	outlines, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(io.NewSectionReader(without(file, "glyf", "loca", "CFF "), 0, math.MaxInt64))
	if err != nil {
		return nil, err
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, err
	}
	return &typeface{font.NewFace(parsed), outlines}, nil
}

// misspelt is a file in which some bytes read as one more than they are.
type misspelt struct {
	file  io.ReaderAt
	bytes []int64
}

// without hides tables of a file's first font, by changing the last letter of their names in its directory.
func without(file io.ReaderAt, tables ...string) io.ReaderAt {
	read := func(at int64) []byte {
		word := make([]byte, 4)
		_, _ = file.ReadAt(word, at) // the font's readers will say what is wrong with it
		return word
	}
	const firstOfCollection, tableCount, firstEntry, entrySize = 12, 4, 12, 16
	var start int64
	if string(read(0)) == "ttcf" {
		start = int64(binary.BigEndian.Uint32(read(firstOfCollection)))
	}
	m := misspelt{file: file}
	for i := range int64(binary.BigEndian.Uint16(read(start + tableCount))) {
		if name := start + firstEntry + i*entrySize; slices.Contains(tables, string(read(name))) {
			m.bytes = append(m.bytes, name+3)
		}
	}
	return m
}

func (m misspelt) ReadAt(p []byte, at int64) (int, error) {
	n, err := m.file.ReadAt(p, at)
	for _, b := range m.bytes {
		if b >= at && b < at+int64(n) {
			p[b-at]++
		}
	}
	return n, err
}
