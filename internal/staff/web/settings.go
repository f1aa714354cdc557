package web

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type settingsPage struct {
	Games, Levels, Boards, Race       field
	Languages, Bilingual, OwnLanguage field
	Idle, Turn, Zone, CodePage        field
	Week, Exceptions                  []day
	NewException                      day
	Clock                             staff.Clock
	Problems                          []staff.Problem
}

var (
	usualIdleSeconds = []string{"20", "30", "45", "60", "90", "120", "300", "600"}
	usualTurnSeconds = []string{"0", "120", "180", "300", "600", "900"}
)

func raceName(offered string) phrase.Phrase {
	if offered == "true" {
		return phrase.New("Offered where the screen has room")
	}
	return phrase.New("Not offered")
}

func bilingualName(on string) phrase.Phrase {
	if on == "true" {
		return phrase.New("The first two languages together")
	}
	return phrase.New("One language at a time")
}

func durationName(text string) phrase.Phrase {
	switch seconds, err := strconv.Atoi(text); {
	case err != nil:
		return phrase.New("%s s", text)
	case seconds == 0:
		return phrase.New("No limit")
	case seconds%60 == 0:
		return phrase.Count(seconds/60, "%d minute", "%d minutes")
	default:
		return phrase.Count(seconds, "%d second", "%d seconds")
	}
}

func codePageNames() (names []string) {
	for _, page := range staff.CodePages {
		names = append(names, page.Name)
	}
	return names
}

// orElse names the empty value of a setting.
func orElse(empty phrase.Phrase, name func(string) phrase.Phrase) func(string) phrase.Phrase {
	return func(value string) phrase.Phrase {
		if value == "" {
			return empty
		}
		return name(value)
	}
}

func (x *exchange) settingsPage(f *form) settingsPage {
	s, current, status := x.service, x.service.Settings(), x.service.Overview()
	list := func(name string, label phrase.Phrase) field {
		ticks := x.setting(f, name, strings.Join(current.Items(name), ", "), label)
		if ticks.Err != nil && ticks.Text == "" {
			ticks.Err = phrase.Errorf("tick at least one")
		}
		return ticks
	}
	offered := func(name string, label phrase.Phrase) field {
		key, _ := settings.FindKey(name)
		return list(name, label).offer(key.Options, s.NameOf)
	}
	duration := func(name string, value time.Duration, usual []string, label phrase.Phrase) field {
		return x.setting(f, name, strconv.FormatFloat(value.Seconds(), 'f', -1, 64), label).offer(usual, durationName)
	}
	var languages []string
	for _, language := range s.Snapshot().AllLanguages() {
		languages = append(languages, language.Tag)
	}
	p := settingsPage{
		Games: offered("game", phrase.New("Games")), Levels: offered("level", phrase.New("Levels")),
		Boards:    list("size", phrase.New("Boards")).offer(s.Boards(), s.BoardName),
		Race:      x.setting(f, "race", strconv.FormatBool(current.Race), phrase.New("Two-player races")).offer([]string{"true", "false"}, raceName),
		Languages: list("languages", phrase.New("Visitors’ languages")).offer(languages, s.NameOf),
		Bilingual: x.setting(f, "bilingual", strconv.FormatBool(current.Bilingual), phrase.New("Labels and the invitation")).offer([]string{"false", "true"}, bilingualName),
		OwnLanguage: x.setting(f, "captions_language", current.CaptionsLanguage, phrase.New("Titles and captions are written in")).
			offer(slices.Insert(languages, 0, ""), orElse(phrase.New("The first language"), s.NameOf)),
		Idle: duration("idle_seconds", current.Idle, usualIdleSeconds, phrase.New("Ask “Still there?” after")),
		Turn: duration("turn_seconds", current.VisitLimit, usualTurnSeconds, phrase.New("Time for each visitor")),
		Zone: f.field(zoneField, s.Machine.Zone(), phrase.New("Time zone")).offer(s.Machine.Zones(), func(zone string) phrase.Phrase { return phrase.New("%s", zone) }),
		CodePage: x.setting(f, "captions_encoding", current.Text("captions_encoding"), phrase.New("Letters in older files")).
			offer(slices.Insert(codePageNames(), 0, ""), orElse(phrase.New("As usual for the captions’ language"), staff.CodePageName)),
		Week: x.week(f), Exceptions: x.exceptions(f), NewException: newDay(field{Name: newException, Text: "closed"}),
		Clock: status.Clock, Problems: status.ProblemsWith(staff.TopicSettings),
	}
	p.Boards.Help = phrase.New("With none ticked, each game offers its usual sizes.")
	p.Turn.Help = phrase.New("A limit keeps a queue moving. Visitors get 20 seconds’ warning.")
	p.CodePage.Help = phrase.New("Change this only if letters from a captions sheet or a zip file look wrong.")
	return p
}

func showSettings(x *exchange) error { return x.show("settings", x.settingsPage(&form{})) }

func saveSettings(x *exchange) error {
	f := readForm(x.PostForm, readSetting)
	if date := x.PostForm.Get(newExceptionDate); date != "" {
		f.changes[settings.ExceptionKey(settings.Date(date))] = entered(newException, "", x.PostForm)
	}
	saved := x.saveSettings(f)
	if f.isRefused() {
		return x.showRefused("settings", x.settingsPage(f), f)
	}
	return x.finish("/settings", x.savedNotice(saved), nil)
}
