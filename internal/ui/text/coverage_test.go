package text

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
)

func TestMissingCharacters(t *testing.T) {
	var coverage Coverage
	var group sync.WaitGroup
	for text, want := range map[string]string{
		"Café Ωμέγα Жук, 1790 – “©”":                                                       "",
		"子ねこ سلم שלום ภาพ ฿5 ລາວ ខ្មែរ":                                                    "",
		"a\u200d\u200c\u200b\u00ad\ufe0f\u2060\ufeff\u034f\u3164\U000e0067\t\n\x00\u0085b": "",
		"A fox 🦊, a 🦊 and a 🦉":                                                             "🦊🦉",
		"「𪚥」の字":                                                                            "𪚥",
		"private \ue000":                                                                   "\ue000",
	} {
		group.Go(func() {
			if got := string(coverage.Missing(text)); got != want {
				t.Errorf("%q lacks %q, want %q", text, got, want)
			}
		})
	}
	group.Wait()
}

// Staff must be told of exactly those characters that a visitor sees as boxes.
func TestCoverageAgreesWithTheScreen(t *testing.T) {
	var sample []rune
	for r := rune(0); r < 0x21000; r++ {
		dense := r < 0x250 || r >= 0x2000 && r < 0x2200
		if (dense || r%61 == 0) && !unicode.Is(unicode.Cs, r) {
			sample = append(sample, r)
		}
	}
	var coverage Coverage
	missing := coverage.Missing(string(sample))
	s := loaded(t, body, string(sample))
	for _, style := range []Style{{Font: Sans, Size: 20}, {Font: Serif, Size: 20}} {
		for _, r := range sample {
			s.Measure(string(r), style)
			for _, file := range s.Wanted() {
				s.Add(Load(file))
			}
			if box := s.Measure(string(r), style).Unknown; box != slices.Contains(missing, r) {
				t.Errorf("%U in font %d: drawn as a box is %v, but reported is %v", r, style.Font, box, !box)
			}
		}
	}
}

func ink(s *Setter, text string, style Style) (sum int) {
	for _, alpha := range s.Set(text, style).Image.Pixels().(*image.Alpha).Pix {
		sum += int(alpha)
	}
	return sum
}

func TestAMissingCharacterIsDrawnAsABox(t *testing.T) {
	for _, font := range []Font{Sans, Bold, Serif} {
		style := body
		style.Font = font
		for _, text := range []string{"a", "字", "سلم"} {
			s := loaded(t, style, text+"🦊𪚥\ue000")
			for _, missing := range []string{"🦊", "𪚥", "\ue000"} {
				const leastInk = 20 * 255
				if ink(s, text+missing, style) < ink(s, text, style)+leastInk {
					t.Errorf("in font %d, %q leaves no mark after %q", font, missing, text)
				}
			}
		}
	}
}

func TestInvisibleCharactersAreNoBoxes(t *testing.T) {
	const text = "a\u200d\ufe0f\u2060\U00013438"
	s := loaded(t, body, text)
	if got, want := ink(s, text, body), ink(s, "a", body); got != want {
		t.Errorf("the ink is %d, want %d", got, want)
	}
}

// BenchmarkMissing checks 300 captions with a new Coverage, as a start does.
func BenchmarkMissing(b *testing.B) {
	for name, sentence := range map[string]string{
		"ASCII": "A view of the harbour at dusk. ", "accents": "Vue du marché à l’aube, en été. ", "Japanese": "夕暮れの港に帰る漁船の眺め。",
	} {
		var captions []string
		for i := range 300 {
			captions = append(captions, fmt.Sprint(i, strings.Repeat(sentence, 12)))
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				var coverage Coverage
				for _, caption := range captions {
					coverage.Missing(caption)
				}
			}
		})
	}
}
