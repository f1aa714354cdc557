// Package speech describes what is to be said aloud, as plain data.
package speech

// Passage is some text in one language. It is only ever read out: nothing in it is markup.
type Passage struct {
	Text     string
	Language string
}

// Utterance is all that is said in one go.
type Utterance struct {
	// Language is the listener's. A passage in another is left out if it has no voice.
	Language string
	Passages []Passage
	// Recording, if set, is the path of a file that is played after them.
	Recording string
	// Script is read out instead of a Recording that cannot be played.
	Script []Passage
}

// Empty reports whether there is nothing to say.
func (u Utterance) Empty() bool { return len(u.Passages) == 0 && u.Recording == "" }

// Manner is how it is said.
type Manner struct {
	Volume int // percent
	Speed  int // words a minute
}

// The limits of Speed.
const (
	Slowest = 80
	Fastest = 400
)
