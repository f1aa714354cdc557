package reader

import (
	"cmp"
	"slices"

	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/visitor"
)

// Recorded is a screen that may have a recording, to be played in place of some of its narration.
type Recorded interface {
	WithRecording(narration []speech.Passage) speech.Utterance
}

// snapshot is what there is to hear at one moment.
type snapshot struct {
	top, bottom      ui.Screen // they differ while a dialog is open
	narration, focus []speech.Passage
}

func (r *Reader) snapshot() snapshot {
	return snapshot{
		top: r.top().Screen, bottom: r.opts.Screens.Bottom().Screen,
		narration: r.top().Page.Narration(), focus: r.nameFocus(),
	}
}

// Narrate says what has been announced since it was last called, or else what has changed. The pages must be final.
func (r *Reader) Narrate() {
	if !r.on {
		return
	}
	queue := r.takeQueue()
	before, now := r.before, r.snapshot()
	r.before = now
	if has(queue, wholeScreen) {
		before = snapshot{}
	}
	messages := messagesIn(queue)
	sameScreen := now.top == before.top
	backFromDialog := now.top == before.bottom
	switch {
	case len(messages) == 0 && has(queue, silence):
	case len(messages) > 0 && (sameScreen || backFromDialog):
		r.say(messages)
	case sameScreen:
		r.say(changes(before, now, has(queue, answer)))
	default:
		r.describeScreen(messages)
	}
}

// News returns what has changed since it was last called, while the reader is off.
func (r *Reader) News() []speech.Passage {
	if r.on {
		return nil
	}
	before := r.before
	r.before = r.snapshot()
	if r.before.top != before.top {
		before = snapshot{}
	}
	return changes(before, r.before, false)
}

// changes returns the texts that are new, and the focus if it has changed or is the only answer to give.
func changes(before, now snapshot, mustAnswer bool) (news []speech.Passage) {
	for _, passage := range now.narration {
		if !slices.Contains(before.narration, passage) {
			news = append(news, passage)
		}
	}
	focusChanged := !slices.Equal(now.focus, before.focus)
	if focusChanged || mustAnswer && len(news) == 0 {
		news = append(news, now.focus...)
	}
	return news
}

func (r *Reader) say(passages []speech.Passage) {
	if len(passages) > 0 {
		r.latest = passages
		r.opts.Speaker.Say(speech.Utterance{Passages: passages})
	}
}

// Repeat interrupts, to say the latest thing again and describe the screen.
func (r *Reader) Repeat() {
	r.opts.Speaker.Hush()
	r.describeScreen(r.latest)
}

// describeScreen says an opening, then the whole screen, and then where the focus is.
func (r *Reader) describeScreen(opening []speech.Passage) {
	r.latest = opening
	layer := r.top()
	screen := speech.Utterance{Passages: layer.Page.Narration()}
	if s, ok := layer.Screen.(Recorded); ok {
		screen = s.WithRecording(screen.Passages)
	}
	screen.Passages = slices.Concat(opening, screen.Passages)
	r.opts.Speaker.Say(screen)
	if focus := r.nameFocus(); !slices.Equal(focus, opening) {
		r.opts.Speaker.Say(speech.Utterance{Passages: focus})
	}
}

var stateMessages = map[ui.Look]string{ui.Chosen: "is_chosen", ui.Unchosen: "is_unchosen", ui.Segment: "is_unchosen", ui.Dormant: "is_dormant"}

// nameFocus gives its name, its state and, for someone who is going through them with the arrows, its place among the controls.
func (r *Reader) nameFocus() []speech.Passage {
	c := r.focused()
	if c == nil {
		return nil
	}
	page, language := &r.top().Page, r.opts.Language()
	passages := []speech.Passage{page.Passage(cmp.Or(c.Spoken, c.Word), c.Voice)}
	if id := stateMessages[c.Look]; id != "" {
		passages = append(passages, page.Passage(language.Say(id), language.Tag))
	} else if c.State != "" {
		passages = append(passages, page.Passage(c.State, ""))
	}
	if r.usingKeys() {
		index := slices.IndexFunc(page.Controls, func(other ui.Control) bool { return other.ID == c.ID })
		place := language.Fill("n_of_total", visitor.Values{"N": index + 1, "Total": len(page.Controls)})
		passages = append(passages, page.Passage(place, language.Tag))
	}
	return passages
}
