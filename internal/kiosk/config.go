package kiosk

import (
	"math/rand/v2"
	"strings"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/settings"
)

func sourcesWithNoSelect(s settings.Settings) (sources []input.Source) {
	hasSelect := map[input.Source]bool{input.Buttons: s.Buttons.Pins[input.KeySelect] != ""}
	for _, name := range s.Keys[input.KeySelect] {
		if strings.HasPrefix(name, "Button") {
			hasSelect[input.Joystick] = true
		} else {
			hasSelect[input.Keyboard] = true
		}
	}
	for _, source := range []input.Source{input.Keyboard, input.Buttons, input.Joystick} {
		if !hasSelect[source] {
			sources = append(sources, source)
		}
	}
	return sources
}

// newRand takes a seed, or nil for a random one. It does not use the clock, which a Pi may start at the same time every day.
func newRand(seed *uint64) *rand.Rand {
	if seed == nil {
		seed = new(rand.Uint64())
	}
	return rand.New(rand.NewPCG(*seed, 0))
}

func keymap(s settings.Settings) map[input.Key][]string {
	keys := map[input.Key][]string{}
	for key, names := range s.Keys {
		keys[input.Key(key)] = names
	}
	return keys
}
