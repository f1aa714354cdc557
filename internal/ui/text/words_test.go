//go:build cgo

package text

import (
	"slices"
	"strings"
	"testing"
)

// Model-written sentences, with a bar wherever a line may break.
var sentences = map[string]string{
	"Thai":    "ช่าง|วาด|ภาพ|นี้|ใน|ฤดู|ฝน|เมื่อ|แม่น้ำ|ไหล|ผ่าน|ตลาด|และ|ชาวนา|กำลัง|ปลูก|ข้าว|อยู่|ใกล้|ภูเขา",
	"Lao":     "ຂ້ອຍ|ມັກ|ກິນ|ເຂົ້າ|ກັບ|ປາ|ແລະ|ໄປ|ຕະຫຼາດ|ກັບ|ແມ່|ທຸກ|ມື້",
	"Khmer":   "ខ្ញុំ|ចូលចិត្ត|ញ៉ាំ|បាយ|ជាមួយ|ត្រី|ហើយ|ទៅ|ផ្សារ|ជាមួយ|ម្ដាយ",
	"Myanmar": "ကလေး|များ|ကျောင်း|သို့|သွား|ကြ|သည်",
	"mixed":   "𠮷 1790 |ช่าง|วาด|ภาพ |(Bangkok) |แม่น้ำ|ไหล|ผ่าน|ตลาด",
}

func withoutBars(sentence string) string { return strings.ReplaceAll(sentence, "|", "") }

func withoutZeroWidthSpaces(line string) string {
	return strings.ReplaceAll(line, string(zeroWidthSpace), "")
}

func TestUnspacedScriptsBreakOnlyBetweenWords(t *testing.T) {
	for name, sentence := range sentences {
		t.Run(name, func(t *testing.T) {
			text := withoutBars(sentence)
			var wordEnds []int
			end := 0
			for word := range strings.SplitSeq(sentence, "|") {
				end += len(word)
				wordEnds = append(wordEnds, end)
			}
			s := loaded(t, body, text)
			style := Style{Size: 20, Lines: 99}
			for style.Width = 110; style.Width < s.Measure(text, body).Size.X-style.Size; style.Width += 3 {
				lines := s.Lines(text, style)
				at := 0
				for _, line := range lines {
					at += len(withoutZeroWidthSpaces(line))
					if !slices.Contains(wordEnds, at) {
						t.Fatalf("at width %d a line ends inside a word: %q", style.Width, lines)
					}
				}
				drawn := s.Measure(text, style)
				if len(lines) < 2 || drawn.Size.Y != len(lines)*style.LineHeight() || drawn.Size.X > style.Width || drawn.Cut || drawn.Unknown {
					t.Fatalf("at width %d, %d lines are drawn as %+v", style.Width, len(lines), drawn)
				}
			}
		})
	}
}

func TestSeparatingWordsTakesNoRoom(t *testing.T) {
	for name, sentence := range sentences {
		text := withoutBars(sentence)
		separated := loaded(t, body, text).Measure(text, body)
		s := loaded(t, body, text)
		s.fonts.dictionary = nil
		s.extents.Purge()
		if plain := s.Measure(text, body); separated != plain {
			t.Errorf("%s: %+v with the dictionary, and %+v without", name, separated, plain)
		}
	}
}

func TestAThaiWordWiderThanTheLineIsBrokenAndSaysSo(t *testing.T) {
	const word = "มหาวิทยาลัย"
	narrow := Style{Size: 20, Width: 50, Lines: 9}
	got := loaded(t, narrow, word).Measure(word, narrow)
	if !got.Cut || got.Shortened || got.Size.X > narrow.Width {
		t.Errorf("got %+v", got)
	}
}

func TestAWordJoinerKeepsANameTogether(t *testing.T) {
	narrow := Style{Size: 20, Width: 110}
	for text, want := range map[string]string{"ช่างวาดภาพตลาด": "ช่างวาดภาพ", "ช่างวาดภาพ\u2060ตลาด": "ช่างวาด"} {
		if lines := loaded(t, narrow, text).Lines(text, narrow); withoutZeroWidthSpaces(lines[0]) != want {
			t.Errorf("%q wraps as %q", text, lines)
		}
	}
}

func TestOtherScriptsLoadNoDictionary(t *testing.T) {
	if loaded(t, body, "Café 子ねこ سلم שלום नमस्ते").fonts.dictionary != nil {
		t.Error("a dictionary was loaded")
	}
}

func BenchmarkShape(b *testing.B) {
	for name, sentence := range map[string]string{"Latin": "A view of the harbour. ", "Thai": withoutBars(sentences["Thai"])} {
		b.Run(name, func(b *testing.B) {
			text := string([]rune(strings.Repeat(sentence, 20))[:300])
			s := loaded(b, body, text)
			for b.Loop() {
				s.shape(text, body)
			}
		})
	}
}
