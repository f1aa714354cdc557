package exhibit

import "puzzlekiosk/internal/words/phrase"

// Entry is one file of an exhibit, and what became of it. With neither Key nor Err, it is still to be prepared.
type Entry struct {
	// Picture has a Key once it can be shown.
	Picture
	HiddenBy Hider
	// Doubt, unless it is zero, is something about its file or its hiding that staff should look at.
	Doubt phrase.Phrase
	// CaptionSource says where its captions came from, in words for staff.
	CaptionSource string
	// Err is why it is left out.
	Err error
	// TooSmall is nil unless it will look blurred on this screen. It is played all the same.
	TooSmall *Shortfall
}

// Hidden reports whether it is kept from visitors on purpose.
func (e Entry) Hidden() bool { return e.HiddenBy != Shown }

// Playable reports whether visitors may see it.
func (e Entry) Playable() bool { return e.Key != "" && !e.Hidden() }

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

// Hider is what has hidden a picture.
type Hider string

// Only staff can show a picture that they have hidden.
const (
	Shown   Hider = ""
	ByStaff Hider = "staff"
	BySheet Hider = "sheet"
	// AsLogo is for a file that was the logo. Its copies are not hidden.
	AsLogo Hider = "logo"
)
