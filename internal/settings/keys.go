package settings

import (
	"fmt"
	"image"
	"image/color"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

// Key describes one setting.
type Key struct {
	// Name has a dot after its section, if it has one, as in buttons.up.
	Name    string
	Default string
	// Example is shown in the shipped file if the default is empty.
	Example string
	Scope   Scope
	// Fixed is for a key that only the technician's file or a flag may set.
	Fixed bool
	// Options lists the values or items, where there are few.
	Options []string
	Help    string
	field
}

// Scope says whether a setting travels with an exhibit to another kiosk.
type Scope uint8

// The scopes.
const (
	Exhibit Scope = iota
	Machine
)

// Keys is every setting but the titles in other languages and the hours by date, in the order of the shipped file.
var Keys = slices.Concat(exhibitKeys, machineKeys, lookKeys, hoursKeys(), soundKeys, speechKeys, buttonKeys(), keyboardKeys(), keypadKeys, networkKeys)

// StaffLanguages are those that the staff's screens and page are translated into.
var StaffLanguages = []string{"en", "ja", "zh", "es", "fr", "de", "ar"}

var exhibitKeys = []Key{{
	Name: "game", Default: "slide, jigsaw, place", Options: []string{"slide", "jigsaw", "place"},
	Help:  "The games offered: slide, jigsaw, place. Visitors know the last as Tiles. A visitor starts on the first.",
	field: list(func(s *Settings) *[]puzzle.Game { return &s.Games }, oneOf(puzzle.Games()...), 1),
}, {
	Name: "level", Default: "easy, normal, hard", Options: []string{"easy", "normal", "hard"},
	Help:  "The levels offered: easy, normal, hard. A visitor starts on the first.",
	field: list(func(s *Settings) *[]puzzle.Level { return &s.Levels }, oneOf(puzzle.Easy, puzzle.Normal, puzzle.Hard), 1),
}, {
	Name: "size", Example: "4x3",
	Help:  `The boards offered, as columns x rows, each side 2 to 6. The jigsaw has about as many pieces, unless it is given sizes of its own, from "4 pieces" to "400 pieces". Unset, the sliding game offers 3x3, 4x4 and 5x5, and in the others the level decides.`,
	field: sizesField(),
}, {
	Name: "race", Default: "true",
	Help:  "Offers a race for two players, where the screen has room for two boards.",
	field: single(Switch, func(s *Settings) *bool { return &s.Race }, onOrOff),
}, {
	Name: "languages", Default: "en, ja, zh, es, fr, de, ar",
	Help:  "The languages offered. A visit starts in the first. A missing caption is taken from captions_language, or else from the first that has it.",
	field: list(func(s *Settings) *[]string { return &s.Languages }, languageTag, 1),
}, {
	Name: "bilingual", Default: "false",
	Help:  "Shows the first two languages together, in the invitation and in labels.",
	field: single(Switch, func(s *Settings) *bool { return &s.Bilingual }, onOrOff),
}, {
	Name: "idle_seconds", Default: "45",
	Help:  `How long a visitor may do nothing before "Still there?" counts down 20 seconds. Time to read a label is added.`,
	field: single(Number, func(s *Settings) *time.Duration { return &s.Idle }, seconds(1, 3600)),
}, {
	Name: "turn_seconds", Default: "0",
	Help:  "Ends each visit after this long, with 20 seconds' warning, to keep a queue moving. 0 is no limit.",
	field: single(Number, func(s *Settings) *time.Duration { return &s.VisitLimit }, seconds(0, 3600)),
}, {
	Name:  "captions_language",
	Help:  "The language of the title, captions and recordings that name none. Empty, it is the first language. The kiosk sets it when staff put another language first.",
	field: single(Text, func(s *Settings) *string { return &s.CaptionsLanguage }, optional(languageTag)),
}, {
	Name:  "captions_encoding",
	Help:  "The code page of a captions sheet, or of the names in a zip file, that is not Unicode, such as shift_jis, gbk or windows-1250. Empty, it is the usual one for the first language. A sheet saved as CSV UTF-8 is not affected.",
	field: single(Text, func(s *Settings) **files.CodePage { return &s.CaptionsEncoding }, optional(parseCodePage)),
}}

var lookKeys = []Key{{
	Name: titleName, Example: "Treasures of the Harbour",
	Help:  "The exhibit's name, shown in the invitation and above the gallery. For another language, add its code to the key, as in title_ja or title_pt-br.",
	field: single(Text, func(s *Settings) *string { return &s.Look.Title }, anyText),
}, {
	Name: "look.logo", Example: "logo.png",
	Help:  "A picture shown with the title, and not made into a puzzle. A plain name is in the pictures folder. It may be transparent.",
	field: single(Text, func(s *Settings) *string { return &s.Look.Logo }, anyText),
}, {
	Name: "look.font", Default: "serif",
	Help:  `The type of headings: "serif", "sans", or a .ttf or .otf file. A plain name is in the pictures folder.`,
	field: single(Text, func(s *Settings) *string { return &s.Look.Font }, headingFont),
}, {
	Name: "look.background", Default: "#171a20",
	Help:  "The colour behind everything. A middling one is made darker or lighter until text can be read on it.",
	field: single(Text, func(s *Settings) *color.NRGBA { return &s.Look.Ground }, colour),
}, {
	Name: "look.accent", Default: "#f2b64c",
	Help:  "The colour of the main controls. It is shifted if it would not stand out from the background.",
	field: single(Text, func(s *Settings) *color.NRGBA { return &s.Look.Accent }, colour),
}}

var soundKeys = []Key{{
	Name: "sound.volume", Default: "60", Scope: Machine,
	Help:  "From 0 to 100. At 0 there is no sound, and visitors are not offered any.",
	field: single(Number, func(s *Settings) *float64 { return &s.Sound.Volume }, between(0, 100)),
}, {
	Name: "sound.mute", Default: "false", Scope: Machine,
	Help:  "Starts each visit with the sound off. A visitor can turn it on.",
	field: single(Switch, func(s *Settings) *bool { return &s.Sound.Mute }, onOrOff),
}, {
	Name: "sound.output", Example: "hdmi", Scope: Machine,
	Help:  "Part of the name of the device to play on. kiosk doctor lists them. Unset, it is a USB device or a sound board, or else a screen with loudspeakers, or else the headphone socket.",
	field: single(Text, func(s *Settings) *string { return &s.Sound.Output }, anyText),
}}

var machineKeys = []Key{{
	Name: "rotate", Default: "0", Scope: Machine,
	Help:  "Turns the picture and the touch together, clockwise: 0, 90, 180 or 270.",
	field: single(Number, func(s *Settings) *int { return &s.Rotate }, oneOf(0, 90, 180, 270)),
}, {
	Name: "table", Default: "false", Scope: Machine,
	Help:  "For a screen that lies flat: two players race face to face, rather than side by side.",
	field: single(Switch, func(s *Settings) *bool { return &s.Table }, onOrOff),
}, {
	Name: "calibration", Default: "1, 0, 0, 0, 1, 0", Scope: Machine,
	Help:  "Corrects the touch panel; the staff screen works it out. With x and y from 0 to 1, the numbers a to f give ax + by + c and dx + ey + f.",
	field: calibrationField(),
}, {
	Name: "staff_language", Default: "en", Scope: Machine, Options: StaffLanguages,
	Help:  "The language of the staff's screens: en, ja, zh, es, fr, de or ar. On the staff page each browser has its own.",
	field: single(Text, func(s *Settings) *string { return &s.StaffLanguage }, oneOf(StaffLanguages...)),
}, {
	Name: "wifi_country", Example: "FR", Scope: Machine,
	Help:  "The country whose radio rules the kiosk's own Wi-Fi follows, as a two-letter code. Unset, the staff screen asks.",
	field: single(Text, func(s *Settings) *string { return &s.WiFiCountry }, optional(countryCode)),
}, {
	Name: "brightness", Default: "100", Scope: Machine,
	Help:  "Of the backlight, where there is one: 10 to 100.",
	field: single(Number, func(s *Settings) *float64 { return &s.Brightness }, between(10, 100)),
}, {
	Name: "standby", Default: "false", Scope: Machine,
	Help:  "Outside opening hours, puts the screen in standby rather than only painting it black. Some panels feel no touch in standby, and wake only by the clock or a button.",
	field: single(Switch, func(s *Settings) *bool { return &s.Standby }, onOrOff),
}, {
	Name: "connector", Example: "HDMI-A-2", Scope: Machine,
	Help:  "Which of several screens to use; kiosk doctor lists them. Unset, or while that one is unplugged, it is a DSI or DPI panel, or else the first by name.",
	field: single(Text, func(s *Settings) *string { return &s.Connector }, optional(connectorName)),
}, {
	Name: "screen_inches", Example: "7", Scope: Machine,
	Help:  "The screen's diagonal, which sizes the controls. Unset, it is what the display reports, or a guess from its pixels.",
	field: single(Number, func(s *Settings) *float64 { return &s.ScreenInches }, optional(between(2, 120))),
}, {
	Name: "reach", Default: "100", Scope: Machine,
	Help:  "Keeps all play in this percentage of the screen's height, from the bottom, so that a child or someone seated can reach it on a large screen.",
	field: single(Number, func(s *Settings) *float64 { return &s.Reach }, between(30, 100)),
}, {
	Name: "resolution", Example: "1280x720", Scope: Machine,
	Help:  "The video mode, before any rotation. Unset, it is the screen's own, except that a 4K screen gets 1920x1080.",
	field: single(Text, func(s *Settings) *image.Point { return &s.Resolution }, optional(pixels)),
}, {
	Name: "window", Example: "800x480", Scope: Machine, Fixed: true,
	Help:  "Runs in a desktop window of this size rather than on the whole screen.",
	field: single(Text, func(s *Settings) *image.Point { return &s.Window }, optional(pixels)),
}, {
	Name: "data", Example: "/var/lib/puzzle-kiosk", Scope: Machine, Fixed: true,
	Help:  "The folder where the kiosk keeps its files. Unset, it is /var/lib/puzzle-kiosk, or ~/.local/share/puzzle-kiosk for an ordinary user.",
	field: single(Path, func(s *Settings) *string { return &s.Data }, anyText),
}, {
	Name: "pictures", Example: "/var/lib/puzzle-kiosk/pictures", Scope: Machine, Fixed: true,
	Help:  "The folder of pictures. Unset, it is pictures/ in the data folder.",
	field: single(Path, func(s *Settings) *string { return &s.Pictures }, anyText),
}, {
	Name: "seed", Example: "1", Scope: Machine, Fixed: true,
	Help:  "Makes every run deal the same games, for testing.",
	field: single(Number, func(s *Settings) **uint64 { return &s.Seed }, optional(seed)),
}}

var networkKeys = []Key{{
	Name: "web.listen", Example: ":8080", Scope: Machine, Fixed: true,
	Help:  "Keeps the staff page on at this address. It needs a password, from: sudo kiosk password",
	field: single(Text, func(s *Settings) *string { return &s.Web.Listen }, optional(address)),
}, {
	Name: "web.certificate", Example: "/etc/puzzle-kiosk/certificate.pem", Scope: Machine, Fixed: true,
	Help:  "With its key, serves the staff page by HTTPS.",
	field: single(Path, func(s *Settings) *string { return &s.Web.Certificate }, anyText),
}, {
	Name: "web.key", Example: "/etc/puzzle-kiosk/key.pem", Scope: Machine, Fixed: true,
	Help:  "The certificate's private key, readable by the user puzzle-kiosk.",
	field: single(Path, func(s *Settings) *string { return &s.Web.Key }, anyText),
}, {
	Name: "metrics.listen", Example: ":9110", Scope: Machine, Fixed: true,
	Help:  "Serves /healthz and Prometheus's /metrics at this address, with no sign-in.",
	field: single(Text, func(s *Settings) *string { return &s.MetricsListen }, optional(address)),
}}

// HoursKey returns the name of a day's key.
func HoursKey(day time.Weekday) string { return hoursPrefix + strings.ToLower(day.String()) }

func hoursKeys() (keys []Key) {
	for i := range time.Weekday(7) {
		day := (i + time.Monday) % 7
		keys = append(keys, Key{
			Name: HoursKey(day), Default: "open",
			Help:  fmt.Sprintf(`When the screen is lit on %v: "open", "closed", or hours such as "09:30-17:00" or "10:00-12:00, 14:00-17:00".`, day),
			field: single(Text, func(s *Settings) *Day { return &s.Hours.Week[day] }, parseHours),
		})
	}
	return keys
}

func buttonKeys() []Key {
	keys := []Key{{
		Name: "buttons.enabled", Default: "false", Scope: Machine,
		Help:  "Reads buttons on the GPIO pins. Leave it off if a display board uses the same pins. Beside a DPI panel, which uses them all, it is ignored.",
		field: single(Switch, func(s *Settings) *bool { return &s.Buttons.Enabled }, onOrOff),
	}, {
		Name: "buttons.active_high", Default: "false", Scope: Machine,
		Help:  "For buttons wired to 3.3 V, with pull-downs, rather than to ground, with pull-ups.",
		field: single(Switch, func(s *Settings) *bool { return &s.Buttons.ActiveHigh }, onOrOff),
	}, {
		Name: "buttons.invert", Default: "false", Scope: Machine,
		Help:  "Makes arrows steer the gap rather than the tile. It applies to keys and joysticks too.",
		field: single(Switch, func(s *Settings) *bool { return &s.Buttons.Invert }, onOrOff),
	}}
	for i, pin := range []string{"GPIO5", "GPIO6", "GPIO13", "GPIO26", "GPIO16", "GPIO12"} {
		keys = append(keys, Key{
			Name: fmt.Sprint("buttons.", input.Key(i)), Default: pin, Scope: Machine,
			Help:  fmt.Sprintf(`The pin of the %v button, or "" if there is none.`, input.Key(i)),
			field: single(Text, func(s *Settings) *string { return &s.Buttons.Pins[i] }, optional(pinName)),
		})
	}
	return keys
}

func keyboardKeys() (keys []Key) {
	for i, names := range []string{
		"Up", "Down", "Left", "Right", "Return, Keypad Enter, Space, Button 1", "Escape, Backspace, Button 2", "H, Button 3", "Z, Button 4",
	} {
		keys = append(keys, Key{
			Name: fmt.Sprint("keys.", input.Key(i)), Default: names, Scope: Machine,
			Help:  fmt.Sprintf("The keys and joystick buttons that mean %v.", input.Key(i)),
			field: list(func(s *Settings) *[]string { return &s.Keys[i] }, keyName, 0),
		})
	}
	return keys
}

// Split returns a key's section, which may be empty, and the rest of its name.
func (k Key) Split() (section, name string) {
	if section, name, ok := strings.Cut(k.Name, "."); ok {
		return section, name
	}
	return "", k.Name
}

// FindKey returns the key with a name, in any letter case and with - for _. The error suggests the nearest name.
// A top-level key is found under any section too, since a line added at the end of a file falls in the last one.
func FindKey(name string) (Key, error) {
	name = strings.ReplaceAll(strings.ToLower(name), "-", "_")
	if code, ok := titleTag(name); ok {
		return findTitleKey(code)
	}
	if IsExceptionKey(name) {
		return findExceptionKey(name)
	}
	last := name[strings.LastIndex(name, ".")+1:]
	for _, wanted := range []string{name, last} {
		if i := slices.IndexFunc(Keys, func(k Key) bool { return k.Name == wanted }); i >= 0 {
			return Keys[i], nil
		}
	}
	var full, short []string
	for _, key := range Keys {
		_, rest := key.Split()
		full = append(full, key.Name)
		short = append(short, rest)
	}
	nearest, near := suggest.Nearest(name, full)
	nearestShort, shortIsNear := suggest.Nearest(last, short)
	if !near && shortIsNear {
		nearest = full[slices.Index(short, nearestShort)]
	}
	if section, rest := (Key{Name: nearest}).Split(); section != "" {
		return Key{}, phrase.Errorf("there is no setting %q; did you mean %q under [%s]?", suggest.Clip(name), rest, section)
	}
	return Key{}, phrase.Errorf("there is no setting %q; did you mean %q?", suggest.Clip(name), nearest)
}

// resolvePath makes a path in a file relative to that file, so that it means the same from any folder.
func (k Key) resolvePath(v Value) string {
	if k.Kind != Path || v.Source.File == "" || v.Text == "" || filepath.IsAbs(v.Text) {
		return v.Text
	}
	return filepath.Join(filepath.Dir(v.Source.File), v.Text)
}

// ScopeOf returns Exhibit if any of the named settings is the exhibit's, and otherwise Machine.
func ScopeOf(names ...string) Scope {
	for _, name := range names {
		if key, err := FindKey(name); err == nil && key.Scope == Exhibit {
			return Exhibit
		}
	}
	return Machine
}

// keysWith returns Keys, and the keys of the translated titles and the dates that are among some names.
func keysWith(names iter.Seq[string]) []Key {
	following := map[string][]Key{}
	for _, name := range slices.Sorted(names) {
		if tag, ok := titleTag(name); ok {
			following[titleName] = append(following[titleName], titleKey(tag))
		} else if IsExceptionKey(name) {
			key, _ := findExceptionKey(name) // it has been found before
			following[HoursKey(time.Sunday)] = append(following[HoursKey(time.Sunday)], key)
		}
	}
	var keys []Key
	for _, key := range Keys {
		keys = append(append(keys, key), following[key.Name]...)
	}
	return keys
}

// withEntry returns a new map, as other Settings share the old. It is nil if it is empty.
func withEntry[K comparable, V any](old map[K]V, key K, value V, present bool) map[K]V {
	entries := maps.Collect(maps.All(old))
	entries[key] = value
	if !present {
		delete(entries, key)
	}
	if len(entries) == 0 {
		return nil
	}
	return entries
}
