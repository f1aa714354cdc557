package reader

import (
	"slices"

	"puzzlekiosk/internal/sound/speech"
)

// An announcement waits in the queue until the frame's page is final. Narrate then answers them all together.
type announcement struct {
	kind    kind
	passage speech.Passage // of a message
}

type kind int

const (
	message     kind = iota // say some words, in place of what has changed
	wholeScreen             // describe the screen as if it were new
	answer                  // say what has changed, or else where the focus is
	silence                 // leave what has changed unsaid
)

// Announce has texts in the visitor's language said, in place of whatever has changed on the page.
func (r *Reader) Announce(texts ...string) {
	for _, words := range texts {
		passage := speech.Passage{Text: words, Language: r.opts.Language().Tag}
		r.enqueue(announcement{kind: message, passage: passage})
	}
}

// AnnounceScreen has the screen described as if it were new.
func (r *Reader) AnnounceScreen() { r.enqueue(announcement{kind: wholeScreen}) }

// SkipChanges is for an action that speaks for itself: what it changes on the page goes unsaid.
func (r *Reader) SkipChanges() { r.enqueue(announcement{kind: silence}) }

// answerAction makes sure that the visitor hears something, even if their action has changed nothing.
func (r *Reader) answerAction() { r.enqueue(announcement{kind: answer}) }

func (r *Reader) enqueue(a announcement) {
	if r.on {
		r.queue = append(r.queue, a)
	}
}

func (r *Reader) takeQueue() []announcement {
	queue := r.queue
	r.queue = nil
	return queue
}

func has(queue []announcement, k kind) bool {
	return slices.ContainsFunc(queue, func(a announcement) bool { return a.kind == k })
}

func messagesIn(queue []announcement) (passages []speech.Passage) {
	for _, a := range queue {
		if a.kind == message {
			passages = append(passages, a.passage)
		}
	}
	return passages
}
