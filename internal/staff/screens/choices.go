package screens

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// offerOption returns a control that puts a game, a level or a language in or out of those offered.
func (s *Staff) offerOption(key, item string, word phrase.Phrase, icon art.Icon) ui.Control {
	return s.tick(word, icon, choice[bool]{
		scope: settings.ScopeOf(key), id: key + "/" + item, stored: slices.Contains(s.service.Settings().Items(key), item),
		save: func(ctx context.Context, offered bool) error { return s.service.SetOffered(ctx, key, item, offered) },
	})
}

// numberSetting is a setting that a stepper takes through some rising values.
type numberSetting struct {
	key    string
	read   func(settings.Settings) float64
	values []float64
}

var (
	tens = []float64{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100}

	idleSetting         = numberSetting{"idle_seconds", func(s settings.Settings) float64 { return s.Idle.Seconds() }, []float64{20, 30, 45, 60, 90, 120, 300}}
	visitLimitSetting   = numberSetting{"turn_seconds", func(s settings.Settings) float64 { return s.VisitLimit.Seconds() }, []float64{0, 120, 180, 300, 600, 900}}
	reachSetting        = numberSetting{"reach", func(s settings.Settings) float64 { return s.Reach }, tens[4:]}
	volumeSetting       = numberSetting{"sound.volume", func(s settings.Settings) float64 { return s.Sound.Volume }, tens}
	speechVolumeSetting = numberSetting{"speech.volume", settings.Settings.SpeechVolume, tens}
	speechSpeedSetting  = numberSetting{"speech.speed", func(s settings.Settings) float64 { return s.Speech.Speed }, []float64{100, 130, 160, 190, 220, 250}}
	brightnessSetting   = numberSetting{"brightness", func(s settings.Settings) float64 { return s.Brightness }, tens[1:]}
)

func (s *Staff) numberStepper(label phrase.Phrase, value string, n numberSetting, done func(ok bool)) row {
	return s.stepper(label, value, func(by int) {
		s.adjust(n.key, func(now settings.Settings) string { return fmt.Sprint(neighbour(n.values, n.read(now), by)) }, done)
	})
}

func (s *Staff) games() *screen {
	offer := func(key, item string, icon art.Icon) ui.Control {
		return s.offerOption(key, item, s.service.NameOf(item), icon)
	}
	return formScreen(func() form {
		return form{title: phrase.New("Games"), text: s.tr("Visitors choose among those that are ticked."), tiles: []ui.Control{
			offer("level", "easy", art.OneStar),
			offer("level", "normal", art.TwoStars),
			offer("level", "hard", art.ThreeStars),
			s.link(phrase.New("Sizes and time"), art.GridLines, s.sizesAndTime),
			offer("game", "slide", art.SlideGame),
			offer("game", "jigsaw", art.JigsawGame),
			offer("game", "place", art.PlaceGame),
			s.link(phrase.New("Where visits start"), art.Play, s.starts),
			s.link(phrase.New("Two-player races"), art.People, s.races),
		}}
	})
}

func (s *Staff) races() *screen {
	return formScreen(func() form {
		now := s.service.Settings()
		return form{title: phrase.New("Two-player races"), text: s.tr("They need a screen with room for two boards."), tiles: []ui.Control{
			s.tick(phrase.New("Offer races"), art.Flag, s.switchSetting("race", now.Race)),
			s.tick(phrase.New("Face to face, on a table"), art.People, s.switchSetting("table", now.Table)),
		}}
	})
}

func (s *Staff) starts() *screen {
	return formScreen(func() form {
		first := func(label, key string) row {
			next := s.chooseFirst(key)
			next.ID = key
			return row{label: label, value: s.language.Text(s.service.NameOf(s.service.Settings().Items(key)[0])), controls: []ui.Control{next}}
		}
		return form{title: phrase.New("Where visits start"), rows: []row{first(s.tr("Game"), "game"), first(s.tr("Level"), "level")}}
	})
}

// chooseFirst leads to a choice of the game, level or language that visits start on.
func (s *Staff) chooseFirst(key string) ui.Control {
	return s.link(phrase.New("Change"), art.Again, func() *screen {
		return formScreen(func() form {
			f, items := form{title: phrase.New("Visits start with")}, s.service.Settings().Items(key)
			for _, item := range items {
				f.tiles = append(f.tiles, s.option(s.service.NameOf(item), art.NoIcon, item == items[0], func() {
					s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.StartOn(ctx, key, item) }, s.pop)
				}))
			}
			return f
		})
	})
}

func (s *Staff) boards() *screen {
	sizes := s.service.Boards()
	return formScreen(func() form {
		f := form{title: phrase.New("Boards"), text: s.tr("With none ticked, each game offers its usual sizes.")}
		for _, size := range sizes {
			f.tiles = append(f.tiles, s.offerOption("size", size, s.service.BoardName(size), art.NoIcon))
		}
		return f
	})
}

func (s *Staff) sizesAndTime() *screen {
	return formScreen(func() form {
		now := s.service.Settings()
		size, limit := s.tr("The visitor chooses"), s.tr("No limit")
		if len(now.Sizes) > 0 {
			var names []phrase.Phrase
			for _, item := range now.Items("size") {
				names = append(names, s.service.BoardName(item))
			}
			size = s.language.Text(phrase.List(names, 3))
		}
		if now.VisitLimit > 0 {
			limit = s.duration(now.VisitLimit)
		}
		return form{title: phrase.New("Sizes and time"), rows: []row{
			{label: s.tr("Boards"), value: size, controls: []ui.Control{s.link(phrase.New("Change"), art.GridLines, s.boards)}},
			s.numberStepper(phrase.New("“Still there?” after"), s.duration(now.Idle), idleSetting, nil),
			s.numberStepper(phrase.New("Time for each visitor"), limit, visitLimitSetting, nil),
			s.numberStepper(phrase.New("Height used"), s.tr("%.0f%%", now.Reach), reachSetting, nil),
		}}
	})
}

// duration is in minutes if it is a whole number of them.
func (s *Staff) duration(d time.Duration) string {
	if d > 0 && d%time.Minute == 0 {
		return s.language.Text(phrase.Count(int(d/time.Minute), "%d minute", "%d minutes"))
	}
	return s.language.Text(phrase.Count(int(d/time.Second), "%d second", "%d seconds"))
}

func (s *Staff) languages() *screen {
	return formScreen(func() form {
		all := s.service.Snapshot().AllLanguages()
		f := form{title: phrase.New("Visitors’ languages"), rows: []row{{label: s.tr("Visits start with"), value: all[0].Name, controls: []ui.Control{s.chooseFirst("languages")}}}}
		slices.SortFunc(all, func(a, b staff.Language) int { return cmp.Compare(a.Tag, b.Tag) })
		for _, language := range all {
			tick := s.offerOption("languages", language.Tag, verbatim(language.Name), art.Globe)
			if language.Tag == s.service.Settings().Languages[0] {
				tick.Do = f.rows[0].controls[0].Do // another must come first
			}
			f.tiles = append(f.tiles, tick)
		}
		f.tiles = append(f.tiles, s.tick(phrase.New("First two together"), art.Lines, s.switchSetting("bilingual", s.service.Settings().Bilingual)))
		return f
	})
}
