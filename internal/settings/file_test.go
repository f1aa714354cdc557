package settings

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"puzzlekiosk/internal/files"
)

// loadFile returns the settings in a file, without the record of where they came from.
func loadFile(t *testing.T, content string) (Settings, []Problem) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "kiosk.toml")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	values, problems, err := ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	s, wrong := Defaults().With(values)
	s.values = nil
	return s, append(problems, wrong...)
}

func TestAMistakeCostsOnlyItsLine(t *testing.T) {
	const before, after = "rotate = 90\r\n\r\n", "\r\nsize = [\"4x3\"]\r\n[buttons]\r\nenabled = true\r\n"
	want, _ := loadFile(t, before+after)
	if want.Rotate != 90 || len(want.Sizes) != 1 || !want.Buttons.Enabled {
		t.Fatalf("the correct lines give %+v", want)
	}
	for line, message := range map[string]string{
		`levle = "easy"`:           `there is no setting "levle"; did you mean "level"?`,
		`enabeld = true`:           `did you mean "enabled" under [buttons]?`,
		`level = "esy"`:            `level: "esy" is not known; did you mean "easy"?`,
		`screen_inches = 700`:      "is not a number from",
		`level = "easy`:            "not closed",
		`level = ["easy",`:         "not closed",
		`level = """easy`:          "not closed",
		`level =`:                  "a value is missing",
		`level easy`:               "is not a setting",
		`[keys`:                    "should be [keys]",
		`version = 2`:              `version "2"`,
		"data = \"/\x90\xc2\"":     "save the file as UTF-8",
		`captions_encoding = "jp"`: "not a known code page",
	} {
		got, problems := loadFile(t, before+line+after)
		if len(problems) != 1 || problems[0].Source.Line != 3 || !strings.Contains(problems[0].Error(), message) {
			t.Errorf("%q: problems %v, want line 3: %s", line, problems, message)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v", line, got)
		}
	}
}

func TestACommentInAnotherEncodingIsHarmless(t *testing.T) {
	if s, problems := loadFile(t, "# \x95x\x8em\x8eR\nrotate = 90 # \x89\xf1\x93]\n"); s.Rotate != 90 || problems != nil {
		t.Errorf("rotate is %d; problems %v", s.Rotate, problems)
	}
}

func TestAMissingFileSaysSo(t *testing.T) {
	if _, _, err := ReadFile(filepath.Join(t.TempDir(), "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestAFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	spellings := [][]string{
		{`rotate = 90`, `Rotate="90"`, "rotate\u00a0=\t90 # côté"},
		{`level = ["hard", "easy"]`, "level = [\n  “hard”,\n  'easy',\n]", `LEVEL = Hard, Easy`},
		{`pictures = "/srv/Musée"`, `pictures = “/srv/Musée”`, `pictures = /srv/Musée`},
		{`screen_inches = 10.1`, `screen-inches = 10,1`},
		{"[buttons]\nenabled = true", "[ Buttons ] # wiring\nenabled = True", `buttons.enabled = yes`},
	}
	var plain string
	for _, ways := range spellings {
		plain += ways[0] + "\n"
	}
	want, _ := loadFile(t, plain)
	if want.Pictures != "/srv/Musée" {
		t.Fatalf("the plain file gives %+v", want)
	}
	encodings := []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		pick := func(options ...string) string { return options[r.IntN(len(options))] }
		var text string
		for _, i := range r.Perm(len(spellings)) {
			text += pick("", "  ", "\n", "# a note\n") + pick(spellings[i]...) + pick("\n", " \n")
		}
		saved, err := encodings[r.IntN(len(encodings))].NewEncoder().String(strings.ReplaceAll(text, "\n", pick("\n", "\r\n", "\r")))
		if err != nil {
			t.Fatal(err)
		}
		if got, problems := loadFile(t, saved); !reflect.DeepEqual(got, want) || problems != nil {
			t.Fatalf("seed %d: %q gives %+v, %v", seed, saved, got, problems)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("level = [\n“easy”]\nsize = 4x3\n[buttons]\nup = 'GPIO5'\nkeys = {up = [1]}")
	f.Add("\xff\xfea\x00=\x001\x00")
	f.Fuzz(func(t *testing.T, content string) {
		text, _ := files.DecodeText([]byte(content), files.Windows1252)
		values, problems := parse("rotate = 90\n"+text.Body, "kiosk.toml")
		s, wrong := Defaults().With(values)
		if values[0] != (Value{"rotate", "90", Source{File: "kiosk.toml", Line: 1}}) || len(s.Levels) == 0 || s.Rotate%90 != 0 {
			t.Errorf("values %v give %+v", values, s)
		}
		for _, p := range slices.Concat(problems, wrong) {
			if p.Source.Line < 1 || p.Source.Line > 2+strings.Count(text.Body, "\n") {
				t.Errorf("no such line: %v", p)
			}
		}
	})
}
