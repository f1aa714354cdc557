package visit

import (
	"cmp"
	"slices"

	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/visitor"
)

// narrator decides what is said while speech is on. It knows no screen: it compares each
// page with the last, and says what is new. A screen that knows better says so through tell.
type narrator struct {
	app *App

	// These are as they were at the last update.
	top, base ui.Screen
	narration []speech.Passage
	focus     []speech.Passage

	told []speech.Passage
	// prompted is set by an action, which must be answered even if it has changed nothing.
	prompted bool
	quiet    bool
	// latest is the last thing that was said, other than the description of a whole screen.
	latest []speech.Passage
}

// tell has something said in the visitor's language, if speech is on, in place of whatever has changed on the page.
func (a *App) tell(texts ...string) {
	if !a.visit.byEar {
		return
	}
	for _, words := range texts {
		a.narrator.told = append(a.narrator.told, speech.Passage{Text: words, Language: a.say.Tag})
	}
}

// update says what has happened since the last. The pages must be composed.
func (n *narrator) update() {
	a, layer := n.app, n.app.screens.Top()
	narration, focus := layer.Page.Narration(), n.nameFocus()
	switch backFromDialog := layer.Screen == n.base; {
	case n.quiet && len(n.told) == 0:
	case len(n.told) > 0 && (layer.Screen == n.top || backFromDialog):
		n.say(n.told)
	case layer.Screen != n.top:
		n.latest = n.told
		n.repeat()
	default:
		news := slices.DeleteFunc(slices.Clone(narration), func(p speech.Passage) bool { return slices.Contains(n.narration, p) })
		if !slices.Equal(focus, n.focus) || n.prompted && len(news) == 0 {
			news = append(news, focus...)
		}
		n.say(news)
	}
	n.top, n.base = layer.Screen, a.base
	n.narration, n.focus = narration, focus
	n.told = nil
	n.prompted, n.quiet = false, false
}

// startAfresh has the screen described as if it were new.
func (n *narrator) startAfresh() { n.top, n.base = nil, nil }

// stayQuiet is for an action that answers for itself.
func (n *narrator) stayQuiet() { n.quiet = true }

func (n *narrator) say(passages []speech.Passage) {
	if len(passages) > 0 {
		n.latest = passages
		n.app.speaker.say(speech.Utterance{Passages: passages})
	}
}

// recorded is a screen that may have a recording, to be played in place of some of its narration.
type recorded interface {
	withRecording(narration []speech.Passage) speech.Utterance
}

// repeat says the latest thing again, then the whole screen, and then where the focus is.
func (n *narrator) repeat() {
	a, layer := n.app, n.app.screens.Top()
	screen := speech.Utterance{Passages: layer.Page.Narration()}
	if s, ok := layer.Screen.(recorded); ok {
		screen = s.withRecording(screen.Passages)
	}
	screen.Passages = slices.Concat(n.latest, screen.Passages)
	a.speaker.say(screen)
	if focus := n.nameFocus(); !slices.Equal(focus, n.latest) {
		a.speaker.say(speech.Utterance{Passages: focus})
	}
}

// focused returns the control that a double tap or select would choose, or nil.
func (n *narrator) focused() *ui.Control {
	layer := n.app.screens.Top()
	if layer.Page.HideFocus && n.app.host.Hands.UsingKeys() {
		return nil
	}
	return layer.Focus.On(&layer.Page)
}

// nameFocus gives its name, its state and, for someone who is going through them with the arrows, its place among the controls.
func (n *narrator) nameFocus() []speech.Passage {
	a, c := n.app, n.focused()
	if c == nil {
		return nil
	}
	passages := []speech.Passage{a.kit.Passage(cmp.Or(c.Spoken, c.Word), c.Voice)}
	if state := stateMessages[c.Look]; state != "" {
		passages = append(passages, a.passage(state, nil))
	} else if c.State != "" {
		passages = append(passages, a.kit.Passage(c.State, ""))
	}
	if controls := a.screens.Top().Page.Controls; a.host.Hands.UsingKeys() {
		place := 1 + slices.IndexFunc(controls, func(other ui.Control) bool { return other.ID == c.ID })
		passages = append(passages, a.passage("n_of_total", visitor.Values{"N": place, "Total": len(controls)}))
	}
	return passages
}

var stateMessages = map[ui.Look]string{ui.Chosen: "is_chosen", ui.Unchosen: "is_unchosen", ui.Segment: "is_unchosen", ui.Dormant: "is_dormant"}

// passage returns a message as it is to be spoken.
func (a *App) passage(id string, values visitor.Values) speech.Passage {
	return speech.Passage{Text: a.say.Fill(id, values), Language: a.say.Tag}
}
