package text

import (
	"io"
	"math"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// Coverage knows which characters a Setter can draw. The zero value is ready, and
// any goroutine may use it. It reads fonts' character maps as it needs them, and
// keeps them, so make one and keep it away from the frame loop.
type Coverage struct {
	mu      sync.Mutex
	builtIn font.Cmap
	system  map[FontFile]font.Cmap // nil for a font that is absent or damaged
}

// Missing returns the characters of a text that no font has, once each and in order.
// The screen shows a box for each. Characters that are never drawn, such as joiners, do not count.
func (c *Coverage) Missing(text string) (missing []rune) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, r := range text {
		// The built-in fonts have all of ASCII, so most texts open no font.
		if r < utf8.RuneSelf || invisible(r) || c.has(r) {
			continue
		}
		if !slices.Contains(missing, r) {
			missing = append(missing, r)
		}
	}
	return missing
}

// has tries the fonts that fonts.find does. Sans stands for Serif too, as the two can draw the same characters.
func (c *Coverage) has(r rune) bool {
	if c.builtIn == nil {
		c.builtIn = readCharacterMap(openBuiltIn(Sans))
	}
	if hasGlyph(c.builtIn, r) {
		return true
	}
	return slices.ContainsFunc(candidates(r, false), func(file FontFile) bool { return hasGlyph(c.systemMap(file), r) })
}

func hasGlyph(characters font.Cmap, r rune) bool {
	if characters == nil {
		return false
	}
	_, ok := characters.Lookup(r)
	return ok
}

func (c *Coverage) systemMap(file FontFile) font.Cmap {
	if characters, ok := c.system[file]; ok {
		return characters
	}
	if c.system == nil {
		c.system = map[FontFile]font.Cmap{}
	}
	c.system[file] = nil
	f, err := open(file)
	if err != nil {
		return nil
	}
	defer f.Close()
	c.system[file] = readCharacterMap(f)
	return c.system[file]
}

// readCharacterMap reads that one table of a file's first font. It returns nil if the font is damaged.
func readCharacterMap(file io.ReaderAt) font.Cmap {
	loaders, err := opentype.NewLoaders(io.NewSectionReader(file, 0, math.MaxInt64))
	if err != nil {
		return nil
	}
	raw, err := loaders[0].RawTable(opentype.MustNewTag("cmap"))
	if err != nil {
		return nil
	}
	table, _, err := tables.ParseCmap(raw)
	if err != nil {
		return nil
	}
	characters, _, err := font.ProcessCmap(table, tables.FPNone)
	if err != nil {
		return nil
	}
	return characters
}

// invisible reports whether a character is a space, or only steers the drawing of others.
func invisible(r rune) bool {
	if unicode.Is(unicode.Prepended_Concatenation_Mark, r) { // these are in Cf, but are drawn
		return false
	}
	return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
