package exhibit

import (
	"time"

	"puzzlekiosk/internal/words/phrase"
)

// Backlog is how far preparing has got, since there was last nothing to prepare.
type Backlog struct {
	Done, Waiting int
	// Elapsed is the time that those which are Done have taken.
	Elapsed time.Duration
}

// Total counts both.
func (b Backlog) Total() int { return b.Done + b.Waiting }

// Phrase gives the count, and the time left once there is enough to go by.
func (b Backlog) Phrase() phrase.Phrase {
	const enough = 3
	count := phrase.New("Preparing pictures: %d of %d.", b.Done+1, b.Total())
	if b.Done < enough {
		return count
	}
	left := b.Elapsed / time.Duration(b.Done) * time.Duration(b.Waiting)
	minutes := int((left + time.Minute - 1) / time.Minute)
	return phrase.Join([]phrase.Phrase{count, phrase.New("About %v left.", phrase.Count(max(1, minutes), "%d minute", "%d minutes"))}, " ")
}
