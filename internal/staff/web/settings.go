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
	Games, Levels, Boards, Languages setting
	Idle, Turn, CodePage             setting
	Week, Exceptions                 []day
	NewException                     day
	Clock                            staff.Clock
	Zone                             string
	Zones                            []string
	Race, Bilingual                  setting
	Problems                         []staff.Problem
}

// offerNames are what visitors know each game and level as.
var offerNames = map[string]phrase.Phrase{
	"slide": phrase.New("Slide"), "jigsaw": phrase.New("Jigsaw"), "place": phrase.New("Tiles"),
	"easy": phrase.New("Easy"), "normal": phrase.New("Medium"), "hard": phrase.New("Hard"),
}

func offerName(name string) phrase.Phrase {
	if known, ok := offerNames[name]; ok {
		return known
	}
	return phrase.New("%s", name)
}

var (
	usualBoards      = []string{"2x2", "3x2", "3x3", "4x3", "4x4", "5x4", "5x5", "6x6", "24 pieces", "48 pieces", "100 pieces", "150 pieces", "300 pieces"}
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

func boardName(size string) phrase.Phrase {
	if pieces, err := strconv.Atoi(strings.TrimSuffix(size, " pieces")); err == nil {
		return phrase.New("Jigsaw of %d", pieces)
	}
	return phrase.New("%s", strings.Replace(size, "x", " × ", 1))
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

func codePageSetting(f settingForm) setting {
	s := f.setting("captions_encoding", f.current.Text("captions_encoding"), phrase.New("Letters in older files"),
		phrase.New("Change this only if letters from a captions sheet or a zip file look wrong."))
	return s.offer(append([]string{""}, codePageNames()...), func(name string) phrase.Phrase {
		if name == "" {
			return phrase.New("As usual for the first language")
		}
		return staff.CodePageName(name)
	})
}

func codePageNames() (names []string) {
	for _, page := range staff.CodePages {
		names = append(names, page.Name)
	}
	return names
}

func (x *exchange) settingsPage(f settingForm) settingsPage {
	status := x.service.Status()
	list := func(name string, label, help phrase.Phrase) setting {
		ticks := f.setting(name, strings.Join(f.current.Items(name), ", "), label, help)
		if ticks.Err != nil && ticks.Text == "" {
			ticks.Err = phrase.Errorf("tick at least one")
		}
		return ticks
	}
	offered := func(name string, label phrase.Phrase) setting {
		key, _ := settings.FindKey(name)
		return list(name, label, phrase.Phrase{}).offer(key.Options, offerName)
	}
	duration := func(name string, value time.Duration, usual []string, label, help phrase.Phrase) setting {
		return f.setting(name, strconv.FormatFloat(value.Seconds(), 'f', -1, 64), label, help).offer(usual, durationName)
	}
	var languages []string
	for _, language := range x.service.Snapshot().AllLanguages() {
		languages = append(languages, language.Tag)
	}
	zone, zones := x.service.Machine.Zone(), x.service.Machine.Zones()
	if !slices.Contains(zones, zone) {
		zones = append(zones, zone)
	}
	return settingsPage{
		Zone: zone, Zones: zones,
		Week: week(f), Exceptions: exceptions(f, x.service.Machine.Today()), NewException: newDay(setting{Name: newException, Text: "closed"}),
		Games:  offered("game", phrase.New("Games")),
		Levels: offered("level", phrase.New("Levels")),
		Boards: list("size", phrase.New("Boards"), phrase.New("With none ticked, each game offers its usual sizes.")).offer(usualBoards, boardName),
		Race:   f.setting("race", strconv.FormatBool(f.current.Race), phrase.New("Two-player races"), phrase.Phrase{}).offer([]string{"true", "false"}, raceName),
		Languages: list("languages", phrase.New("Visitors’ languages"), phrase.New("The first is the exhibit’s own, in which captions are written.")).
			offer(languages, x.languageName),
		Bilingual: f.setting("bilingual", strconv.FormatBool(f.current.Bilingual), phrase.New("Labels and the invitation"), phrase.Phrase{}).
			offer([]string{"false", "true"}, bilingualName),
		Idle: duration("idle_seconds", f.current.Idle, usualIdleSeconds, phrase.New("Ask “Still there?” after"), phrase.Phrase{}),
		Turn: duration("turn_seconds", f.current.VisitLimit, usualTurnSeconds, phrase.New("Time for each visitor"),
			phrase.New("A limit keeps a queue moving. Visitors get 20 seconds’ warning.")),
		CodePage: codePageSetting(f), Clock: status.Clock, Problems: status.ProblemsWith(staff.TopicSettings),
	}
}

func showSettings(x *exchange) error {
	return x.show("settings", x.settingsPage(x.newSettingForm(nil, nil)))
}

func saveSettings(x *exchange) error {
	changes := changesIn(x.PostForm)
	err := x.saveZoneIn()
	if err == nil {
		err = x.saveSettingsIn(changes)
	}
	if err != nil {
		form := x.newSettingForm(x.PostForm, err)
		page := x.settingsPage(form)
		return x.showAgain("settings", page, refusedNotice(form.unmarked()))
	}
	return x.finish("/settings", x.savedNotice(changes), nil)
}
