package site

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/site/manifest"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/phrase"
)

// addFonts names those that a manifest's texts need. Each has only the characters of those, so a Japanese one is not 15 MB.
func (s Site) addFonts(ctx context.Context, m *manifest.Manifest) makers {
	characters := s.characters(m)
	made := makers{}
	add := func(path string) string {
		file := "fonts/" + manifest.Digest(versionOf(path)+characters) + ".otf"
		made[file] = func() ([]byte, error) { return subset(ctx, path, characters) }
		return file
	}
	m.Fonts = map[text.FontFile]string{}
	for _, font := range s.Coverage.Fonts(characters) {
		m.Fonts[font] = add(font.Path())
	}
	if s.FontPath != "" {
		m.BrandingFont = add(s.FontPath)
	}
	return made
}

// characters returns each that may be drawn, once and in order.
func (s Site) characters(m *manifest.Manifest) string {
	const addedInLayout = "…×·\u200b"
	seen := map[rune]bool{}
	add := func(texts ...string) {
		for _, r := range strings.Join(texts, "") {
			seen[r] = true
		}
	}
	addCaptions := func(captions exhibit.Captions) {
		for _, c := range captions {
			add(c.Title, c.Credit, c.Description, c.Where, exhibit.HostOf(c.Link))
		}
	}
	for r := ' '; r <= '~'; r++ {
		seen[r] = true
	}
	add(addedInLayout, s.MoreText)
	add(slices.Collect(maps.Values(m.Titles))...)
	for _, messages := range m.Messages {
		add(string(messages.ByID))
	}
	for _, p := range m.Pictures {
		addCaptions(p.Captions)
		for _, detail := range p.Details {
			addCaptions(detail.Captions)
		}
	}
	delete(seen, '\n')
	return string(slices.Sorted(maps.Keys(seen)))
}

// subsetting allows one at a time, for a Pi's memory.
var subsetting sync.Mutex

// subset returns the first font in a file, with only some characters.
func subset(ctx context.Context, path, characters string) ([]byte, error) {
	subsetting.Lock()
	defer subsetting.Unlock()
	cmd := exec.CommandContext(ctx, "hb-subset", "--font-file="+path, "--text-file=-", "--output-file=/dev/stdout",
		"--no-hinting", "--notdef-outline", "--name-IDs=*")
	cmd.Stdin = strings.NewReader(characters)
	data, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s", err, failed.Stderr)
	}
	if err != nil {
		return nil, phrase.Errorf("a font cannot be made ready for browsers%v", phrase.Technical(err))
	}
	return data, nil
}
