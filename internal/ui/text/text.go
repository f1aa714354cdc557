// Package text shapes, wraps and draws text in any script and direction.
package text

import (
	"image"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"

	"puzzlekiosk/display/scene"
)

// Align says where a short line sits beside a longer one.
type Align uint8

// The alignments, whatever the text's direction.
const (
	Left Align = iota
	Centre
	Right
)

// Style says how to set a text.
type Style struct {
	Font Font
	// Size is the em, in pixels.
	Size int
	// Width is where lines wrap, and Lines how many there may be before an ellipsis.
	Width, Lines int
	Align        Align
	// Language picks among a character's regional forms.
	Language string
}

// LineHeight returns the distance between lines, in pixels.
func (s Style) LineHeight() int { return (s.Size*4 + 1) / 3 }

// Extent is the room that a text takes.
type Extent struct {
	Size image.Point
	// Cut is whether it was shortened, or a word was broken, to fit.
	Cut bool
	// Shortened is whether its end is left off.
	Shortened bool
	// Unknown is whether it has a character that no font has. Each is drawn as a box.
	Unknown bool
}

// Block is a text ready to draw. Its Image reaches Bleed pixels past the
// Extent on every side, and is nil while a font is awaited or if there is nothing to show.
type Block struct {
	Extent
	Image *scene.Image
	Bleed int
}

// Setter sets text, and remembers what it set lately. It is for one goroutine.
type Setter struct {
	fonts     fonts
	extents   *simplelru.LRU[cacheKey, Extent]
	blocks    *simplelru.LRU[cacheKey, Block]
	pixels    int // in blocks
	lines     *simplelru.LRU[cacheKey, []string]
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	raster    raster
}

type cacheKey struct {
	text  string
	style Style
}

// The caches hold enough for every control in several languages.
const (
	keptTexts  = 1500
	keptPixels = 2 << 20
	keptWraps  = 16 // results of Lines, which only the label being read needs
)

// NewSetter returns a Setter that has the built-in fonts.
func NewSetter() *Setter {
	s := &Setter{fonts: fonts{heading: Serif, fallbacks: map[FontFile]*fallback{}, outlines: map[*font.Face]*sfnt.Font{}}}
	s.extents, _ = simplelru.NewLRU[cacheKey, Extent](keptTexts, nil) // fails only for a size below 1
	s.blocks, _ = simplelru.NewLRU(keptTexts, func(_ cacheKey, b Block) { s.pixels -= b.pixels() })
	s.lines, _ = simplelru.NewLRU[cacheKey, []string](keptWraps, nil)
	return s
}

func (b Block) pixels() int { return b.Image.Bounds().Dx() * b.Image.Bounds().Dy() }

// Measure returns the room that Set would take, without drawing.
func (s *Setter) Measure(text string, style Style) Extent {
	key := cacheKey{text, style}
	if extent, ok := s.extents.Get(key); ok {
		return extent
	}
	_, extent := s.shape(text, style)
	if !s.fonts.waiting {
		s.extents.Add(key, extent)
	}
	return extent
}

// Set draws a text.
func (s *Setter) Set(text string, style Style) Block {
	key := cacheKey{text, style}
	if block, ok := s.blocks.Get(key); ok {
		return block
	}
	lines, extent := s.shape(text, style)
	block := Block{Extent: extent, Bleed: style.Size / 3}
	if !s.fonts.waiting && extent.Size.X > 0 {
		block.Image = scene.NewMask(s.raster.draw(lines, s.fonts.outlines, style, block))
		s.pixels += block.pixels()
		for s.pixels > keptPixels && s.blocks.Len() > 0 {
			s.blocks.RemoveOldest()
		}
		s.blocks.Add(key, block)
	}
	return block
}

func (s *Setter) shape(text string, style Style) (lines []shaping.Line, extent Extent) {
	s.fonts.begin(style.Font)
	for paragraph := range strings.Lines(text) {
		room := max(1, style.Lines) - len(lines)
		if room == 0 {
			extent.Shortened = true
			break
		}
		runes, unknown := s.prepare(paragraph)
		wrapped, shortened := s.wrap(runes, style, room)
		lines = append(lines, wrapped...)
		extent.Unknown = extent.Unknown || unknown
		extent.Shortened = extent.Shortened || shortened
		for _, line := range wrapped {
			extent.Cut = extent.Cut || splitsWord(runes, firstRune(line))
		}
	}
	extent.Cut = extent.Cut || extent.Shortened
	for _, line := range lines {
		extent.Size.X = max(extent.Size.X, advance(line).Ceil())
	}
	extent.Size.Y = len(lines) * style.LineHeight()
	return lines, extent
}

// prepare returns the characters to shape for a paragraph, and whether any is in no font.
func (s *Setter) prepare(paragraph string) (runes []rune, unknown bool) {
	for _, r := range strings.TrimSpace(paragraph) {
		if unicode.IsControl(r) {
			r = ' '
		}
		if !s.fonts.covers(r) {
			unknown = true
		}
		runes = append(runes, r)
	}
	return separateWords(s.fonts.dictionary, runes), unknown
}

func (s *Setter) shapeAndWrap(runes []rune, style Style, room int) (lines []shaping.Line, shortened bool) {
	if len(runes) == 0 {
		return []shaping.Line{nil}, false
	}
	input := shaping.Input{
		Text: runes, RunEnd: len(runes), Direction: direction(runes),
		Size: fixed.I(style.Size), Language: language.NewLanguage(style.Language),
	}
	var runs []shaping.Output
	for _, run := range s.segmenter.Split(input, &s.fonts) {
		if run.RunEnd > run.RunStart {
			runs = append(runs, withWidths(s.shaper.Shape(run), runes))
		}
	}
	ellipsis := input
	ellipsis.Text = []rune("…")
	ellipsis.RunEnd = 1
	ellipsis.Face = s.fonts.ResolveFace('…')
	ellipsis.Script = language.Common
	config := shaping.WrapConfig{Direction: input.Direction, TruncateAfterLines: room}.WithTruncator(&s.shaper, ellipsis)
	wrapped, dropped := s.wrapper.WrapParagraph(config, max(style.Width, style.Size), runes, shaping.NewSliceIterator(runs))
	for _, line := range wrapped {
		// The wrapper reuses its lines, and gives their runs in reading order.
		visual := make(shaping.Line, len(line))
		for _, run := range line {
			visual[run.VisualIndex] = run
		}
		lines = append(lines, visual)
	}
	return lines, dropped > 0
}

// withWidths gives glyphs their widths. The shaper has no outlines to measure, and wrapping treats a glyph of no width as a space.
func withWidths(run shaping.Output, text []rune) shaping.Output {
	for i, g := range run.Glyphs {
		if !unicode.IsSpace(text[g.TextIndex()]) {
			run.Glyphs[i].Width = g.Advance
		}
	}
	return run
}

// direction is that of the first letter.
func direction(runes []rune) di.Direction {
	for _, r := range runes {
		properties, _ := bidi.LookupRune(r)
		switch properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		default:
		}
	}
	return di.DirectionLTR
}

// RightToLeft reports whether a text reads from the right.
func RightToLeft(text string) bool { return direction([]rune(text)) == di.DirectionRTL }

func advance(line shaping.Line) (width fixed.Int26_6) {
	for _, run := range line {
		width += run.Advance
	}
	return width
}
