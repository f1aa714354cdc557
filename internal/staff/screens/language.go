package screens

import (
	"context"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/phrase"
)

const languageKey = "staff_language"

// tr translates a format, which must be a literal, and fills it in. It is for composing:
// words that are kept for longer are kept as a phrase, since the language may change.
func (s *Staff) tr(format string, args ...any) string { return s.language.Tr(format, args...) }

// verbatim is for a name, which is the same in every language.
func verbatim(name string) phrase.Phrase { return phrase.Join([]string{name}, "") }

// followLanguage puts the staff's language in force.
func (s *Staff) followLanguage(k *ui.Kit) {
	if tag := s.service.Settings().StaffLanguage; tag != k.Language {
		k.Language = tag
		s.language = staff.Phrases(tag)
		s.rightToLeft = text.RightToLeft(s.nameOfLanguage(tag))
	}
	k.Mirrored = s.rightToLeft && (!s.IsOpen() || !s.top().neverMirrored)
}

// nameOfLanguage returns what a language calls itself.
func (s *Staff) nameOfLanguage(tag string) string { return s.service.Snapshot().Catalog.In(tag).Name() }

// languageLink has the globe, which needs no reading.
func (s *Staff) languageLink() ui.Control {
	link := s.link(verbatim(s.nameOfLanguage(s.kit.Language)), art.Globe, func() *screen { return s.staffLanguage(s.pop) })
	link.ID = languageKey
	return link
}

func (s *Staff) staffLanguage(next func()) *screen {
	return formScreen(func() form {
		chosen := choice[string]{
			scope: settings.ScopeOf(languageKey), id: languageKey, stored: s.service.Settings().StaffLanguage,
			save: func(ctx context.Context, tag string) error {
				return s.service.SetSettings(ctx, map[string]string{languageKey: tag})
			},
		}
		f := form{title: phrase.New("Language for staff"), columns: 4, next: s.primary(phrase.New("Continue"), art.Check, next)}
		for _, tag := range settings.StaffLanguages {
			c := s.option(verbatim(s.nameOfLanguage(tag)), art.NoIcon, tag == chosen.shown(s), func() { chosen.set(s, tag) })
			c.ID = tag
			f.tiles = append(f.tiles, c)
		}
		return f
	})
}
