package kiosk

import (
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/sound/chime"
)

func soundOptions(s settings.Settings) sound.Options {
	return sound.Options{Volume: s.Sound.Volume / 100, Output: sound.Choice{Name: s.Sound.Output, Spare: s.Speech.Output}}
}

func (l *loop) holdSound() {
	if options := soundOptions(l.settings); options.Volume > 0 {
		l.speaker.Hold(options.Output)
	}
}

// playTestChime takes the settings that staff have just saved, which the loop may not have yet.
func (l *loop) playTestChime() {
	options := soundOptions(l.service.Settings())
	options.MustBeHeard = true
	l.speaker.Play(chime.Win, options)
}
