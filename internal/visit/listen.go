package visit

import (
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// voiceOf returns the language that some words of a caption are in, which is not the visitor's if they lack a translation.
func (a *App) voiceOf(captions exhibit.Captions, words string) string {
	return captions.LanguageOf(words, a.say.Tag, a.config.CaptionLanguages)
}

// spokenCaption returns a picture's or a detail's words, in the order that suits someone who cannot see it.
func (a *App) spokenCaption(captions exhibit.Captions, prefix string) (passages []speech.Passage) {
	c := a.config.Translate(a.say, captions, prefix)
	for _, words := range []string{c.Title, c.Credit, c.Alt, c.Description} {
		if words != "" {
			passages = append(passages, a.kit.Passage(words, a.voiceOf(captions, words)))
		}
	}
	if c.Where != "" {
		passages = append(passages, a.passage("find_it", nil), a.kit.Passage(c.Where, a.voiceOf(captions, c.Where)))
	}
	return passages
}

// spokenStory is all that is told of a picture.
func (a *App) spokenStory(p exhibit.Picture) []speech.Passage {
	passages := a.spokenCaption(p.Captions, p.Message)
	for _, detail := range p.Details {
		passages = append(passages, a.spokenCaption(detail.Captions, detail.Message)...)
	}
	return passages
}

// WithRecording puts the picture's recording, if it has one in the visitor's language, in the place of its story.
// A recording is made for those who can see, so the picture is still described to someone who cannot.
func (s *story) WithRecording(narration []speech.Passage) speech.Utterance {
	a, picture := s.app, s.subject()
	recording := picture.Recordings.In(a.say.Tag, a.config.CaptionLanguages[0])
	if recording == "" {
		return speech.Utterance{Passages: narration}
	}
	script := a.spokenStory(picture)
	if a.reader.On() {
		script = slices.DeleteFunc(script, func(p speech.Passage) bool { return p.Text == a.caption(picture).Alt })
	}
	rest := slices.DeleteFunc(narration, func(p speech.Passage) bool { return slices.Contains(script, p) })
	return speech.Utterance{Passages: rest, Recording: recording, Script: script}
}

// listenControl returns the control that tells the story aloud, and then stops it, unless there is nothing to tell.
func (s *story) listenControl() []ui.Control {
	a := s.app
	told := s.WithRecording(a.spokenStory(s.subject()))
	if !a.offersSpeech() || told.Empty() {
		return nil
	}
	listen := a.control("listen", art.Speech, func() {
		a.closeDialog()
		a.speaker.Hush()
		a.reader.SkipChanges()
		a.speaker.Say(told)
		a.visit.uses.Listen = true
	})
	if a.speaker.Busy() && !a.reader.On() {
		listen = a.control("stop", art.Rest, a.speaker.Hush)
		listen.ID = "listen"
	}
	return []ui.Control{listen}
}
