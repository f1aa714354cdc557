package exhibit

import "puzzlekiosk/internal/words/phrase"

// Entry is one file of an exhibit, and what became of it. With neither Key nor Err, it is still to be prepared.
type Entry struct {
	// Picture has a Key once it can be shown.
	Picture
	Hidden bool
	// CaptionSource says where its captions came from, in words for staff.
	CaptionSource string
	// Err is why it is left out.
	Err error
	// TooSmall is nil unless it will look blurred on this screen. It is played all the same.
	TooSmall *Shortfall
}

// Playable reports whether visitors may see it.
func (e Entry) Playable() bool { return e.Key != "" && !e.Hidden }

// Shortfall compares a picture's short side with what the screen needs, in pixels.
type Shortfall struct {
	Pixels int
	// Least is the fewest that will do, and Sharp is enough not to be enlarged at all.
	Least, Sharp int
	// OfCrop is whether these are of a rectangular crop, rather than of the whole picture.
	OfCrop bool
}

// Phrase reads well after the picture's name.
func (s Shortfall) Phrase() phrase.Phrase {
	if s.OfCrop {
		return phrase.New("it will look blurred, as the short side of its crop has only %d pixels; crop a larger part, with at least %d, or better %d", s.Pixels, s.Least, s.Sharp)
	}
	return phrase.New("it will look blurred, as its short side has only %d pixels; use a copy with at least %d, or better %d", s.Pixels, s.Least, s.Sharp)
}
