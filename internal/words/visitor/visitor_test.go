package visitor

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/nicksnyder/go-i18n/v2/i18n"

	"puzzlekiosk/assets"
)

func messagesIn(t *testing.T, tag string) map[string]any {
	t.Helper()
	data, _ := fs.ReadFile(assets.Messages, "messages/"+tag+".toml")
	var messages any
	if err := unmarshal(data, &messages); err != nil {
		t.Fatal(err)
	}
	return messages.(map[string]any)
}

func TestEveryLanguageHasEveryMessageAndPlural(t *testing.T) {
	catalog, err := Load(nil)
	if err != nil || len(catalog.tags) != 7 {
		t.Fatalf("languages %v, error %v", catalog.tags, err)
	}
	english := messagesIn(t, "en")
	for tag := range catalog.tags {
		got := slices.Sorted(maps.Keys(messagesIn(t, tag)))
		want := slices.Sorted(maps.Keys(english))
		if !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", tag, got, want)
		}
		for id, message := range english {
			if _, plural := message.(map[string]any); !plural {
				continue
			}
			for n := range 120 {
				if _, err := catalog.In(tag).localizer.Localize(&i18n.LocalizeConfig{MessageID: id, PluralCount: n}); err != nil {
					t.Fatalf("%s %s for %d: %v", tag, id, n, err)
				}
			}
		}
	}
}

func TestAFurtherLanguageIsOneFile(t *testing.T) {
	catalog, err := Load(fstest.MapFS{
		"it.toml": {Data: []byte("\ufeffversion = 1\r\nlanguage_name = \"Italiano\"\r\n")},
		"nl.toml": {Data: []byte("\nhint = \"open")},
	})
	if err == nil || !strings.Contains(err.Error(), "nl.toml: line 2") || catalog.Has("nl") {
		t.Errorf("error %v", err)
	}
	italian := catalog.In("it")
	if !catalog.Has("it") || italian.Name() != "Italiano" || italian.Count("pieces", 9) != "9 pieces" {
		t.Errorf("got %q and %q", italian.Name(), italian.Count("pieces", 9))
	}
}

func TestCanonicalTag(t *testing.T) {
	for code, want := range map[string]string{
		"EN": "en", "pt_BR": "pt-br", "zh": "zh", "zh-CN": "zh", "zh-Hans": "zh", "zh_TW": "zh-hant", "zh-Hant": "zh-hant",
	} {
		if got, err := CanonicalTag(code); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", code, got, err, want)
		}
	}
	if got, err := CanonicalTag("English"); err == nil {
		t.Errorf("a language's name gives %q", got)
	}
}
