package text

import (
	"math"
	"strings"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
)

// Lines returns the lines that a text wraps into, however many, so that they can be shared among pages.
// Each reads in its paragraph's direction when it is set alone. The caller must not change them.
func (s *Setter) Lines(text string, style Style) []string {
	key := cacheKey{text, style}
	if lines, ok := s.lines.Get(key); ok {
		return lines
	}
	s.fonts.begin(style.Font)
	var lines []string
	for paragraph := range strings.Lines(text) {
		runes, _ := s.prepare(paragraph)
		wrapped, _ := s.wrap(runes, style, math.MaxInt)
		for i, line := range wrapped {
			end := len(runes)
			if i+1 < len(wrapped) {
				end = firstRune(wrapped[i+1])
			}
			lines = append(lines, alone(runes[firstRune(line):end], direction(runes)))
		}
	}
	if !s.fonts.waiting {
		s.lines.Add(key, lines)
	}
	return lines
}

// alone returns a line of a paragraph as a text of its own, with a mark if its first letter would give it the wrong direction.
func alone(line []rune, paragraph di.Direction) string {
	const leftToRightMark, rightToLeftMark = "\u200e", "\u200f"
	switch {
	case direction(line) == paragraph:
		return string(line)
	case paragraph == di.DirectionRTL:
		return rightToLeftMark + string(line)
	default:
		return leftToRightMark + string(line)
	}
}

// firstRune returns where a line starts in its paragraph.
func firstRune(line shaping.Line) int {
	if len(line) == 0 {
		return 0
	}
	first := line[0].Runes.Offset
	for _, run := range line {
		first = min(first, run.Runes.Offset)
	}
	return first
}
