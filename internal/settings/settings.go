// Package settings reads the kiosk's settings. One table of keys drives the
// flags, the file, the help and the manual.
package settings

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"path/filepath"
	"reflect"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

// Settings is a snapshot of every setting. Nothing changes one once it is made.
type Settings struct {
	Pictures, Data string

	Games  []puzzle.Game
	Sizes  []puzzle.Cut // none means the usual ones
	Levels []puzzle.Level
	Race   bool

	Languages  []string
	Bilingual  bool
	Idle       time.Duration
	VisitLimit time.Duration // 0 is no limit
	Look       Look
	Sound      Sound
	Speech     Speech
	Hours      Hours

	// CaptionsLanguage is "" for the first of the Languages.
	CaptionsLanguage string
	// CaptionsEncoding is nil unless it is set.
	CaptionsEncoding *files.CodePage

	Web           Web
	MetricsListen string
	StaffLanguage string
	WiFiCountry   string  // an ISO 3166 code, or empty until staff choose
	Brightness    float64 // percent
	Standby       bool
	Table         bool // the screen lies flat
	Calibration   input.Matrix

	Reach              float64 // percent
	Rotate             int
	Window, Resolution image.Point
	Connector          string
	ScreenInches       float64
	Seed               *uint64

	Buttons Buttons
	Keys    [input.KeyOther][]string

	values map[string]Value
	// beneath has the values that hold where the staff's files say nothing.
	beneath map[string]Value
}

// Look is the exhibit's own appearance.
type Look struct {
	Title, Logo string
	// Titles are the title in other languages, by canonical tag. None is empty.
	Titles map[string]string
	// Font is Serif, Sans or a file's name.
	Font           string
	Ground, Accent color.NRGBA
}

// The built-in fonts for headings.
const (
	Serif = "serif"
	Sans  = "sans"
)

// Web is where the staff page is always served, if anywhere.
type Web struct{ Listen, Certificate, Key string }

// Sound is how loud the kiosk is, and where.
type Sound struct {
	Volume float64 // percent
	Mute   bool
	Output string
}

// Speech is the voice's settings, and the keys that work it.
type Speech struct {
	Volume *float64 // percent, or nil for that of the sound
	Speed  float64  // words a minute
	Output string

	StartKeys, InKeys, OutKeys, VolumeKeys []string
}

// SpeechVolume returns the percentage that speech starts at. At 0 there is none.
func (s Settings) SpeechVolume() float64 { return *cmp.Or(s.Speech.Volume, &s.Sound.Volume) }

// Buttons is the wiring of the GPIO buttons.
type Buttons struct {
	Enabled, ActiveHigh, Invert bool
	Pins                        [input.KeyBack + 1]string // "" where there is no button
}

// Value is a setting as a person wrote it, and where.
type Value struct {
	Key, Text string
	Source    Source
}

// Source is where a value came from. The zero Source is the default.
type Source struct {
	File string
	Line int
	Flag bool
}

func (s Source) String() string { return s.Phrase().String() }

// Phrase implements phrase.Phraser.
func (s Source) Phrase() phrase.Phrase {
	switch {
	case s.Flag:
		return phrase.New("the command line")
	case s.File == "":
		return phrase.New("default")
	case s.Line == 0:
		return phrase.New("%s", s.File)
	}
	return phrase.New("%s, line %d", s.File, s.Line)
}

// Problem is something wrong with a setting, which is therefore passed over.
type Problem struct { //nolint:errname // it is a line of a report, never matched as an error
	Source Source
	Err    error
}

func (p Problem) Error() string { return fmt.Sprintf("%v: %v", p.Source, p.Err) }

// Defaults returns the settings of a kiosk that nobody has set up.
func Defaults() Settings {
	s := Settings{values: map[string]Value{}}
	for _, key := range Keys {
		if err := key.set(&s, key.Default); err != nil {
			panic(fmt.Sprintf("settings: the default of %s: %v", key.Name, err))
		}
		s.values[key.Name] = Value{Key: key.Name, Text: key.Default}
	}
	return s
}

// With returns s with values applied in order, leaving out those that are wrong.
func (s Settings) With(values []Value) (Settings, []Problem) {
	s.values = maps.Clone(s.values)
	var problems []Problem
	for _, v := range gamesFirst(values) {
		key, err := FindKey(v.Key)
		if err != nil {
			problems = append(problems, Problem{v.Source, err})
			continue
		}
		v.Key = key.Name
		v.Text = key.resolvePath(v)
		if err := key.set(&s, v.Text); err != nil {
			problems = append(problems, Problem{v.Source, phrase.Errorf("%s: %w", key.Name, err)})
			continue
		}
		earlier := s.values[key.Name]
		sameFile := v.Source.File != "" && v.Source.File == earlier.Source.File
		if sameFile && earlier.Text != v.Text {
			problems = append(problems, Problem{earlier.Source, phrase.Errorf("%s is set again on line %d, which wins", key.Name, v.Source.Line)})
		}
		if isOptional := IsTitleKey(key.Name) || IsExceptionKey(key.Name); isOptional && v.Text == "" && earlier.Text == "" {
			continue // there was none to remove, so it need not be remembered
		}
		s.values[key.Name] = v
	}
	return s, problems
}

// gamesFirst puts the games before the sizes, whose meaning depends on them.
func gamesFirst(values []Value) []Value {
	var games, others []Value
	for _, v := range values {
		if canonicalName(v.Key) == "game" {
			games = append(games, v)
		} else {
			others = append(others, v)
		}
	}
	return append(games, others...)
}

// withFolders returns s with the usual folders in place of any that nobody named.
func (s Settings) withFolders(data string) Settings {
	data = cmp.Or(s.Data, data)
	var usual []Value
	if s.Data == "" {
		usual = append(usual, Value{Key: "data", Text: data})
	}
	if s.Pictures == "" {
		usual = append(usual, Value{Key: "pictures", Text: filepath.Join(data, "pictures")})
	}
	s, _ = s.With(usual) // any text is a path
	return s
}

// Equal reports whether every key has the same value, from the same source.
func (s Settings) Equal(other Settings) bool { return maps.Equal(s.values, other.values) }

// Means reports whether a text is one way to write a key's value in force.
func (s Settings) Means(key Key, text string) bool {
	other := s
	if err := key.set(&other, text); err != nil {
		return false
	}
	return reflect.DeepEqual(other, s)
}

// LogoPath returns the logo's file, or "" if there is none.
func (s Settings) LogoPath() string { return s.inPictures(s.Look.Logo) }

// FontPath returns the file of the headings' font, or "" if that is built in.
func (s Settings) FontPath() string {
	if !IsFontFile(s.Look.Font) {
		return ""
	}
	return s.inPictures(s.Look.Font)
}

func (s Settings) inPictures(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Pictures, name)
}

// Text returns the value in force for a key, as it was written.
func (s Settings) Text(name string) string { return s.values[canonicalName(name)].Text }

// Items returns the items in force of a List key, each once and in its canonical spelling:
// "zh" and "en" for "zh-CN, EN". It returns nil for any other name.
func (s Settings) Items(name string) []string {
	key, err := FindKey(name)
	if err != nil || key.Kind != List {
		return nil
	}
	return key.items(&s)
}

// IsSet reports whether somebody gave a key its value.
func (s Settings) IsSet(name string) bool { return s.values[canonicalName(name)].Source != Source{} }

// Value returns the value in force for a key.
func (s Settings) Value(key Key) Value { return cmp.Or(s.values[key.Name], Value{Key: key.Name}) }

// AllKeys returns Keys, with those of the titles in other languages and the dates that are set.
func (s Settings) AllKeys() []Key { return keysWith(maps.Keys(s.values)) }

// CodePage is that of the sheets which are not Unicode.
func (s Settings) CodePage() files.CodePage {
	if s.CaptionsEncoding != nil {
		return *s.CaptionsEncoding
	}
	return files.UsualCodePage(s.OwnLanguage())
}
