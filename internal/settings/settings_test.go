package settings

import (
	"slices"
	"testing"
)

func TestItemsAreCanonical(t *testing.T) {
	s, problems := Defaults().With([]Value{
		{Key: "languages", Text: "zh-CN, EN, zh, pt_BR"},
		{Key: "level", Text: "Hard,easy"},
		{Key: "size", Text: "4X3"},
		{Key: "keys.select", Text: "enter, keypad enter"},
	})
	if problems != nil {
		t.Fatal(problems)
	}
	for name, want := range map[string][]string{
		"languages":   {"zh", "en", "pt-br"},
		"level":       {"hard", "easy"},
		"size":        {"4x3"},
		"game":        {"slide", "jigsaw", "place"},
		"keys.select": {"Return", "Keypad Enter"},
		"calibration": {"1", "0", "0", "0", "1", "0"},
		"rotate":      nil,
		"nonsense":    nil,
	} {
		if got := s.Items(name); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
}
