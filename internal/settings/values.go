package settings

import (
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/image/colornames"
	"golang.org/x/text/language"

	"puzzlekiosk/display/drm"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/internal/words/visitor"
)

// Kind is the form of a key's value.
type Kind uint8

// The kinds. As text, a List has commas between its items.
const (
	Text Kind = iota
	Path
	Number
	Switch
	List
)

// field connects a key to its place in Settings.
type field struct {
	Kind Kind
	// set parses text into the place. After an error, the place is unchanged.
	set func(*Settings, string) error
	// items prints what is in the place. Only a List has it.
	items func(*Settings) []string
}

type parser[T any] func(string) (T, error)

func single[T any](kind Kind, place func(*Settings) *T, parse parser[T]) field {
	return field{Kind: kind, set: func(s *Settings, text string) error {
		value, err := parse(strings.TrimSpace(text))
		if err == nil {
			*place(s) = value
		}
		return err
	}}
}

func list[T comparable](place func(*Settings) *[]T, parse parser[T], least int) field {
	f := single(List, place, func(text string) (values []T, _ error) {
		for _, item := range splitItems(text) {
			value, err := parse(item)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
		if len(values) < least {
			return nil, phrase.Errorf("it cannot be empty")
		}
		return values, nil
	})
	f.items = func(s *Settings) []string { return printEach(*place(s)) }
	return f
}

// calibrationField is a List of fixed length, whose items may repeat.
func calibrationField() field {
	f := single(List, func(s *Settings) *input.Matrix { return &s.Calibration }, matrix)
	f.items = func(s *Settings) []string { return printEach(s.Calibration[:]) }
	return f
}

func printEach[T any](values []T) (texts []string) {
	for _, value := range values {
		texts = append(texts, fmt.Sprint(value))
	}
	return texts
}

func splitItems(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

func optional[T any](parse parser[T]) parser[T] {
	return func(text string) (none T, _ error) {
		if text == "" {
			return none, nil
		}
		return parse(text)
	}
}

func oneOf[T any](options ...T) parser[T] {
	return func(text string) (T, error) { return suggest.Choose(text, options) }
}

func anyText(text string) (string, error) { return text, nil }

func onOrOff(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "yes", "on", "1":
		return true, nil
	case "no", "off", "0":
		return false, nil
	}
	return suggest.Choose(text, []bool{true, false})
}

func between(least, most float64) parser[float64] {
	return func(text string) (float64, error) {
		// No setting reaches thousands with a separator, so a comma can only be a decimal one.
		n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		if err == nil && n >= least && n <= most {
			return n, nil
		}
		return 0, phrase.Errorf("%q is not a number from %v to %v", suggest.Clip(text), least, most)
	}
}

func seconds(least, most float64) parser[time.Duration] {
	return func(text string) (time.Duration, error) {
		n, err := between(least, most)(text)
		return time.Duration(n * float64(time.Second)), err
	}
}

func colour(text string) (color.NRGBA, error) {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if rgb, err := hex.DecodeString(digits); err == nil && len(rgb) == 3 {
		return color.NRGBA{rgb[0], rgb[1], rgb[2], 0xff}, nil
	}
	if named, ok := colornames.Map[strings.ToLower(text)]; ok {
		return color.NRGBA(named), nil
	}
	return color.NRGBA{}, phrase.Errorf(`%q is not a colour, such as "#1a2b3c" or "navy"`, suggest.Clip(text))
}

// IsFontFile reports whether a name is that of a TrueType or OpenType font.
func IsFontFile(name string) bool {
	return slices.Contains([]string{".ttf", ".otf"}, strings.ToLower(filepath.Ext(name)))
}

func headingFont(text string) (string, error) {
	if name := strings.ToLower(text); name == Serif || name == Sans {
		return name, nil
	}
	if !IsFontFile(text) {
		return "", phrase.Errorf(`%q is not "serif", "sans" or the name of a .ttf or .otf file`, suggest.Clip(text))
	}
	return text, nil
}

func languageTag(text string) (string, error) {
	tag, err := visitor.CanonicalTag(text)
	if err != nil {
		return "", phrase.Errorf("%q is not a language's code, such as en, ja, zh, es, fr, de or ar", suggest.Clip(text))
	}
	return tag, nil
}

func countryCode(text string) (string, error) {
	region, err := language.ParseRegion(text)
	if err != nil || !region.IsCountry() {
		return "", phrase.Errorf("%q is not a country's code, such as FR or JP", suggest.Clip(text))
	}
	return region.String(), nil
}

func address(text string) (string, error) {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	_, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", phrase.Errorf(`%q is not an address and port, such as ":8080" or "127.0.0.1:8080"`, suggest.Clip(strings.TrimPrefix(text, ":")))
	}
	return text, nil
}

func matrix(text string) (m input.Matrix, _ error) {
	numbers := splitItems(text)
	if len(numbers) != len(m) {
		return m, phrase.Errorf("it has %d numbers rather than %d", len(numbers), len(m))
	}
	for i, number := range numbers {
		n, err := between(-1000, 1000)(number)
		if err != nil {
			return m, err
		}
		m[i] = n
	}
	if _, ok := m.Inverse(); !ok {
		return m, phrase.Errorf("it would put every touch on one line")
	}
	return m, nil
}

func seed(text string) (*uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return nil, phrase.Errorf("%q is not a whole number of 0 or more", suggest.Clip(text))
	}
	return &n, nil
}

var pixelsPattern = regexp.MustCompile(`^(\d{3,4}) *[xX×] *(\d{3,4})$`)

func pixels(text string) (image.Point, error) {
	const least, most = 240, 7680
	if match := pixelsPattern.FindStringSubmatch(text); match != nil {
		w, _ := strconv.Atoi(match[1])
		h, _ := strconv.Atoi(match[2])
		if min(w, h) >= least && max(w, h) <= most {
			return image.Pt(w, h), nil
		}
	}
	return image.Point{}, phrase.Errorf("%q is not width x height, such as 800x480, each %d to %d", suggest.Clip(text), least, most)
}

var pinPattern = regexp.MustCompile(`^(?i:gpio|bcm)? *0?(\d\d?)$`)

func pinName(text string) (string, error) {
	if strings.EqualFold(text, "none") {
		return "", nil
	}
	if match := pinPattern.FindStringSubmatch(text); match != nil {
		return "GPIO" + match[1], nil
	}
	return "", phrase.Errorf(`%q is not a pin's name, such as "GPIO5"`, suggest.Clip(text))
}

func connectorName(text string) (string, error) {
	if name, ok := drm.ParseName(text); ok {
		return name, nil
	}
	return "", phrase.Errorf(`%q is not a connector's name, such as "HDMI-A-1" or "DSI-1"`, suggest.Clip(text))
}

func keyName(text string) (string, error) {
	switch {
	case slices.Contains(KeyNames, text):
		return text, nil
	case strings.EqualFold(text, "enter"):
		return "Return", nil
	case strings.EqualFold(text, "esc"):
		return "Escape", nil
	}
	return suggest.Choose(text, KeyNames)
}

// KeyNames lists what the keys section may name: keys as SDL spells them, and a joystick's buttons.
var KeyNames = keyNames()

func keyNames() []string {
	names := slices.Concat(splitItems(
		"Up, Down, Left, Right, Return, Escape, Space, Backspace, Tab, Insert, Delete, Home, End, PageUp, PageDown, "+
			"Left Ctrl, Right Ctrl, Left Shift, Right Shift, Left Alt, Right Alt, Keypad Enter",
	), strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", ""))
	for _, series := range []struct {
		prefix      string
		first, last int
	}{{"F", 1, 24}, {"Keypad ", 0, 9}, {"Button ", 1, 32}} {
		for n := series.first; n <= series.last; n++ {
			names = append(names, series.prefix+strconv.Itoa(n))
		}
	}
	return names
}

func parseCodePage(text string) (*files.CodePage, error) {
	codePage, err := files.ParseCodePage(text)
	return &codePage, err
}
