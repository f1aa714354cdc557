package vips

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"testing"
)

const primariesBT2020 primaries = 9

// inHDR encodes an sRGB colour, made gain times as bright, with the primaries of BT.2020.
func inHDR(c color.NRGBA, gain float64, curve transfer) color.NRGBA64 {
	var srgb light
	for i, v := range []uint8{c.R, c.G, c.B} {
		srgb[i] = gain * whiteNits * math.Pow((float64(v)/255+.055)/1.055, 2.4)
	}
	nits := light{srgb.dot(light{.6274, .3293, .0433}), srgb.dot(light{.0691, .9195, .0114}), srgb.dot(light{.0164, .0880, .8956})}
	encode := func(v float64) uint16 {
		p := math.Pow(v/10_000, .1593017578)
		level := math.Pow((.8359375+18.8515625*p)/(1+18.6875*p), 78.84375)
		if curve == transferHLG {
			scene := v / 1000 / math.Pow(nits.dot(light{.2627, .6780, .0593})/1000, .2/1.2)
			level = math.Sqrt(3 * scene)
			if scene > 1./12 {
				level = .17883277*math.Log(12*scene-.28466892) + .55991073
			}
		}
		return uint16(level * math.MaxUint16)
	}
	return color.NRGBA64{encode(nits[0]), encode(nits[1]), encode(nits[2]), math.MaxUint16}
}

func hdrCard(colours [4]color.NRGBA, gains [4]float64, curve transfer) image.Image {
	m := image.NewNRGBA64(image.Rect(0, 0, 192, 128))
	for i, c := range colours {
		draw.Draw(m, image.Rect(0, 0, 96, 64).Add(image.Pt(i%2*96, i/2*64)), image.NewUniform(inHDR(c, gains[i], curve)), image.Point{}, draw.Src)
	}
	return m
}

// withChunk adds a chunk to a PNG, after its header.
func withChunk(plain []byte, name string, body []byte) []byte {
	const headerEnd = 33
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(name), body)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Concat(plain[:headerEnd], chunk, plain[headerEnd:])
}

func asHDRPNG(t *testing.T, m image.Image, curve transfer) []byte {
	return withChunk(encoded(t, m, png.Encode), "cICP", []byte{byte(primariesBT2020), byte(curve), 0, 1})
}

func TestHDRHasItsTrueColours(t *testing.T) {
	for name, curve := range map[string]transfer{"PQ": transferPQ, "HLG": transferHLG} {
		m := hdrCard(quarters, [4]float64{1, 1, 1, 1}, curve)
		s := signal{primariesBT2020, curve}
		for kind, data := range map[string][]byte{
			"PNG":  asHDRPNG(t, m, curve),
			"AVIF": withSignal(converted(t, m, ".avif[Q=95,effort=0,bitdepth=12]", "copy"), s),
			"HEIC": withSignal(converted(t, m, ".heic[Q=95,bitdepth=10]", "copy"), s),
		} {
			t.Run(name+" "+kind, func(t *testing.T) {
				t.Parallel()
				expectCard(t, saved(t, "a", data), wide, quarters, 5)
			})
		}
	}
}

func TestHighlightsKeepTheirOrder(t *testing.T) {
	white := color.NRGBA{255, 255, 255, 255}
	m := hdrCard([4]color.NRGBA{white, white, white, white}, [4]float64{.2, 1, 2, 8}, transferPQ)
	mapped := decoded(t, saved(t, "a", asHDRPNG(t, m, transferPQ))).Whole
	var levels []int
	for _, at := range []image.Point{{24, 16}, {72, 16}, {24, 48}, {72, 48}} {
		levels = append(levels, int(mapped.RGBAAt(at.X, at.Y).G))
	}
	if levels[0] < 50 || levels[1] < levels[0]+20 || levels[2] < levels[1]+20 || levels[3] < max(levels[2]+20, 250) {
		t.Errorf("the levels are %v", levels)
	}
}

// libvips cannot write an HDR JPEG XL, so this is the header alone.
func TestJPEGXLHeader(t *testing.T) {
	var bits []byte
	for _, f := range []struct{ value, bits int }{
		{0, 1}, {1, 2}, {2999, 13}, {3, 3}, // 3,000 high, at 4:3
		{0, 1}, {1, 1}, {5, 3}, {0, 3}, // turned, with no other extra field
		{0, 1}, {1, 2}, {1, 1}, // 10 bits
		{1, 2}, {1, 1}, {1, 1}, // with alpha, as XYB
		{0, 2}, {0, 2}, {1, 2}, // RGB, with the usual white
		{2, 2}, {9 - 2, 4}, {0, 1}, {2, 2}, {16 - 2, 4}, // BT.2020 and PQ
	} {
		for i := range f.bits {
			bits = append(bits, byte(f.value>>i&1))
		}
	}
	data := make([]byte, len(bits)/8+1)
	for i, bit := range bits {
		data[i/8] |= bit << (i % 8)
	}
	want := jpegXLHeader{size: image.Pt(4000, 3000), rotated: true, channels: 4, sampleBytes: 2, signal: signal{primariesBT2020, transferPQ}}
	if got := readJPEGXLHeader(&bitReader{data: data}); got != want {
		t.Errorf("read %+v, want %+v", got, want)
	}
}
