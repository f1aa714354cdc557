package staff

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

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
		current, clashes := s.settings.Current(), settings.KeyErrors{}
		for name, seen := range was {
			key, err := settings.FindKey(name)
			if err == nil && !current.Means(key, seen) && !current.Means(key, changes[name]) {
				clashes[key.Name] = &Clash{Stored: current.Text(name)}
			}
		}
		if len(clashes) > 0 {
			return clashes
		}
		return s.saveSettings(changes)
	})
}

// UpdateSetting saves a value that depends on the present one, such as the next
// step up. next is given the settings as all earlier changes have left them.
func (s *Service) UpdateSetting(ctx context.Context, name string, next func(settings.Settings) string) error {
	return s.change(ctx, settings.ScopeOf(name), func() error {
		return s.settings.Set(map[string]string{name: next(s.settings.Current())})
	})
}

// SetOffered puts one game, level or language in or out of its list. The last one stays,
// and so does the first, which visits start on, unless it is the one taken out.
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
		case !offered && i >= 0 && len(items) > 1:
			items = slices.Delete(items, i, i+1)
		}
		sortAsOptions(key, items[1:])
		return strings.Join(items, ", ")
	})
}

func sortAsOptions(key settings.Key, items []string) {
	slices.SortStableFunc(items, func(a, b string) int { return slices.Index(key.Options, a) - slices.Index(key.Options, b) })
}

// StartOnNext has visits start on the next game, level or language of those offered.
func (s *Service) StartOnNext(ctx context.Context, name string) error {
	key, err := settings.FindKey(name)
	if err != nil {
		return err
	}
	return s.UpdateSetting(ctx, name, func(current settings.Settings) string {
		items := current.Items(key.Name)
		first := items[0]
		sortAsOptions(key, items)
		next := (slices.Index(items, first) + 1) % len(items)
		items = slices.Concat(items[next:], items[:next])
		sortAsOptions(key, items[1:])
		return strings.Join(items, ", ")
	})
}

// CopyHours gives every day the opening hours of one.
func (s *Service) CopyHours(ctx context.Context, from time.Weekday) error {
	return s.change(ctx, settings.Exhibit, func() error {
		hours := s.settings.Current().Hours.Week[from].String()
		week := map[string]string{}
		for day := range time.Weekday(7) {
			week[settings.HoursKey(day)] = hours
		}
		return s.settings.Set(week)
	})
}

// saveSettings saves values by key. A logo that they replace becomes a hidden picture. The caller has its turn in the queue.
func (s *Service) saveSettings(changes map[string]string) error {
	save := func() error { return s.settings.Set(changes) }
	for name, value := range changes {
		key, err := settings.FindKey(name)
		if err == nil && key.Name == "look.logo" && value != s.settings.Current().Look.Logo {
			return s.Exhibit.folder.ChangeLogo(save)
		}
	}
	return save()
}
