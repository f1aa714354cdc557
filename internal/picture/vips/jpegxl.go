package vips

import (
	"image"
	"io"

	"puzzlekiosk/internal/exhibit/filetype"
)

func planJPEGXL(data *io.SectionReader, _ int) (unpacking, error) {
	const headerRoom, partNumberSize = 4096, 4
	var head []byte
	if string(bytesAt(data, 0, len(filetype.JPEGXLCodestream))) == filetype.JPEGXLCodestream {
		head = bytesAt(data, 0, headerRoom)
	} else {
		for _, b := range boxes(data, 0) {
			part := b.body
			if b.name == "jxlp" {
				part = from(part, partNumberSize)
			} else if b.name != "jxlc" {
				continue
			}
			head = append(head, bytesAt(part, 0, min(int(part.Size()), headerRoom-len(head)))...)
		}
	}
	h := readJPEGXLHeader(&bitReader{data: head, at: 8 * len(filetype.JPEGXLCodestream)})
	u := unpacking{size: h.size, signal: h.signal, bytes: area(h.size) * h.channels * h.sampleBytes}
	u.memory = u.bytes + 3*area(h.size)
	if h.rotated {
		u.memory += 21 * area(h.size) // libjxl turns a copy in floating point
	}
	return u, nil
}

type jpegXLHeader struct {
	size        image.Point
	rotated     bool
	channels    int64
	sampleBytes int64
	signal      signal
}

// readJPEGXLHeader reads as far as the colour encoding. No field can be found without reading those before it.
func readJPEGXLHeader(r *bitReader) jpegXLHeader {
	h := jpegXLHeader{size: r.size(), channels: 3, sampleBytes: 1}
	if r.flag() { // all is as by default
		return h
	}
	if r.flag() { // there are extra fields
		h.rotated = r.bits(3) != 0
		r.skipExtraFields()
	}
	h.sampleBytes = r.sampleBytes()
	r.flag() // whether 16-bit buffers will do
	for range r.choice(field{0, 0}, field{1, 0}, field{2, 4}, field{1, 12}) {
		h.channels++
		r.skipExtraChannel()
	}
	r.flag() // whether it is stored as XYB
	h.signal = r.signal()
	return h
}

// bitReader reads the fields of a JPEG XL header, low bits first. Past the end it reads zeros.
type bitReader struct {
	data []byte
	at   int // in bits
}

func (r *bitReader) bits(count int) int {
	value := 0
	for i := range count {
		if r.at/8 < len(r.data) {
			value |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}

func (r *bitReader) flag() bool { return r.bits(1) == 1 }

// field is one way to store a number: so many bits, which are added to a base.
type field struct{ base, bits int }

// choice reads a number that is stored in one of four ways.
func (r *bitReader) choice(ways ...field) int {
	way := ways[r.bits(2)]
	return way.base + r.bits(way.bits)
}

func (r *bitReader) enum() int { return r.choice(field{0, 0}, field{1, 0}, field{2, 4}, field{18, 6}) }

func (r *bitReader) size() image.Point {
	small := r.flag()
	length := func() int {
		if small {
			return 8 * (1 + r.bits(5))
		}
		return r.choice(field{1, 9}, field{1, 13}, field{1, 18}, field{1, 30})
	}
	height := length()
	ratio := r.bits(3)
	if ratio == 0 {
		return image.Pt(length(), height)
	}
	shape := [...]image.Point{1: {1, 1}, {12, 10}, {4, 3}, {3, 2}, {16, 9}, {5, 4}, {2, 1}}[ratio]
	return image.Pt(int(int64(height)*int64(shape.X)/int64(shape.Y)), height)
}

func (r *bitReader) skipExtraFields() {
	if r.flag() { // a size to show it at
		r.size()
	}
	if r.flag() { // a preview's size
		ways := []field{{1, 6}, {65, 8}, {321, 10}, {1345, 12}}
		if r.flag() { // in eighths
			ways = []field{{16, 0}, {32, 0}, {1, 5}, {33, 9}}
		}
		r.choice(ways...)
		if r.bits(3) == 0 { // no ratio, so a width
			r.choice(ways...)
		}
	}
	if r.flag() { // an animation's rate, loops and timecodes
		r.choice(field{100, 0}, field{1000, 0}, field{1, 10}, field{1, 30})
		r.choice(field{1, 0}, field{1001, 0}, field{1, 8}, field{1, 10})
		r.choice(field{0, 0}, field{0, 3}, field{0, 16}, field{0, 32})
		r.flag()
	}
}

// sampleBytes is the size that libvips gives to a sample.
func (r *bitReader) sampleBytes() int64 {
	if r.flag() { // floating point
		r.choice(field{32, 0}, field{16, 0}, field{24, 0}, field{1, 6})
		r.bits(4)
		return 4
	}
	if r.choice(field{8, 0}, field{10, 0}, field{12, 0}, field{1, 6}) > 8 {
		return 2
	}
	return 1
}

func (r *bitReader) skipExtraChannel() {
	const alpha, spotColour, sensor = 0, 2, 5
	if r.flag() { // ordinary alpha
		return
	}
	kind := r.enum()
	r.sampleBytes()
	r.choice(field{0, 0}, field{3, 0}, field{4, 0}, field{1, 3}) // its subsampling
	nameLength := r.choice(field{0, 0}, field{0, 4}, field{16, 5}, field{48, 10})
	r.at += 8 * nameLength
	switch kind {
	case alpha:
		r.flag()
	case spotColour:
		r.at += 4 * 16
	case sensor:
		r.choice(field{1, 0}, field{0, 2}, field{3, 4}, field{19, 8})
	}
}

func (r *bitReader) signal() signal {
	const rgb, grey, custom = 0, 1, 2
	if r.flag() { // sRGB
		return signal{}
	}
	if r.flag() { // a profile says
		return signal{}
	}
	space := r.enum()
	if space != rgb && space != grey {
		return signal{}
	}
	if r.enum() == custom { // the white point
		r.skipCoordinates(2)
	}
	var s signal
	if space == rgb {
		s.primaries = primaries(r.enum())
	}
	if s.primaries == custom {
		r.skipCoordinates(6)
	}
	if !r.flag() { // not a plain gamma
		s.transfer = transfer(r.enum())
	}
	return s
}

func (r *bitReader) skipCoordinates(count int) {
	for range count {
		r.choice(field{0, 19}, field{1 << 19, 19}, field{1 << 20, 20}, field{1 << 21, 21})
	}
}
