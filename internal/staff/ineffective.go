package staff

import (
	"context"
	"maps"
	"slices"
	"strings"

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

// IneffectiveSettings says why any of the settings that have just been saved has no effect.
func (s *Service) IneffectiveSettings(ctx context.Context, saved map[string]string) (reasons []error) {
	_, _ = s.Exhibit.Logo(ctx) // so that its error is known
	names := slices.Collect(maps.Keys(saved))
	for _, u := range s.ineffectiveSettings() {
		if u.err != nil && slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, u.prefix) }) {
			reasons = append(reasons, u.err)
		}
	}
	return reasons
}
