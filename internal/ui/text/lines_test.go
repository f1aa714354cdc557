package text

import (
	"slices"
	"testing"
)

func TestLinesKeepParagraphsAndHaveNoLimit(t *testing.T) {
	got := NewSetter().Lines("one two three\n\nfour", Style{Size: 20, Width: 100, Lines: 1})
	if want := []string{"one two ", "three", "", "four"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALineKeepsItsParagraphsDirection(t *testing.T) {
	narrow := Style{Size: 20, Width: 100}
	for _, text := range []string{"منظر الميناء Harbour منظر Museum 1790", "Harbour منظر الميناء القديم view"} {
		lines := loaded(t, narrow, text).Lines(text, narrow)
		if len(lines) < 3 {
			t.Fatalf("too few lines: %q", lines)
		}
		for _, line := range lines {
			if RightToLeft(line) != RightToLeft(text) {
				t.Errorf("%q of %q changes direction", line, text)
			}
		}
	}
}
