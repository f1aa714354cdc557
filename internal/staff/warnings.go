package staff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/settings"
)

// Warnings returns what may disappoint visitors in a picture that can be shown.
func (s *Service) Warnings(entry exhibit.Entry) (warnings []error) {
	if entry.Err != nil {
		return nil
	}
	if entry.TooSmall != nil {
		warnings = append(warnings, entry.TooSmall.Phrase().Err())
	}
	var texts []string
	for _, tag := range slices.Sorted(maps.Keys(entry.Captions)) {
		caption := entry.Captions[tag]
		texts = append(texts, caption.Title, caption.Credit, caption.Description)
	}
	if err := s.checkFonts(texts...); err != nil {
		warnings = append(warnings, err)
	}
	return warnings
}

func (s *Service) exhibitWarnings(entries []exhibit.Entry) (warnings problemList) {
	look := s.Settings().Look
	warnings.add(TopicSettings, settings.TitleKey(""), s.checkFonts(look.Title))
	for _, tag := range slices.Sorted(maps.Keys(look.Titles)) {
		warnings.add(TopicSettings, settings.TitleKey(tag), s.checkFonts(look.Titles[tag]))
	}
	for _, entry := range entries {
		for _, err := range s.Warnings(entry) {
			warnings.add(TopicPicture, entry.Name, err)
		}
	}
	return warnings
}

// checkFonts names the first few characters that no font has.
func (s *Service) checkFonts(texts ...string) error {
	const most = 5
	missing := s.fonts.Missing(strings.Join(texts, " "))
	if len(missing) == 0 {
		return nil
	}
	var names []string
	for _, r := range missing {
		names = append(names, fmt.Sprintf("%c (%U)", r, r))
	}
	return phrase.Errorf("visitors see a box for each character that no font has: %v", phrase.List(names, most))
}
