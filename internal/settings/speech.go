package settings

import "puzzlekiosk/internal/sound/speech"

var speechKeys = []Key{{
	Name: "speech.volume", Example: "70", Scope: Machine,
	Help:  "How loud speech and recordings start, from 0 to 100. At 0 visitors are offered neither. Unset, it is the sound's volume.",
	field: single(Number, func(s *Settings) **float64 { return &s.Speech.Volume }, optional(pointerTo(between(0, 100)))),
}, {
	Name: "speech.speed", Default: "160", Scope: Machine,
	Help:  "How fast the voice starts, in words a minute: 80 to 400.",
	field: single(Number, func(s *Settings) *float64 { return &s.Speech.Speed }, between(speech.Slowest, speech.Fastest)),
}, {
	Name: "speech.output", Example: "usb", Scope: Machine,
	Help:  "Part of the name of the device that speech plays on, such as a headset. Unset, it is the sound's.",
	field: single(Text, func(s *Settings) *string { return &s.Speech.Output }, anyText),
}}

var keypadKeys = []Key{{
	Name: "keys.speech", Default: "S", Scope: Machine,
	Help:  "The keys that start speech, and then repeat it. This and the next three pass over a key that has a meaning above.",
	field: list(func(s *Settings) *[]string { return &s.Speech.StartKeys }, keyName, 0),
}, {
	Name: "keys.headphones_in", Default: "F15", Scope: Machine,
	Help:  "What a keypad sends when headphones are plugged in, which starts speech.",
	field: list(func(s *Settings) *[]string { return &s.Speech.InKeys }, keyName, 0),
}, {
	Name: "keys.headphones_out", Default: "F16", Scope: Machine,
	Help:  "What it sends when they are pulled out, which stops speech.",
	field: list(func(s *Settings) *[]string { return &s.Speech.OutKeys }, keyName, 0),
}, {
	Name: "keys.speech_volume", Default: "F17", Scope: Machine,
	Help:  "The keys that go round the volumes of speech.",
	field: list(func(s *Settings) *[]string { return &s.Speech.VolumeKeys }, keyName, 0),
}}

// pointerTo is for a value whose zero must be told from none.
func pointerTo[T any](parse parser[T]) parser[*T] {
	return func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	}
}
