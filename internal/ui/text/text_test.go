package text

import (
	"image"
	"slices"
	"testing"
)

// loaded returns a Setter that has every font that a text needs.
func loaded(t testing.TB, style Style, text string) *Setter {
	t.Helper()
	s := NewSetter()
	for range 20 { // each round tries a character's next candidate
		s.Measure(text, style)
		wanted := s.Wanted()
		if len(wanted) == 0 {
			return s
		}
		for _, file := range wanted {
			s.Add(Load(file))
		}
	}
	t.Fatalf("%q keeps asking for fonts", text)
	return nil
}

var body = Style{Size: 20, Width: 1000, Lines: 9}

func TestATextWaitsForItsFont(t *testing.T) {
	s := NewSetter()
	if s.Set("子ねこ", body).Image != nil || !slices.Equal(s.Wanted(), []FontFile{cjk}) {
		t.Fatal("drawn without its font, or the font was not asked for")
	}
	s.Add(Load(cjk))
	if block := s.Set("子ねこ", body); block.Image == nil || block.Size.X != 60 || block.Unknown {
		t.Errorf("got %+v", block)
	}
}

func TestFallBackCoversOtherScripts(t *testing.T) {
	for text, unknown := range map[string]bool{"שלום": false, "สวัสดี": false, "नमस्ते।": false, "안녕 → ☺": false, "a\ue000b": true} {
		if got := loaded(t, body, text).Measure(text, body); got.Unknown != unknown || got.Size.X == 0 {
			t.Errorf("%q: %+v", text, got)
		}
	}
}

func TestArabicIsJoinedAndRunsFromTheRight(t *testing.T) {
	const text = "سلم abc 12 باب"
	s := loaded(t, body, text)
	joined := s.Measure("سلم", body).Size.X
	apart := s.Measure("س\u200cل\u200cم", body).Size.X
	if joined >= apart {
		t.Errorf("joined it is %d wide, and apart %d", joined, apart)
	}
	lines, _ := s.shape(text, body)
	line := lines[0]
	if line[len(line)-1].Runes.Offset != 0 || line[0].Runes.Offset+line[0].Runes.Count != len([]rune(text)) {
		t.Error("the first word is not on the right, or the last on the left")
	}
}

func TestOneFaceHasEachRegionsForms(t *testing.T) {
	s := loaded(t, body, "直")
	drawn := map[string][]uint8{}
	for _, language := range []string{"ja", "zh"} {
		style := body
		style.Language = language
		drawn[language] = s.Set("直", style).Image.Pixels().(*image.Alpha).Pix
	}
	if slices.Equal(drawn["ja"], drawn["zh"]) {
		t.Error("Chinese is drawn in Japanese forms")
	}
}

func TestWrapping(t *testing.T) {
	narrow := Style{Size: 20, Width: 100, Lines: 3}
	for text, want := range map[string]struct {
		lines int
		cut   bool
	}{
		"": {}, "one two three": {2, false}, "a\n\nb": {3, false}, "a\nb\nc\nd": {3, true}, "Donaudampfschiff": {2, true},
		"これは長い文章です。": {2, false}, "one two three four five six seven eight": {3, true},
	} {
		got := loaded(t, narrow, text).Measure(text, narrow)
		if got.Size.Y != want.lines*narrow.LineHeight() || got.Cut != want.cut || got.Size.X > narrow.Width {
			t.Errorf("%q: %+v", text, got)
		}
	}
}
