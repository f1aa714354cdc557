package screens

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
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

// offerWords are what visitors know each game and level as.
var offerWords = map[string]phrase.Phrase{
	"easy": phrase.New("Easy"), "normal": phrase.New("Medium"), "hard": phrase.New("Hard"),
	"slide": phrase.New("Slide"), "jigsaw": phrase.New("Jigsaw"), "place": phrase.New("Tiles"),
}

func (s *Staff) games() *screen {
	offer := func(key, item string, icon art.Icon) ui.Control {
		return s.offerOption(key, item, offerWords[item], icon)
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
			next := s.startOnNext(key)
			next.ID = key
			return row{label: label, value: s.language.Text(offerWords[s.service.Settings().Items(key)[0]]), controls: []ui.Control{next}}
		}
		return form{title: phrase.New("Where visits start"), rows: []row{first(s.tr("Game"), "game"), first(s.tr("Level"), "level")}}
	})
}

func (s *Staff) startOnNext(key string) ui.Control {
	return s.button(phrase.New("Change"), art.Again, func() {
		s.change(settings.Exhibit, func(ctx context.Context) error { return s.service.StartOnNext(ctx, key) }, nil)
	})
}

func (s *Staff) sizesAndTime() *screen {
	stepSize := func(by int) {
		s.adjust("size", func(now settings.Settings) string { return nextSize(now.Sizes, by) }, nil)
	}
	return formScreen(func() form {
		now := s.service.Settings()
		size, limit := s.tr("The visitor chooses"), s.tr("No limit")
		if len(now.Sizes) > 0 {
			size = strings.ReplaceAll(strings.Join(now.Items("size"), ", "), "x", " × ")
		}
		if now.VisitLimit > 0 {
			limit = s.duration(now.VisitLimit)
		}
		return form{title: phrase.New("Sizes and time"), rows: []row{
			s.stepper(phrase.New("Board size"), size, stepSize),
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

// nextSize steps through the square boards. Below the smallest, the visitor chooses.
func nextSize(sizes []puzzle.Cut, by int) string {
	side := 0.0
	if len(sizes) > 0 {
		side = float64(sizes[0].Grid.Cols)
	}
	side = neighbour([]float64{0, 2, 3, 4, 5, 6}, side, by)
	if side == 0 {
		return ""
	}
	return fmt.Sprintf("%vx%v", side, side)
}

func (s *Staff) languages() *screen {
	return formScreen(func() form {
		all := s.service.Snapshot().AllLanguages()
		f := form{title: phrase.New("Visitors’ languages"), rows: []row{{label: s.tr("The exhibit’s own"), value: all[0].Name, controls: []ui.Control{s.startOnNext("languages")}}}}
		slices.SortFunc(all, func(a, b staff.Language) int { return cmp.Compare(a.Tag, b.Tag) })
		for _, language := range all {
			f.tiles = append(f.tiles, s.offerOption("languages", language.Tag, verbatim(language.Name), art.Globe))
		}
		f.tiles = append(f.tiles, s.tick(phrase.New("First two together"), art.Lines, s.switchSetting("bilingual", s.service.Settings().Bilingual)))
		return f
	})
}

func (s *Staff) soundAndLight() *screen {
	return s.liveForm(func() form {
		now := s.service.Settings()
		brightness := row{label: s.tr("Brightness"), value: s.tr("This screen has its own control.")}
		if s.status.Backlight {
			brightness = s.numberStepper(phrase.New("Brightness"), s.tr("%.0f%%", now.Brightness), brightnessSetting, nil)
		}
		mute := s.switchSetting("sound.mute", now.Sound.Mute)
		chime := func(bool) { s.options.Chime() }
		return form{
			title: phrase.New("Sound and light"),
			rows:  []row{s.numberStepper(phrase.New("Volume"), s.tr("%.0f%%", now.Sound.Volume), volumeSetting, chime), brightness},
			tiles: []ui.Control{s.tick(phrase.New("Visits start muted"), art.Muted, mute), s.link(phrase.New("Speech"), art.Speech, s.speech)},
		}
	})
}

func (s *Staff) speech() *screen {
	return formScreen(func() form {
		now := s.service.Settings()
		return form{title: phrase.New("Speech"), text: s.tr("Each visit starts with these. At 0%%, speech is not offered."), rows: []row{
			s.numberStepper(phrase.New("Volume"), s.tr("%.0f%%", now.SpeechVolume()), speechVolumeSetting, nil),
			s.numberStepper(phrase.New("Words a minute"), fmt.Sprint(now.Speech.Speed), speechSpeedSetting, nil),
		}}
	})
}
