package staff

import (
	"fmt"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

// Warnings returns what staff should look at, in a picture that can be shown.
func (e *Exhibit) Warnings(entry exhibit.Entry) (warnings []error) {
	if entry.Err != nil {
		return nil
	}
	if !entry.Doubt.IsZero() {
		warnings = append(warnings, entry.Doubt.Err())
	}
	if entry.TooSmall != nil {
		warnings = append(warnings, entry.TooSmall.Phrase().Err())
	}
	var missing []rune
	check := func(captions exhibit.Captions) {
		for _, caption := range captions {
			for _, text := range [...]string{caption.Title, caption.Credit, caption.Description, caption.Where} {
				missing = append(missing, e.fonts.Missing(text)...)
			}
		}
	}
	check(entry.Captions)
	for _, detail := range entry.Details {
		check(detail.Captions)
	}
	if err := fontWarning(missing); err != nil {
		warnings = append(warnings, err)
	}
	return warnings
}

func (e *Exhibit) allWarnings(entries []exhibit.Entry) (warnings problemList) {
	for _, setting := range e.service.doubtfulSettings() {
		warnings.add(setting.topic, "", setting.err)
	}
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(entry exhibit.Entry) bool { return !entry.Hidden() }) {
		warnings.add(TopicFolder, "", phrase.Errorf("all the exhibit’s pictures are hidden, so visitors get those that the kiosk came with"))
	}
	for _, entry := range entries {
		for _, err := range e.Warnings(entry) {
			warnings.add(TopicPicture, entry.Name, err)
		}
	}
	return warnings
}

// fontWarning names the first few characters that no font has, if there are any.
func fontWarning(missing []rune) error {
	const most = 5
	if len(missing) == 0 {
		return nil
	}
	var names []string
	slices.Sort(missing)
	for _, r := range slices.Compact(missing) {
		names = append(names, fmt.Sprintf("%c (%U)", r, r))
	}
	return phrase.Errorf("visitors see a box for each character that no font has: %v", phrase.List(names, most))
}
