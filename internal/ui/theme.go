package ui

import (
	"image/color"

	"puzzlekiosk/internal/picture/raster"
)

// White leaves a picture's colours as they are; Black is for shadows.
var (
	White = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	Black = color.NRGBA{A: 0xff}
)

// Theme is the screen's colours.
type Theme struct {
	Ground  color.NRGBA
	Well    color.NRGBA // the hollow that tiles lie in
	Surface color.NRGBA // of controls
	Edge    color.NRGBA // round controls
	Ink     color.NRGBA
	Quiet   color.NRGBA // for lesser text

	Accent, OnAccent color.NRGBA
}

// NewTheme builds a theme round a ground and an accent, shifting whatever must
// shift for text to keep a contrast of 4.5 and controls one of 3.
func NewTheme(ground, accent color.NRGBA) Theme {
	ink, away := color.NRGBA{0xf6, 0xf3, 0xec, 0xff}, Black
	if Contrast(ground, Black) > Contrast(ground, White) {
		ink, away = color.NRGBA{0x14, 0x14, 0x18, 0xff}, White
	}
	ground = shift(ground, away, ink, 7.5)
	t := Theme{Ground: ground, Well: Mix(ground, Black, .12), Surface: Mix(ground, ink, .075), Ink: ink, OnAccent: away}
	if away == Black {
		t.Well = Mix(ground, Black, .55)
	}
	t.Edge = shift(ground, ink, ground, 3.1)
	t.Quiet = shift(Mix(ground, ink, .68), ink, t.Surface, 4.6)
	t.Accent = shift(accent, ink, t.Surface, 4.6)
	return t
}

// HighContrast returns the theme for low vision, whatever the exhibit's colours.
func HighContrast() Theme {
	return Theme{
		Ground: Black, Well: color.NRGBA{0x30, 0x30, 0x30, 0xff}, Surface: Black, Edge: White, Ink: White, Quiet: White,
		Accent: color.NRGBA{0xff, 0xe1, 0x00, 0xff}, OnAccent: Black,
	}
}

// shift moves c towards another colour until it stands out from against.
func shift(c, towards, against color.NRGBA, contrast float64) color.NRGBA {
	for step := range 100 {
		if shifted := Mix(c, towards, float64(step)/100); Contrast(shifted, against) >= contrast {
			return shifted
		}
	}
	return towards
}

// Mix returns the colour that is a fraction t of the way from a to b.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + t*(float64(b)-float64(a)) + .5) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

// Fade returns a colour with its opacity scaled by a fraction.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A)*max(0, min(opacity, 1)) + .5)
	return c
}

// Contrast returns the contrast ratio of two opaque colours, as WCAG defines it.
func Contrast(a, b color.NRGBA) float64 {
	x, y := raster.Luminance(a)+.05, raster.Luminance(b)+.05
	return max(x, y) / min(x, y)
}
