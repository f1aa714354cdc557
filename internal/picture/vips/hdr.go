package vips

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// signal is how a file's numbers stand for light, by the codes of ITU-T H.273. libvips ignores it.
type signal struct {
	primaries primaries
	transfer  transfer
}

type (
	primaries int
	transfer  int
)

const (
	primariesSRGB      primaries = 1
	primariesP3        primaries = 11
	primariesDisplayP3 primaries = 12

	transferPQ  transfer = 16
	transferHLG transfer = 18
)

func (s signal) isHDR() bool { return s.transfer == transferPQ || s.transfer == transferHLG }

// whiteNits is the brightness of a white page in an HDR picture (ITU-R BT.2408).
const whiteNits = 203

// light is linear red, green and blue, where 1 is a white page.
type light [3]float64

func (l light) dot(weights light) float64 { return l[0]*weights[0] + l[1]*weights[1] + l[2]*weights[2] }

func (l light) times(k float64) light { return light{l[0] * k, l[1] * k, l[2] * k} }

func (l light) brightest() float64 { return max(l[0], l[1], l[2]) }

// toSRGB returns the rows of the matrix that leads to sRGB's primaries.
func (p primaries) toSRGB() [3]light {
	switch p {
	case primariesSRGB:
		return [3]light{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	case primariesP3, primariesDisplayP3:
		return [3]light{{1.2249, -.2249, 0}, {-.0421, 1.0421, 0}, {-.0196, -.0786, 1.0982}}
	}
	// BT.2020's, which are the usual ones for HDR.
	return [3]light{{1.6605, -.5876, -.0729}, {-.1246, 1.1329, -.0083}, {-.0182, -.1006, 1.1188}}
}

// linear undoes the transfer function (ITU-R BT.2100). The result for HLG is the scene's light, up to 1.
func (t transfer) linear(v float64) float64 {
	if t == transferPQ {
		const m1, m2, c1, c2, c3 = 2610. / 16384, 2523. / 32, 107. / 128, 2413. / 128, 2392. / 128
		p := math.Pow(v, 1/m2)
		return math.Pow(max(0, p-c1)/(c2-c3*p), 1/m1) * 10_000 / whiteNits
	}
	const a, b, c = .17883277, .28466892, .55991073
	if v <= .5 {
		return v * v / 3
	}
	return (math.Exp((v-c)/a) + b) / 12
}

// lightMeter returns a function that gives a pixel's light, in sRGB's primaries.
func (s signal) lightMeter() func(color.RGBA64) light {
	const shift = 4 // no HDR file has more than 12 useful bits
	linear := make([]float64, 1<<(16-shift))
	for i := range linear {
		linear[i] = s.transfer.linear(float64(i) / float64(len(linear)-1))
	}
	matrix := s.primaries.toSRGB()
	return func(c color.RGBA64) light {
		if c.A == 0 {
			return light{}
		}
		var l light
		for i, premultiplied := range [3]uint16{c.R, c.G, c.B} {
			l[i] = linear[uint32(premultiplied)*math.MaxUint16/uint32(c.A)>>shift]
		}
		if s.transfer == transferHLG { // as a screen of 1,000 nits shows it
			luminance := l.dot(light{.2627, .6780, .0593})
			l = l.times(math.Pow(luminance, .2) * 1000 / whiteNits)
		}
		return light{max(0, l.dot(matrix[0])), max(0, l.dot(matrix[1])), max(0, l.dot(matrix[2]))}
	}
}

// toneMapFor returns a function that turns a picture, or a part of it, into sRGB. It leaves all but HDR as it is.
func (s signal) toneMapFor(whole image.Image) func(image.Image) image.Image {
	if !s.isHDR() {
		return func(m image.Image) image.Image { return m }
	}
	meter := s.lightMeter()
	curve := curveFor(whole.(image.RGBA64Image), meter)
	encode := srgbEncoder()
	return func(m image.Image) image.Image {
		deep := m.(image.RGBA64Image) // as all that image/png returns is
		mapped := image.NewNRGBA(m.Bounds())
		for y := range mapped.Rect.Dy() {
			for x := range mapped.Rect.Dx() {
				c := deep.RGBA64At(x, y)
				l := curve.apply(meter(c))
				mapped.SetNRGBA(x, y, color.NRGBA{encode(l[0]), encode(l[1]), encode(l[2]), uint8(c.A >> 8)})
			}
		}
		return mapped
	}
}

// toneCurve keeps shadows and middle tones in proportion, and squeezes the rest so that the peak becomes white.
type toneCurve struct {
	exposure float64
	peak     float64 // after exposure, and at least 1
}

func curveFor(m image.RGBA64Image, meter func(color.RGBA64) light) toneCurve {
	const samples, brightestMedian = 100_000, .4
	size := m.Bounds().Size()
	stride := 1 + int(math.Sqrt(float64(area(size))/samples))
	var levels []float64
	for y := 0; y < size.Y; y += stride {
		for x := 0; x < size.X; x += stride {
			if c := m.RGBA64At(x, y); c.A > 0 {
				levels = append(levels, meter(c).brightest())
			}
		}
	}
	if len(levels) == 0 {
		return toneCurve{exposure: 1, peak: 1}
	}
	slices.Sort(levels)
	peak := max(1, levels[len(levels)*999/1000]) // a few glints may burn out
	median := levels[len(levels)/2]
	// A picture that is bright all over is dimmed, but not so far that its peak is less than white.
	exposure := max(1/peak, brightestMedian/max(median, brightestMedian))
	return toneCurve{exposure: exposure, peak: peak * exposure}
}

// apply scales the three colours alike, which keeps the hue.
func (t toneCurve) apply(l light) light {
	const knee = .5
	l = l.times(t.exposure)
	level := l.brightest()
	if level <= knee {
		return l
	}
	// Reinhard's curve, from the knee upwards. With a peak of 1 it changes nothing.
	over := (level - knee) / (1 - knee)
	limit := (t.peak - knee) / (1 - knee)
	squeezed := min(1, over*(1+over/(limit*limit))/(1+over))
	return l.times((knee + (1-knee)*squeezed) / level)
}

// srgbEncoder returns a function from linear light, between 0 and 1, to an sRGB level.
func srgbEncoder() func(float64) uint8 {
	const steps = 1 << 13
	levels := make([]uint8, steps+1)
	for i := range levels {
		v := float64(i) / steps
		encoded := 12.92 * v
		if v > .0031308 {
			encoded = 1.055*math.Pow(v, 1/2.4) - .055
		}
		levels[i] = uint8(math.Round(255 * encoded))
	}
	return func(v float64) uint8 { return levels[int(v*steps+.5)] }
}
