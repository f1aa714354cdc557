package text

import (
	"io"
	"math"
	"os"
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
		if r < utf8.RuneSelf || invisible(r) {
			continue
		}
		if _, found := c.find(r, false); !found && !slices.Contains(missing, r) {
			missing = append(missing, r)
		}
	}
	return missing
}

// Fonts returns those of the system's that a text needs, in any weight.
func (c *Coverage) Fonts(text string) (needed []FontFile) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, r := range text {
		for _, bold := range []bool{false, true} {
			if file, _ := c.find(r, bold); file != "" && !slices.Contains(needed, file) {
				needed = append(needed, file)
			}
		}
	}
	return needed
}

// find tries the fonts that fonts.find does, and names no file for a built-in one. Sans stands for those, as they can draw the same characters.
func (c *Coverage) find(r rune, bold bool) (_ FontFile, found bool) {
	if c.builtIn == nil {
		c.builtIn = readCharacterMap(openBuiltIn(Sans))
	}
	if hasGlyph(c.builtIn, r) {
		return "", true
	}
	for _, file := range candidates(r, bold) {
		if hasGlyph(c.systemMap(file), r) {
			return file, true
		}
	}
	return "", false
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
	f, err := os.Open(file.Path())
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
