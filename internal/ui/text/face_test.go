package text

import (
	"path/filepath"
	"testing"
)

func TestOutlinesStayInTheirFile(t *testing.T) {
	for file, r := range map[FontFile]rune{cjk: '展', "NotoSansArabic-Regular.ttf": 'ق'} {
		loaded := Load(file)
		if loaded.Err != nil {
			t.Fatal(loaded.Err)
		}
		glyph, known := loaded.face.NominalGlyph(r)
		if _, held := loaded.face.GlyphDataOutline(glyph); !known || held {
			t.Errorf("%s: known %v, held %v", file, known, held)
		}
	}
}

// The two readers are different libraries.
func TestBothReadersTakeEveryFallBack(t *testing.T) {
	paths, _ := filepath.Glob("/usr/share/fonts/*/*/NotoSans*-Regular.ttf")
	if len(paths) == 0 {
		t.Fatal("no Noto fonts are installed")
	}
	for _, path := range paths {
		if loaded := Load(FontFile(filepath.Base(path))); loaded.face == nil {
			t.Error(loaded.Err)
		}
	}
}
