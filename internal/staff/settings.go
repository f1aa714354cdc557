package staff

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
)

// SetSettings saves values, given by key as a flag would give them. If any is wrong, none is saved.
func (s *Service) SetSettings(ctx context.Context, changes map[string]string) error {
	return s.ChangeSettings(ctx, changes, nil)
}

// ChangeSettings is SetSettings for a form. was has the values that it showed, and a key
// that someone else has changed from that meanwhile is refused with a Clash, in a settings.KeyErrors.
func (s *Service) ChangeSettings(ctx context.Context, changes, was map[string]string) error {
	scope := settings.ScopeOf(slices.Collect(maps.Keys(changes))...)
	return s.change(ctx, scope, func() error {
		if clashes := s.Clashes(changes, was); len(clashes) > 0 {
			return clashes
		}
		return s.saveSettings(changes)
	})
}

// Clashes returns those that ChangeSettings would meet now.
func (s *Service) Clashes(changes, was map[string]string) settings.KeyErrors {
	current, clashes := s.settings.Current(), settings.KeyErrors{}
	for name, seen := range was {
		key, err := settings.FindKey(name)
		if err == nil && !current.Means(key, seen) && !current.Means(key, changes[name]) {
			clashes[key.Name] = &Clash{Stored: current.Text(name)}
		}
	}
	return clashes
}

// UpdateSetting saves a value that depends on the present one, such as the next
// step up. next is given the settings as all earlier changes have left them.
func (s *Service) UpdateSetting(ctx context.Context, name string, next func(settings.Settings) string) error {
	return s.change(ctx, settings.ScopeOf(name), func() error {
		return s.saveSettings(map[string]string{name: next(s.settings.Current())})
	})
}

// SetOffered puts one game, level, size or language in or out of its list. The last game or level stays, and so does the first language.
func (s *Service) SetOffered(ctx context.Context, name, item string, offered bool) error {
	key, err := settings.FindKey(name)
	if err != nil {
		return err
	}
	return s.UpdateSetting(ctx, name, func(current settings.Settings) string {
		items := current.Items(key.Name)
		switch i := slices.Index(items, item); {
		case offered && i < 0:
			items = append(items, item)
		case !offered && i == 0 && key.Name == "languages":
		case !offered && i >= 0 && (len(items) > 1 || key.Name == "size"):
			items = slices.Delete(items, i, i+1)
		}
		sortAsOptions(key, items[min(1, len(items)):])
		return strings.Join(items, ", ")
	})
}

func sortAsOptions(key settings.Key, items []string) {
	slices.SortStableFunc(items, func(a, b string) int { return slices.Index(key.Options, a) - slices.Index(key.Options, b) })
}

// StartOn has visits start on one of the games, levels or languages that are offered.
func (s *Service) StartOn(ctx context.Context, name, item string) error {
	key, err := settings.FindKey(name)
	if err != nil {
		return err
	}
	return s.UpdateSetting(ctx, name, func(current settings.Settings) string {
		others := slices.DeleteFunc(current.Items(key.Name), func(other string) bool { return other == item })
		sortAsOptions(key, others)
		return strings.Join(slices.Insert(others, 0, item), ", ")
	})
}

// CopyHours gives one day's opening hours to the others that are not closed.
func (s *Service) CopyHours(ctx context.Context, from time.Weekday) error {
	return s.change(ctx, settings.Exhibit, func() error {
		week, changes := s.settings.Current().Hours.Week, map[string]string{}
		for day := range time.Weekday(7) {
			if !week[day][0].IsZero() && !week[from][0].IsZero() {
				changes[settings.HoursKey(day)] = week[from].String()
			}
		}
		return s.settings.Set(changes)
	})
}

// saveSettings saves values by key. A logo that they replace becomes a hidden picture. The caller has its turn in the queue.
func (s *Service) saveSettings(changes map[string]string) error {
	changes = s.keepingCaptionsLanguage(changes)
	save := func() error { return s.settings.Set(changes) }
	for name, value := range changes {
		key, err := settings.FindKey(name)
		if err == nil && key.Name == "look.logo" && value != s.settings.Current().Look.Logo {
			return s.Exhibit.folder.ChangeLogo(save)
		}
	}
	return save()
}

// keepingCaptionsLanguage adds the change that leaves what has been written in its own language, when another is put first.
func (s *Service) keepingCaptionsLanguage(changes map[string]string) map[string]string {
	const key = "captions_language"
	current := s.settings.Current()
	languages, areChanged := changes["languages"]
	next, wrong := current.With([]settings.Value{{Key: "languages", Text: languages}})
	if _, isGiven := changes[key]; isGiven || !areChanged || len(wrong) > 0 || next.OwnLanguage() == current.OwnLanguage() {
		return changes
	}
	written := map[string]bool{"": current.Look.Title != ""}
	for tag := range current.Look.Titles {
		written[tag] = true
	}
	for _, entry := range s.Exhibit.Pictures() {
		for tag, caption := range entry.Captions {
			written[tag] = written[tag] || caption != exhibit.Caption{}
		}
	}
	// On a new kiosk, staff often write first, and only then say which language that was in.
	wasNeverSaid := !current.IsSet("languages") && len(written) == 1
	wasAnother := written[current.OwnLanguage()] && !written[next.OwnLanguage()]
	if !written[""] || wasNeverSaid || wasAnother {
		return changes
	}
	changes = maps.Clone(changes)
	changes[key] = current.OwnLanguage()
	return changes
}
