package decoder

import (
	"errors"

	"puzzlekiosk/internal/words/phrase"
)

// Refusal says why a file cannot be shown, and what a curator can do about it. It reads well after the file's name.
type Refusal struct {
	Reason, Remedy phrase.Phrase
	// Temporary is set when the machine is at fault, so the same file may work later.
	Temporary bool
}

func (r *Refusal) Error() string { return r.Phrase().String() }

// Phrase implements phrase.Phraser.
func (r *Refusal) Phrase() phrase.Phrase { return phrase.New("%v; %v", r.Reason, r.Remedy) }

// SaveSmaller is the remedy that most refusals have.
var SaveSmaller = phrase.New("save a copy about 4,000 pixels wide as an ordinary JPEG")

// IsTemporary reports whether an error is a Refusal that may not be met another time.
func IsTemporary(err error) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Temporary
}
