package text

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
	"syscall"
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

// HouseFont is an exhibit's own font for headings. It is held in memory, so its file may change or go.
// It is for one Setter, but any goroutine may call Err.
type HouseFont struct {
	face   *typeface
	failed atomic.Bool
}

// Err is nil until a text shows the font to be damaged. From then on it is not used.
func (h *HouseFont) Err() error {
	if h != nil && h.failed.Load() {
		return errNotAFont
	}
	return nil
}

// CheckFont returns an error unless headings can be set in a file's font. The error reads well after the file's name.
func CheckFont(path string) error {
	_, err := LoadHouseFont(path)
	return err
}

// LoadHouseFont reads a font and tries it out. It is slow work, not for the frame loop.
// The error reads well after the file's name.
func LoadHouseFont(path string) (house *HouseFont, err error) {
	data, err := readFontFile(path)
	if err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // the font libraries trust some of what a file says
			house, err = nil, errNotAFont
		}
	}()
	face, err := parse(bytes.NewReader(data))
	if err != nil {
		return nil, errNotAFont
	}
	house = &HouseFont{face: face}
	if err := house.try(); err != nil {
		return nil, err
	}
	return house, nil
}

func readFontFile(path string) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // opening a pipe would otherwise wait for ever
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, errNotAFont
	case info.Size() > MaxFontBytes:
		return nil, phrase.Errorf("it is larger than the limit of %d MB", MaxFontBytes>>20)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, unreadable(err)
	}
	return data, nil
}

// unreadable leaves out the path, which may be a temporary file's.
func unreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return phrase.Errorf("there is no such file")
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return phrase.Errorf("it cannot be read: %w", err)
}

// try sets the font's first letters.
func (h *HouseFont) try() error {
	var letters []rune
	for r := rune(0); r <= unicode.MaxRune && len(letters) < trialLetters; r++ {
		if unicode.IsLetter(r) && h.has(r) {
			letters = append(letters, r)
		}
	}
	if len(letters) == 0 {
		return errNoLetters
	}
	s := NewSetter()
	s.UseForHeadings(Serif, h)
	s.Measure(string(letters), Style{Font: Heading, Size: 16, Width: 640, Lines: trialLetters})
	return h.Err()
}

// has reports whether the font can draw a character. Some fonts give an empty glyph for those that they lack.
func (h *HouseFont) has(r rune) (has bool) {
	defer func() {
		if recover() != nil {
			h.failed.Store(true)
		}
	}()
	glyph, ok := h.face.NominalGlyph(r)
	if !ok || glyph == 0 {
		return false
	}
	outline, err := h.outline(sfnt.GlyphIndex(glyph))
	damaged := err != nil // which shaping will find, and report
	return damaged || len(outline) > 0 || invisible(r)
}

// outline is in the font's units.
func (h *HouseFont) outline(glyph sfnt.GlyphIndex) (sfnt.Segments, error) {
	return h.face.outlines.LoadGlyph(nil, glyph, fixed.Int26_6(h.face.Upem()), nil)
}

// canDraw reports whether all of this font's glyphs in some lines have outlines and places that make sense.
func (h *HouseFont) canDraw(lines []shaping.Line) bool {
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
			if run.Face != h.face.Face {
				continue
			}
			for _, g := range run.Glyphs {
				outline, err := h.outline(sfnt.GlyphIndex(g.GlyphID))
				box := outline.Bounds()
				if err != nil || !within(fixed.Int26_6(h.face.Upem()), box.Min.X, box.Min.Y, box.Max.X, box.Max.Y) {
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
