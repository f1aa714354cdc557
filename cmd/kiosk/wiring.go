package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/lang"
	"puzzlekiosk/internal/settings"
)

func languageFolder(s settings.Settings) string { return filepath.Join(s.Pictures, "languages") }

// languageFiles returns a text that changes when any of them does.
func languageFiles(s settings.Settings) (state string) {
	entries, _ := os.ReadDir(languageFolder(s))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			state += fmt.Sprintln(info.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return state
}

// languages returns the messages, and those of the languages asked for that there are messages in.
func languages(s settings.Settings) (book *lang.Book, offered []string, err error) {
	folder := languageFolder(s)
	book, err = lang.Load(os.DirFS(folder))
	for _, tag := range s.Languages {
		if base, _, _ := strings.Cut(tag, "-"); book.Has(tag) || book.Has(base) {
			offered = append(offered, tag)
		} else {
			err = errors.Join(err, fmt.Errorf("the language %q is not built in, and there is no %s.toml in %s", tag, tag, folder))
		}
	}
	if len(offered) == 0 {
		offered = []string{"en"}
	}
	return book, offered, err
}

func gameConfig(s settings.Settings, languages []string) game.Config {
	c := game.Config{
		Games: s.Games, Sizes: s.Sizes, Levels: s.Levels, Languages: languages, Idle: s.Idle, Turn: s.VisitLimit,
		Title: s.Look.Title, Logo: s.Look.Logo != "", Ground: s.Look.Ground, Accent: s.Look.Accent, Reach: s.Reach / 100,
		Sound: s.Sound.Volume > 0, Muted: s.Sound.Mute, Invert: s.Buttons.Invert,
	}
	selects := map[input.Source]bool{input.Buttons: s.Buttons.Pins[input.KeySelect] != ""}
	for _, name := range s.Keys[input.KeySelect] {
		if strings.HasPrefix(name, "Button") {
			selects[input.Joystick] = true
		} else {
			selects[input.Keyboard] = true
		}
	}
	for _, source := range []input.Source{input.Keyboard, input.Buttons, input.Joystick} {
		if !selects[source] {
			c.ArrowsAlone = append(c.ArrowsAlone, source)
		}
	}
	return c
}

// dealer is not seeded from the clock, which a Pi may start at the same time every day.
func dealer(s settings.Settings) *rand.Rand {
	seed := rand.Uint64()
	if s.Seed != nil {
		seed = *s.Seed
	}
	return rand.New(rand.NewPCG(seed, 0))
}

func keymap(s settings.Settings) map[input.Key][]string {
	keys := map[input.Key][]string{}
	for key, names := range s.Keys {
		keys[input.Key(key)] = names
	}
	return keys
}
