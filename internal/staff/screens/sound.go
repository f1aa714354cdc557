package screens

import (
	"fmt"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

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
			tiles: []ui.Control{
				s.link(phrase.New("Loudspeaker"), art.Sound, func() *screen { return s.loudspeaker(s.pop) }),
				s.tick(phrase.New("Visits start muted"), art.Muted, mute), s.link(phrase.New("Speech"), art.Speech, s.speech),
			},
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

// loudspeaker plays a chime as it opens, and at each choice.
func (s *Staff) loudspeaker(next func()) *screen {
	s.options.Chime()
	choice := func(word phrase.Phrase, name string) ui.Control {
		return s.option(word, art.NoIcon, s.service.Settings().Sound.Output == name, func() {
			s.adjust("sound.output", func(settings.Settings) string { return name }, func(bool) { s.options.Chime() })
		})
	}
	return s.liveForm(func() form {
		f := form{
			title: phrase.New("Loudspeaker"), text: s.tr("Did you hear a chime? If not, try each of these."),
			tiles: []ui.Control{choice(phrase.New("Automatic"), "")}, next: s.primary(phrase.New("Continue"), art.Check, next),
		}
		outputs := s.status.Loudspeakers()
		for _, output := range outputs {
			f.tiles = append(f.tiles, choice(output.Label, output.Name))
		}
		if len(outputs) == 0 {
			f.text = s.tr("The kiosk finds no loudspeaker. Plug in a USB one, or carry on without sound.")
		}
		return f
	})
}
