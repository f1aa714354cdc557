package vips

import (
	"bytes"
	"encoding/binary"
	"io"
)

// from returns the part of some data that starts at an offset.
func from(data *io.SectionReader, offset int64) *io.SectionReader {
	return io.NewSectionReader(data, offset, max(0, data.Size()-offset))
}

// bytesAt returns zeros for whatever cannot be read.
func bytesAt(data *io.SectionReader, offset int64, count int) []byte {
	buffer := make([]byte, count)
	_, _ = data.ReadAt(buffer, offset)
	return buffer
}

// numberAt reads a big-endian number of up to eight bytes.
func numberAt(data *io.SectionReader, offset int64, count int) int64 {
	var padded [8]byte
	_, _ = data.ReadAt(padded[8-count:], offset)
	return int64(binary.BigEndian.Uint64(padded[:]))
}

func endsWith(data *io.SectionReader, ending string) bool {
	return string(bytesAt(data, data.Size()-int64(len(ending)), len(ending))) == ending
}

// endsInZeros is true of a file that was given its size first, and then not filled.
func endsInZeros(data *io.SectionReader) bool {
	const run = 4096
	return data.Size() >= run && bytes.Equal(bytesAt(data, data.Size()-run, run), make([]byte, run))
}
