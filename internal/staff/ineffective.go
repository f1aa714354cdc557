package staff

import (
	"context"
	"maps"
	"slices"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// ineffectiveSetting is one that is right in itself, but has no effect.
type ineffectiveSetting struct {
	// prefix starts the names of its keys.
	prefix string
	topic  Topic
	err    error // nil if it is in use
}

var errHoursNeedClock = phrase.Errorf("the opening hours have no effect until the kiosk knows the time; set its clock, or give it a network")

func (s *Service) ineffectiveSettings() []ineffectiveSetting {
	snapshot := s.snapshot.Load()
	hours := ineffectiveSetting{prefix: "hours.", topic: TopicMachine}
	if !snapshot.Settings.Hours.Always() && !s.Machine.Clock().Known {
		hours.err = errHoursNeedClock
	}
	return []ineffectiveSetting{
		{"languages", TopicSettings, snapshot.languageErr},
		{"look.logo", TopicSettings, s.Exhibit.library.Logo().Err()},
		{"look.font", TopicSettings, snapshot.FontErr},
		hours,
	}
}

// doubtfulSettings are in use, but not quite as staff would expect.
func (s *Service) doubtfulSettings() []ineffectiveSetting {
	look, noRoom := s.Settings().Look, s.checkBoards()
	all := []ineffectiveSetting{{"size", TopicSettings, noRoom}}
	titles := maps.Collect(maps.All(look.Titles))
	titles[""] = look.Title
	for _, tag := range slices.Sorted(maps.Keys(titles)) {
		err := fontWarning(s.Exhibit.fonts.Missing(titles[tag]))
		if settings.IsTooLong(titles[tag]) {
			err = phrase.Errorf("it is so long that the screen may cut it short; keep it to %d letters", settings.LongestTitle)
		}
		if err != nil {
			all = append(all, ineffectiveSetting{settings.TitleKey(tag), TopicSettings, phrase.Errorf("%v: %w", phrase.New("The exhibit’s title"), err)})
		}
	}
	return all
}

// IneffectiveSettings says why any of the settings that have just been saved has no effect.
func (s *Service) IneffectiveSettings(ctx context.Context, saved map[string]string) (reasons []error) {
	_, _ = s.Exhibit.Logo(ctx) // so that its error is known
	names := slices.Collect(maps.Keys(saved))
	for _, u := range slices.Concat(s.ineffectiveSettings(), s.doubtfulSettings()) {
		if u.err != nil && slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, u.prefix) }) {
			reasons = append(reasons, u.err)
		}
	}
	return reasons
}
