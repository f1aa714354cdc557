package text

import "github.com/go-text/typesetting/shaping"

// UseForHeadings says what Heading is: a house font, unless that is nil, and a built-in one
// for the characters that it lacks. Texts must then be set again.
func (s *Setter) UseForHeadings(builtIn Font, house *HouseFont) {
	f := &s.fonts
	if builtIn == f.heading && house == f.house {
		return
	}
	if f.house != nil {
		delete(f.outlines, f.house.face.Face)
	}
	if house != nil {
		f.register(house.face)
	}
	f.heading, f.house = builtIn, house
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

// wrap breaks one paragraph into at most room lines. If the house font proves to be damaged, it is given up.
func (s *Setter) wrap(runes []rune, style Style, room int) (lines []shaping.Line, shortened bool) {
	if house := s.fonts.preferred; house != nil {
		if lines, shortened, ok := s.wrapInHouseFont(runes, style, room); ok {
			return lines, shortened
		}
		house.failed.Store(true)
		s.fonts.preferred = nil
		s.forget()
	}
	return s.shapeAndWrap(runes, style, room)
}

func (s *Setter) wrapInHouseFont(runes []rune, style Style, room int) (lines []shaping.Line, shortened, ok bool) {
	defer func() { _ = recover() }() // no trial can reach every rule in a font, and the shaper trusts them
	lines, shortened = s.shapeAndWrap(runes, style, room)
	return lines, shortened, s.fonts.preferred.canDraw(lines)
}
