package text

import "github.com/go-text/typesetting/shaping"

// UseForHeadings says what Heading is: a branding font, unless that is nil, and a built-in one
// for the characters that it lacks. Texts must then be set again.
func (s *Setter) UseForHeadings(builtIn Font, branding *BrandingFont) {
	f := &s.fonts
	if builtIn == f.heading && branding == f.branding {
		return
	}
	if f.branding != nil {
		delete(f.outlines, f.branding.face.Face)
	}
	if branding != nil {
		f.register(branding.face)
	}
	f.heading, f.branding = builtIn, branding
	s.forget()
}

// forget drops all that was made with a font, and all that a panic may have left in any state.
func (s *Setter) forget() {
	s.extents.Purge()
	s.blocks.Purge()
	s.lines.Purge()
	s.segmenter = shaping.Segmenter{}
	s.shaper = shaping.HarfbuzzShaper{}
	s.wrapper = shaping.LineWrapper{}
}

// wrap breaks one paragraph into at most room lines. If the branding font proves to be damaged, it is given up.
func (s *Setter) wrap(runes []rune, style Style, room int) (lines []shaping.Line, shortened bool) {
	if branding := s.fonts.preferred; branding != nil {
		if lines, shortened, ok := s.wrapInBrandingFont(runes, style, room); ok {
			return lines, shortened
		}
		branding.failed.Store(true)
		s.fonts.preferred = nil
		s.forget()
	}
	return s.shapeAndWrap(runes, style, room)
}

func (s *Setter) wrapInBrandingFont(runes []rune, style Style, room int) (lines []shaping.Line, shortened, ok bool) {
	defer func() { _ = recover() }() // no trial can reach every rule in a font, and the shaper trusts them
	lines, shortened = s.shapeAndWrap(runes, style, room)
	return lines, shortened, s.fonts.preferred.canDraw(lines)
}
