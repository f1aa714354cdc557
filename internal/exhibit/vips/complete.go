package vips

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

// complete catches the half-copied files that libvips would fill in and call a success.
func (f format) complete(file io.ReaderAt, size int64) bool {
	switch f {
	case formatHEIC, formatAVIF:
		return boxesComplete(file, size)
	case formatJPEG: // a run of zeros is valid picture data
		return !endsInZeros(file, size) || reachesEndMarker(bufio.NewReader(io.NewSectionReader(file, 0, size)))
	case formatGIF:
		return firstFrameComplete(bufio.NewReader(io.NewSectionReader(file, 0, size)))
	default:
		return true
	}
}

// boxesComplete checks that the picture data is all there, and is not the zeros of a file that was given its size first.
func boxesComplete(file io.ReaderAt, size int64) bool {
	found := false
	var at int64
	for boxes := 0; at+8 <= size && boxes < 1000; boxes++ {
		var head [16]byte
		_, _ = file.ReadAt(head[:], at)
		length := int64(binary.BigEndian.Uint32(head[:]))
		name := string(head[4:8])
		switch length {
		case 0:
			length = size - at
		case 1:
			length = int64(binary.BigEndian.Uint64(head[8:]))
		}
		if length < 8 || length > size-at {
			return found && name != "mdat" && name != "meta" // some phones add a trailer of their own
		}
		at += length
		if name == "mdat" {
			if endsInZeros(file, at) {
				return false
			}
			found = true
		}
	}
	return true
}

// firstFrameComplete walks a GIF's blocks as far as the one after its first picture.
func firstFrameComplete(r *bufio.Reader) bool {
	const picture, extension = ',', '!' // the bytes that begin those blocks
	// skipHeader passes a header that has flags at an offset, and any colour table that they announce.
	skipHeader := func(length, flags int) {
		if head, err := r.Peek(length); err == nil && head[flags]&0x80 != 0 {
			length += 3 << (head[flags]&7 + 1)
		}
		_, _ = r.Discard(length)
	}
	skipHeader(13, 10)
	for {
		kind, err := r.ReadByte()
		if err != nil || kind != picture && kind != extension {
			return false
		}
		if kind == picture {
			skipHeader(9, 8)
		}
		_, _ = r.Discard(1) // the code size, or the extension's label
		if !skipSubBlocks(r) {
			return false
		}
		if kind == picture {
			next, err := r.ReadByte()
			return err != nil || next != 0
		}
	}
}

// skipSubBlocks passes a GIF block's data, and reports whether its end was there.
func skipSubBlocks(r *bufio.Reader) bool {
	for {
		length, err := r.ReadByte()
		if err != nil {
			return false
		}
		if length == 0 {
			return true
		}
		_, _ = r.Discard(int(length))
	}
}

func endsInZeros(file io.ReaderAt, end int64) bool {
	var tail, zeros [4096]byte
	n, _ := file.ReadAt(tail[:], max(0, end-int64(len(tail))))
	return bytes.Equal(tail[:n], zeros[:])
}

// reachesEndMarker walks a JPEG's markers, passing over segments, which may hold a thumbnail's own end.
func reachesEndMarker(r *bufio.Reader) bool {
	for {
		if _, err := r.ReadSlice(0xff); errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		head, _ := r.Peek(3)
		switch {
		case len(head) > 0 && head[0] == 0xd9: // the end of the image
			return true
		case len(head) < 3:
			return false
		case head[0] >= 0xe0 && head[0] != 0xff || head[0] == 0xc4 || head[0] == 0xdb: // metadata, or a table
			_, _ = r.Discard(1 + int(binary.BigEndian.Uint16(head[1:])))
		}
	}
}
