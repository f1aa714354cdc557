package phrase

import (
	"encoding/json"
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
)

func load(t *testing.T, tag, file string) Language {
	t.Helper()
	l, err := Load(fstest.MapFS{tag + ".toml": {Data: []byte(file)}}, tag)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAnErrorIsTranslatedWithItsCauses(t *testing.T) {
	german := load(t, "de", `
"%s cannot be saved: %w" = "%[2]v, daher fehlt %[1]s"
"the card has %d MB" = "die Karte hat %d MB"`)
	cause := Errorf("the card has %d MB", 3)
	err := errors.Join(Errorf("%s cannot be saved: %w", "100%.jpg", cause), Errorf("it has gone: %w", fs.ErrNotExist))

	if got, want := german.Sentence(err), "Die Karte hat 3 MB, daher fehlt 100%.jpg\nit has gone: file does not exist."; got != want {
		t.Errorf("in German it is %q, want %q", got, want)
	}
	if got, want := err.Error(), "100%.jpg cannot be saved: the card has 3 MB\nit has gone: file does not exist"; got != want {
		t.Errorf("in English it is %q, want %q", got, want)
	}
	if !errors.Is(err, cause) || !errors.Is(err, fs.ErrNotExist) {
		t.Error("it does not wrap its causes")
	}
}

func TestCountTakesTheLanguagesForm(t *testing.T) {
	arabic := load(t, "ar", `"%d cats" = { zero = "none", one = "one", two = "two", few = "%d few", many = "%d many", other = "%d other" }`)
	for n, want := range map[int]string{0: "none", 1: "one", 2: "two", 3: "3 few", 11: "11 many", 100: "100 other"} {
		if got := arabic.Text(Count(n, "%d cat", "%d cats")); got != want {
			t.Errorf("%d gives %q, want %q", n, got, want)
		}
	}
	if got := Join([]Phrase{Count(1, "%d cat", "%d cats"), Count(0, "%d cat", "%d cats")}, ", ").String(); got != "1 cat, 0 cats" {
		t.Errorf("in English: %q", got)
	}
}

func TestAStoredPhraseCanStillBeTranslated(t *testing.T) {
	data, err := json.Marshal(New("%s has %d pixels; %v", "a.jpg", 12, Errorf("copy it again")))
	var stored Phrase
	if err := errors.Join(err, json.Unmarshal(data, &stored)); err != nil {
		t.Fatal(err)
	}
	if got := load(t, "de", `"copy it again" = "noch einmal"`).Text(stored); got != "a.jpg has 12 pixels; noch einmal" {
		t.Errorf("it says %q", got)
	}
}
