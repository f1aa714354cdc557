package text

import (
	"bytes"
	"sync/atomic"
	"unicode"

	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"puzzlekiosk/internal/words/phrase"
)

// MaxFontBytes is the largest font file that is accepted. One with all of Japanese has about half as many.
const MaxFontBytes = 32 << 20

const (
	// trialLetters is how many of a font's letters are set before it is accepted.
	trialLetters = 500
	// maxGlyphEms is more than any real glyph reaches. A damaged one could ask for an image too large to make.
	maxGlyphEms = 12
)

var (
	errNotAFont  = phrase.Errorf("it is damaged, or is not a TrueType or OpenType font")
	errNoLetters = phrase.Errorf("it has no letters that the kiosk can draw")
)

// BrandingFont is an exhibit's own font for headings. It is held in memory, so its file may change or go.
// It is for one Setter, but any goroutine may call Err.
type BrandingFont struct {
	face   *typeface
	failed atomic.Bool
}

// Err is nil until a text shows the font to be damaged. From then on it is not used.
func (b *BrandingFont) Err() error {
	if b != nil && b.failed.Load() {
		return errNotAFont
	}
	return nil
}

// ParseBrandingFont tries a font out. It is slow work, not for the frame loop.
// The error reads well after the file's name.
func ParseBrandingFont(data []byte) (branding *BrandingFont, err error) {
	defer func() {
		if recover() != nil { // the font libraries trust some of what a file says
			branding, err = nil, errNotAFont
		}
	}()
	face, err := parse(bytes.NewReader(data))
	if err != nil {
		return nil, errNotAFont
	}
	branding = &BrandingFont{face: face}
	if err := branding.try(); err != nil {
		return nil, err
	}
	return branding, nil
}

// try sets the font's first letters.
func (b *BrandingFont) try() error {
	var letters []rune
	for r := rune(0); r <= unicode.MaxRune && len(letters) < trialLetters; r++ {
		if unicode.IsLetter(r) && b.has(r) {
			letters = append(letters, r)
		}
	}
	if len(letters) == 0 {
		return errNoLetters
	}
	s := NewSetter()
	s.UseForHeadings(Serif, b)
	s.Measure(string(letters), Style{Font: Heading, Size: 16, Width: 640, Lines: trialLetters})
	return b.Err()
}

// has reports whether the font can draw a character. Some fonts give an empty glyph for those that they lack.
func (b *BrandingFont) has(r rune) (has bool) {
	defer func() {
		if recover() != nil {
			b.failed.Store(true)
		}
	}()
	glyph, ok := b.face.NominalGlyph(r)
	if !ok || glyph == 0 {
		return false
	}
	outline, err := b.outline(sfnt.GlyphIndex(glyph))
	damaged := err != nil // which shaping will find, and report
	return damaged || len(outline) > 0 || invisible(r)
}

// outline is in the font's units.
func (b *BrandingFont) outline(glyph sfnt.GlyphIndex) (sfnt.Segments, error) {
	return b.face.outlines.LoadGlyph(nil, glyph, fixed.Int26_6(b.face.Upem()), nil)
}

// canDraw reports whether all of this font's glyphs in some lines have outlines and places that make sense.
func (b *BrandingFont) canDraw(lines []shaping.Line) bool {
	within := func(em fixed.Int26_6, lengths ...fixed.Int26_6) bool {
		for _, length := range lengths {
			if max(length, -length) > maxGlyphEms*em {
				return false
			}
		}
		return true
	}
	for _, line := range lines {
		for _, run := range line {
			if run.Face != b.face.Face {
				continue
			}
			for _, g := range run.Glyphs {
				outline, err := b.outline(sfnt.GlyphIndex(g.GlyphID))
				box := outline.Bounds()
				if err != nil || !within(fixed.Int26_6(b.face.Upem()), box.Min.X, box.Min.Y, box.Max.X, box.Max.Y) {
					return false
				}
				if !within(run.Size, g.Advance, g.XOffset, g.YOffset) {
					return false
				}
			}
		}
	}
	return true
}
