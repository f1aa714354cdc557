package kiosk

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"puzzlekiosk/internal/machine/alsa"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/sound/voice"
	"puzzlekiosk/internal/visit"
	"puzzlekiosk/internal/words/phrase"
)

// longestSpeech frees a visit from a child that has hung, since time-outs wait for speech to end.
const longestSpeech = 30 * time.Minute

// speak stops whatever was being said.
func (l *loop) speak(request visit.Speak) {
	l.hush()
	var ctx context.Context
	ctx, l.cancelSpeech = context.WithTimeout(l.ctx, longestSpeech)
	output := sound.Choice{Name: cmp.Or(l.settings.Speech.Output, l.settings.Sound.Output)}
	play := func(samples io.Reader, rate int) error { return l.speaker.Stream(ctx, samples, rate, output) }
	l.workers.Go(func() {
		err := voice.Say(ctx, request.Utterance, request.Manner, play, l.service.Machine.NoteRecording)
		if !errors.Is(ctx.Err(), context.Canceled) {
			l.service.Machine.NoteSpeech(err)
			l.inbox.post(func() { request.Done(err == nil) })
		}
	})
}

func (l *loop) hush() {
	if l.cancelSpeech != nil {
		l.cancelSpeech()
	}
}

// checkSpeech looks for what speech needs, and starts nothing.
func checkSpeech(languages []string, recordings bool) error {
	if len(alsa.Outputs(os.DirFS("/"))) == 0 {
		return phrase.Errorf("there is no sound card")
	}
	return voice.Check(languages, recordings)
}
