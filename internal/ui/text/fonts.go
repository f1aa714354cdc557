package text

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/sfnt"

	"puzzlekiosk/internal/ui/text/icu"
)

// Font is one of the built-in fonts, or Heading.
type Font uint8

// The built-in fonts cover Latin, Greek and Cyrillic.
const (
	Sans Font = iota
	Bold
	Serif
	// Heading is Serif until Setter.UseForHeadings says otherwise.
	Heading
)

var builtInFiles = [...]string{
	Sans:  "fonts/NotoSans-Regular.ttf",
	Bold:  "fonts/NotoSans-Bold.ttf",
	Serif: "fonts/NotoSerif-Regular.ttf",
}

// fonts finds a face for each character.
type fonts struct {
	builtIn    [len(builtInFiles)]*font.Face
	outlines   map[*font.Face]*sfnt.Font
	fallbacks  map[FontFile]*fallback
	wanted     []FontFile
	dictionary *icu.Library // nil until a font comes with it
	heading    Font
	branding   *BrandingFont // nil unless headings have one

	main      *font.Face    // of the text being set
	preferred *BrandingFont // comes before main, unless it is nil
	bold      bool
	waiting   bool // the text being set needs a font that is not loaded yet
}

// fallback is a font that has been asked for. Once loaded, its face is nil if the system lacks it.
type fallback struct {
	face   *font.Face
	loaded bool
}

// Wanted returns the fonts that texts have been found to need since the last
// call. Pass each to Load, away from the frame loop, and the result to Add.
func (s *Setter) Wanted() []FontFile {
	wanted := s.fonts.wanted
	s.fonts.wanted = nil
	return wanted
}

// Add takes a font that was wanted. Texts that waited for it must be set again.
func (s *Setter) Add(f LoadedFont) {
	s.fonts.fallbacks[f.File] = &fallback{face: s.fonts.register(f.face), loaded: true}
	if f.dictionary != nil {
		s.fonts.dictionary = f.dictionary
	}
}

func (f *fonts) register(t *typeface) *font.Face {
	if t == nil {
		return nil
	}
	f.outlines[t.Face] = t.outlines
	return t.Face
}

func (f *fonts) begin(which Font) {
	f.preferred = nil
	if which == Heading {
		which = f.heading
		if f.branding.Err() == nil {
			f.preferred = f.branding
		}
	}
	if f.builtIn[which] == nil {
		shared := parsedBuiltIn[which]()
		f.builtIn[which] = f.register(&typeface{font.NewFace(shared.Font), shared.outlines})
	}
	f.main = f.builtIn[which]
	f.bold = which == Bold
	f.waiting = false
}

// ResolveFace implements shaping.Fontmap.
func (f *fonts) ResolveFace(r rune) *font.Face {
	if f.preferred != nil && f.preferred.has(r) {
		return f.preferred.face.Face
	}
	if face := f.find(r); face != nil {
		return face
	}
	return f.main
}

// covers reports whether a character can be drawn, or need not be.
func (f *fonts) covers(r rune) bool {
	if r >= ' ' && r <= '~' { // the built-in fonts have all of these
		return true
	}
	return invisible(r) || f.preferred != nil && f.preferred.has(r) || f.find(r) != nil
}

func (f *fonts) find(r rune) *font.Face {
	if _, ok := f.main.NominalGlyph(r); ok {
		return f.main
	}
	for _, file := range candidates(r, f.bold) {
		known := f.fallbacks[file]
		if known == nil {
			known = &fallback{}
			f.fallbacks[file] = known
			f.wanted = append(f.wanted, file)
		}
		if !known.loaded {
			f.waiting = true
			return f.main
		}
		if known.face != nil {
			if _, ok := known.face.NominalGlyph(r); ok {
				return known.face
			}
		}
	}
	return nil
}

// One CJK face serves every language, as it holds each region's forms. A second would cost memory for nothing.
const cjk FontFile = "NotoSansCJK-Regular.ttc"

// candidates returns the Noto fonts that may have a character, likeliest first.
func candidates(r rune, bold bool) []FontFile {
	script := ""
	switch {
	case r >= 0x2e80 && r < 0xa000, r >= 0xff00 && r < 0xfff0, unicode.In(r, unicode.Han, unicode.Hangul):
		return []FontFile{cjk}
	case r >= 0x600 && r < 0x700: // its punctuation and vowels belong to no script
		script = "Arabic"
	case r == '।' || r == '॥':
		script = "Devanagari"
	case unspaced(r): // by block, as the sign for baht belongs to no script
		script = unspacedScript(r)
	case unicode.In(r, unicode.Common, unicode.Inherited, unicode.Latin):
		return []FontFile{"NotoSansSymbols-Regular.ttf", "NotoSansSymbols2-Regular.ttf", "NotoSansMath-Regular.ttf", cjk}
	default:
		for name, table := range unicode.Scripts {
			if unicode.Is(table, r) {
				script = strings.ReplaceAll(name, "_", "")
			}
		}
	}
	files := []FontFile{FontFile("NotoSans" + script + "-Regular.ttf"), FontFile("NotoSerif" + script + "-Regular.ttf")}
	if bold {
		return append([]FontFile{FontFile("NotoSans" + script + "-Bold.ttf")}, files...)
	}
	return files
}
