package vips

import (
	"bufio"
	"io"

	"puzzlekiosk/internal/exhibit/filetype"
)

// checkGIF refuses a half-copied file, which libvips would fill in and call a success.
func checkGIF(data *io.SectionReader) error {
	if !firstFrameComplete(bufio.NewReader(data)) {
		return incomplete(filetype.GIF)
	}
	return nil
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
