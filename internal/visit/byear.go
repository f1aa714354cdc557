package visit

import (
	"slices"
	"time"

	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/visit/reader/gesture"
	"puzzlekiosk/internal/words/visitor"
)

// patience is how many times longer each time-out is while speech is on.
const patience = 3

// stretched returns a time-out as it is for this visitor.
func (a *App) stretched(timeout time.Duration) time.Duration {
	if a.reader.On() {
		return patience * timeout
	}
	return timeout
}

func (a *App) offersSpeech() bool { return a.config.Speech.Volume > 0 }

// startSpeech begins with how to use it.
func (a *App) startSpeech() {
	v := &a.visit
	if a.reader.On() || !a.offersSpeech() || len(a.pictures) == 0 {
		return
	}
	// Someone who could not see the invitation did not choose what their finger landed on.
	justCame := !v.present || a.clock.Now-v.began <= gesture.HoldTime+time.Second
	a.reader.TurnOn()
	if justCame {
		v.language = a.config.Languages[0]
		a.say = a.catalog.In(v.language)
	}
	if !v.present {
		a.wake()
		a.begin()
	} else if p, isPlaying := a.base.(*play); justCame && (a.needsSight() || isPlaying && a.hasChoices()) {
		if isPlaying {
			p.ended = true // it was never a play
		}
		a.chooseGame(a.games()[0])
		a.begin()
	}
	a.letGo()
	a.closeDialog()
	a.screens.DropPresses()
	a.announce("speech_on")
	a.explainSpeech()
	a.explainToOnlookers()
	if !a.needsSight() {
		a.keepChoiceOnOffer()
	}
}

// announce has a message said, if speech is on, in place of whatever has changed on the page.
func (a *App) announce(id string) { a.reader.Announce(a.say.Say(id)) }

// passage returns a message as it is to be spoken.
func (a *App) passage(id string, values visitor.Values) speech.Passage {
	return speech.Passage{Text: a.say.Fill(id, values), Language: a.say.Tag}
}

// explainSpeech goes by what was last used. A keyboard may be beside a touchscreen, or a touchscreen beside buttons.
func (a *App) explainSpeech() {
	switch hands := &a.host.Hands; {
	case !hands.UsingKeys():
		a.announce("how_by_touch")
	case hands.ArrowsAlone() || hands.SelectInDoubt():
		a.announce("how_by_arrows")
	default:
		a.announce("how_by_buttons")
	}
}

// explainToOnlookers is for someone who has started speech by chance, and finds that a tap no longer works.
func (a *App) explainToOnlookers() {
	if !a.host.Hands.UsingKeys() {
		a.showNotice(a.say.Say("speech_notice"))
	}
}

func (a *App) stopSpeech() {
	if !a.reader.On() {
		return
	}
	a.speaker.Hush()
	a.speaker.Say(speech.Utterance{Passages: []speech.Passage{a.passage("speech_off", nil)}})
	a.returnToSight()
}

// returnToSight leaves the visitor the same share of their turn, which is now shorter.
func (a *App) returnToSight() {
	v := &a.visit
	if a.reader.On() {
		v.began = a.clock.Now - (a.clock.Now-v.began)/patience
	}
	a.reader.TurnOff()
	a.notice = notice{}
	a.host.Invalidate()
}

// loseVoice gives the visitor the ordinary controls back, which are of no use in silence.
func (a *App) loseVoice() {
	if a.visit.present {
		a.returnToSight()
		a.showNotice(a.say.Say("no_speech"))
	}
}

// needsSight reports whether the screen is a game that cannot be played by ear.
func (a *App) needsSight() bool {
	switch s := a.base.(type) {
	case *play:
		return !s.choice.game.byEar
	case *race, *lineup:
		return true
	}
	return false
}

// askToLeave asks first, as speech may have been started by chance in a long game.
func (a *App) askToLeave() {
	a.openDialog(&confirmation{app: a, question: "needs_sight", actions: []ui.Control{a.control("another_game", art.SlideGame, a.begin)}, onStay: a.stopSpeech})
}

// speechControls returns the one in Access, which starts speech and then leads to its settings.
func (a *App) speechControls() []ui.Control {
	if !a.offersSpeech() {
		return nil
	}
	if !a.reader.On() {
		start := a.control("speech", art.Speech, a.startSpeech)
		start.Look = ui.Unchosen
		return []ui.Control{start}
	}
	return []ui.Control{a.control("speech", art.Speech, func() { a.openMenu("speech", a.speechMenu) })}
}

const (
	quietest   = 20 // percent, so that nobody is left in silence
	volumeStep = 10
	speedStep  = 30
)

func (a *App) speechMenu() []ui.Control {
	m := a.visit.manner
	return []ui.Control{
		a.control("louder", art.Plus, func() { a.setVolume(m.Volume + volumeStep) }),
		a.control("quieter", art.Minus, func() { a.setVolume(m.Volume - volumeStep) }),
		a.control("faster", art.Rise, func() { a.setSpeed(m.Speed + speedStep) }),
		a.control("slower", art.Clock, func() { a.setSpeed(m.Speed - speedStep) }),
		a.control("how_to_use", art.Info, a.explainSpeech),
		a.control("stop_speech", art.Muted, func() {
			a.closeDialog()
			a.stopSpeech()
		}),
	}
}

func (a *App) setVolume(percent int) {
	a.visit.manner.Volume = max(min(quietest, a.config.Speech.Volume), min(percent, 100))
	a.reader.Announce(a.say.Fill("volume_is", visitor.Values{"N": a.visit.manner.Volume}))
}

// stepVolume goes round, for a keypad that has only one key for it.
func (a *App) stepVolume() {
	if volume := a.visit.manner.Volume; volume < 100 {
		a.setVolume(volume + 2*volumeStep)
	} else {
		a.setVolume(quietest)
	}
}

func (a *App) setSpeed(wordsAMinute int) {
	a.visit.manner.Speed = max(speech.Slowest, min(wordsAMinute, speech.Fastest))
	a.reader.Announce(a.say.Fill("speed_is", visitor.Values{"N": a.visit.manner.Speed}))
}

// keepChoiceOnOffer drops a game or a race that the visitor no longer has the means to play.
func (a *App) keepChoiceOnOffer() {
	c := &a.visit.choice
	if !slices.Contains(a.games(), c.game) {
		a.chooseGame(a.games()[0])
	}
	c.race = c.race && a.offersRace()
}
