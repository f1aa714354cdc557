package kiosk

import (
	"math/rand/v2"
	"strings"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit"
)

func visitConfig(snapshot staff.Snapshot) visit.Config {
	s := snapshot.Settings
	headings := text.Serif
	if s.Look.Font == settings.Sans {
		headings = text.Sans
	}
	return visit.Config{
		Games: s.Games, Sizes: s.Sizes, Levels: s.Levels, Languages: snapshot.Languages, Idle: s.Idle, VisitLimit: s.VisitLimit,
		CaptionLanguages: s.CaptionLanguages(), Title: s.Look.TitleIn, Logo: snapshot.LogoKey, Ground: s.Look.Ground, Accent: s.Look.Accent, Reach: s.Reach / 100,
		HeadingFont: headings, BrandingFont: snapshot.Font,
		Sound: s.Sound.Volume > 0, Muted: s.Sound.Mute, SteerGap: s.Buttons.Invert,
		Race: s.Race, FaceToFace: s.Table, Bilingual: s.Bilingual,
		Speech:     speech.Manner{Volume: int(s.SpeechVolume()), Speed: int(s.Speech.Speed)},
		SpeechKeys: visit.SpeechKeys{Speech: s.Speech.StartKeys, HeadphonesIn: s.Speech.InKeys, HeadphonesOut: s.Speech.OutKeys, Volume: s.Speech.VolumeKeys},
	}
}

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
