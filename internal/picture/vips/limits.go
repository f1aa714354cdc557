package vips

import (
	"image"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/words/phrase"
)

// maxPixels is the most that a picture may have.
const maxPixels = 300e6

const mib = 1 << 20

// admit refuses, before any decoding, a picture that is too large or would not fit in memory.
func admit(f filetype.Type, size image.Point, need, available int64) error {
	pixels := float64(size.X) * float64(size.Y)
	switch {
	case size.X < 1 || size.Y < 1:
		return damaged(f, phrase.New("it has no size"))
	case pixels > maxPixels:
		return &decoder.Refusal{
			Reason: phrase.New("it has %d × %d pixels, and the limit is %d megapixels", size.X, size.Y, int(maxPixels/1e6)),
			Remedy: decoder.SaveSmaller,
		}
	case need > available:
		return &decoder.Refusal{
			Reason: phrase.New("this %.0f-megapixel %s needs about %d MB of memory, and %d MB can be spared",
				pixels/1e6, f, need/mib, available/mib),
			Remedy: decoder.SaveSmaller, Temporary: true,
		}
	}
	return nil
}

// memoryFor is what a trusted loader holds for the whole picture. It is 0 for those that work a strip at a time.
func (h header) memoryFor(f filetype.Type) int64 {
	pixels := area(h.size)
	switch {
	case f == filetype.HEIC || f == filetype.AVIF:
		return pixels * h.sampleBytes * 58 / 10
	case f == filetype.GIF:
		return pixels * 8
	case f == filetype.JPEG && h.interlaced && h.halfChroma:
		return pixels * 3
	case f == filetype.JPEG && h.interlaced:
		return pixels * 2 * h.bands
	case f == filetype.PNG && h.interlaced:
		return pixels * h.sampleBytes * h.bands
	}
	return 0
}
