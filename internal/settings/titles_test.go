package settings

import (
	"maps"
	"strings"
	"testing"
)

func TestTitlesComeFromEveryFileAndCanBeRemoved(t *testing.T) {
	data := t.TempDir()
	s := openStore(t, data, map[string]string{
		"kiosk.toml":            "[look]\ntitle = \"Birds\"\ntitle_de = \"Vögel\"\ntitle_fr = \"Oiseaux\"",
		"pictures/exhibit.toml": "[look]\nTitle_pt_BR = \"Aves\"\ntitle_es = \"Pájaros\"",
	})
	before := s.Current()
	if err := s.Set(map[string]string{TitleKey("ja"): "鳥", "look.title_zh-CN": "鸟", TitleKey("fr"): "", TitleKey("es"): ""}); err != nil {
		t.Fatal(err)
	}
	if len(before.Look.Titles) != 4 || before.Look.Titles["fr"] != "Oiseaux" {
		t.Errorf("earlier settings changed to %v", before.Look.Titles)
	}
	now := openStore(t, data, nil).Current()
	exported, problems := ParseExhibit(WithValues(now.ExhibitTOML(), map[string]string{"look.logo": "logo.png"}))
	want := map[string]string{"de": "Vögel", "pt-br": "Aves", "ja": "鳥", "zh": "鸟"}
	if !maps.Equal(now.Look.Titles, want) || !maps.Equal(exported.Look.Titles, want) || len(problems) > 0 {
		t.Errorf("saved %v and exported %v, with %v", now.Look.Titles, exported.Look.Titles, problems)
	}
	if strings.Contains(string(now.ExhibitTOML()), "title_es") {
		t.Error("a removed title is exported")
	}
	key, err := FindKey("LOOK.title_pt_BR")
	if err != nil || key.Name != TitleKey("pt-BR") || now.Value(key).Text != "Aves" || now.Text("look.title_pt_BR") != "Aves" {
		t.Errorf("found %q, %v", key.Name, err)
	}
	for tag, want := range map[string]string{"pt-br": "Aves", "de-at": "Vögel", "pt": "Birds", "fr": "Birds", "": "Birds"} {
		if got := now.Look.TitleIn(tag); got != want {
			t.Errorf("in %q the title is %q, want %q", tag, got, want)
		}
	}
}

func TestATitleNeedsALanguage(t *testing.T) {
	s, problems := ParseExhibit([]byte("[look]\ntitle_jp = \"鳥\"\ntitle_ = \"x\""))
	if len(s.Look.Titles) > 0 || len(problems) != 2 || !strings.Contains(problems[0].Error(), `"jp" is not a language's code`) {
		t.Errorf("got %v, %v", s.Look.Titles, problems)
	}
}
