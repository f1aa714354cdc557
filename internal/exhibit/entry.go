package exhibit

// Entry is one file of an exhibit, and what became of it. With neither Key nor Err, it is still to be prepared.
type Entry struct {
	// Picture has a Key once it can be shown.
	Picture
	Hidden bool
	// CaptionSource says where its captions came from, in words for staff.
	CaptionSource string
	// Err is why it is left out.
	Err error
}

// Playable reports whether visitors may see it.
func (e Entry) Playable() bool { return e.Key != "" && !e.Hidden }
