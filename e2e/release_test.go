package e2e

import (
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/xvfb"
)

// A release is a copy of one folder of testdata/releases, whose README describes it.
// Its tests use only the built program, so that they outlast any change to the code.
type release struct {
	t        *testing.T
	original string // must not be written
	dir      string // the copy
	stored   storedValues
}

// storedValues is stored.toml.
type storedValues struct {
	PIN, Password   string
	TrashTicket     string   `toml:"trash_ticket"`
	LanguageFiles   []string `toml:"language_files"`
	RecordedIn      string   `toml:"recorded_in"`
	Boot            []string
	Order           []string
	OrderUndeleted  []string `toml:"order_undeleted"`
	OrderUndone     []string `toml:"order_undone"`
	Plays           string
	Recordings      map[string][]string
	TrashFiles      map[string]string `toml:"trash_files"`
	Pictures        map[string]fields
	ExhibitSettings map[string]any `toml:"exhibit_settings"`
	MachineSettings map[string]any `toml:"machine_settings"`
}

// fields are a picture's captions, crop and hiding, under the names of captions.csv's columns.
// Its details are detail_1, detail_2 and so on, each as kiosk check prints it.
type fields map[string]string

// state is what kiosk check reports. As an expectation, it need name only some settings and pictures.
type state struct {
	Settings map[string]any
	Order    []string
	Pictures map[string]fields
}

// forEachRelease runs a test on a fresh copy of each release.
func forEachRelease(t *testing.T, test func(*testing.T, *release)) {
	t.Parallel()
	found, err := filepath.Glob("testdata/releases/*/stored.toml")
	if len(found) == 0 {
		t.Fatalf("there are no releases (%v)", err)
	}
	for _, path := range found {
		original := filepath.Dir(path)
		t.Run(filepath.Base(original), func(t *testing.T) {
			t.Parallel()
			test(t, copyRelease(t, original))
		})
	}
}

func copyRelease(t *testing.T, original string) *release {
	t.Helper()
	r := &release{t: t, original: original, dir: t.TempDir()}
	rig.Must(t, os.CopyFS(r.dir, os.DirFS(original)))
	r.decode("stored.toml", &r.stored)
	if r.stored.RecordedIn != "" {
		// hidden.json names the pictures folder in full, so it would say nothing of a copy elsewhere.
		moved := strings.ReplaceAll(string(r.read("data/hidden.json")), r.stored.RecordedIn, r.dir)
		rig.Must(t, os.WriteFile(filepath.Join(r.dir, "data", "hidden.json"), []byte(moved), 0o644))
	}
	backdate(t, r.dir)
	return r
}

// decode refuses unknown keys, so that a misspelt expectation is not skipped.
func (r *release) decode(name string, into any) {
	r.t.Helper()
	text := strings.ReplaceAll(string(r.read(name)), "$DIR", r.dir)
	rig.Must(r.t, toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(into))
}

// read returns a file as the release wrote it.
func (r *release) read(name string) []byte {
	r.t.Helper()
	content, err := os.ReadFile(filepath.Join(r.original, name))
	rig.Must(r.t, err)
	return content
}

func (r *release) config() string { return filepath.Join(r.dir, "kiosk.toml") }

func (r *release) run(args ...string) string {
	r.t.Helper()
	return command{Args: append(args, "--config", r.config())}.run(r.t)
}

// start runs a kiosk on the copy. Flags override the settings that need a
// certificate, would use this machine's hardware, depend on the time of day, or translate the log.
func (r *release) start(args ...string) *kiosk {
	r.t.Helper()
	flags := []string{"--config", r.config(), "--web.certificate=", "--web.key=", "--buttons.enabled=false", "--brightness=100", "--staff_language=en"}
	for day := range strings.FieldsSeq("monday tuesday wednesday thursday friday saturday sunday") {
		flags = append(flags, "--hours."+day+"=open")
	}
	return startKiosk(r.t, xvfb.Start(r.t, image.Pt(800, 480)), append(flags, args...)...)
}

// settings returns every stored setting.
func (r *release) settings() map[string]any {
	all := maps.Clone(r.stored.ExhibitSettings)
	maps.Copy(all, r.stored.MachineSettings)
	return all
}

// exhibit returns the state of having exactly these pictures, with their stored captions.
func (r *release) exhibit(order []string, settings map[string]any) state {
	want := state{Settings: settings, Order: order, Pictures: map[string]fields{}}
	for _, name := range order {
		want.Pictures[name] = r.stored.Pictures[name]
	}
	return want
}

// expect runs kiosk check, which must find no problem, and compares its report.
func (r *release) expect(when string, want state) {
	r.t.Helper()
	expectState(r.t, when, r.run("check"), want)
}

func expectState(t *testing.T, when, report string, want state) {
	t.Helper()
	got := parseReport(t, report)
	for key, value := range want.Settings {
		if fmt.Sprintf("%#v", got.Settings[key]) != fmt.Sprintf("%#v", value) {
			t.Errorf("%s, %s is %#v, want %#v", when, key, got.Settings[key], value)
		}
	}
	if want.Order != nil && !slices.Equal(got.Order, want.Order) {
		t.Errorf("%s, the pictures are %q, want %q", when, got.Order, want.Order)
	}
	for name, picture := range want.Pictures {
		if !maps.Equal(got.Pictures[name], picture) {
			t.Errorf("%s, %s has %q, want %q", when, name, got.Pictures[name], picture)
		}
	}
}

var (
	settingLine = regexp.MustCompile(`(?m)^  ([\w.]+) = (.*)$`)
	// A picture's name is indented by two spaces, its fields by four, and a field's further lines by six.
	pictureBlock = regexp.MustCompile(`(?m)^  (\S.*)\n((?:    .*\n)+)`)
	fieldLines   = regexp.MustCompile(`(?m)^    ((?:title|credit|description|where|link|alt)(?:_\S+)?|crop|detail|left out): (.*(?:\n      .*)*)`)
)

// parseReport reads the output of kiosk check. It skips the lines that a later release may add.
func parseReport(t *testing.T, report string) state {
	t.Helper()
	s := state{Settings: map[string]any{}, Pictures: map[string]fields{}}
	settings, pictures, _ := strings.Cut(report, "\nPictures in ")
	for _, match := range settingLine.FindAllStringSubmatch(settings, -1) {
		var line struct{ Value any }
		rig.Must(t, toml.Unmarshal([]byte("value = "+match[2]), &line))
		s.Settings[match[1]] = line.Value
	}
	for _, block := range pictureBlock.FindAllStringSubmatch(pictures, -1) {
		s.Order = append(s.Order, block[1])
		s.Pictures[block[1]] = parseFields(block[2])
	}
	return s
}

func parseFields(lines string) fields {
	picture, details := fields{}, 0
	for _, match := range fieldLines.FindAllStringSubmatch(lines, -1) {
		name, text := match[1], strings.ReplaceAll(match[2], "\n      ", "\n")
		switch {
		case name == "left out" && strings.Contains(text, "hidden"):
			picture["hidden"] = "yes"
		case name == "detail":
			details++
			picture[fmt.Sprint("detail_", details)] = text
		default:
			picture[name] = text
		}
	}
	return picture
}
