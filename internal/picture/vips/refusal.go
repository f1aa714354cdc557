package vips

import (
	"errors"
	"io/fs"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/words/phrase"
)

// Refusal says why a file cannot be shown, and what a curator can do about it.
type Refusal struct {
	Reason, Remedy phrase.Phrase
	// Temporary is set when the machine is at fault, so the same file may work later.
	Temporary bool
}

func (r *Refusal) Error() string { return r.Phrase().String() }

// Phrase implements phrase.Phraser.
func (r *Refusal) Phrase() phrase.Phrase { return phrase.New("%v; %v", r.Reason, r.Remedy) }

var saveSmaller = phrase.New("save a copy about 4,000 pixels wide as an ordinary JPEG")

func damaged(f filetype.Type, detail any) *Refusal {
	return &Refusal{
		Reason: phrase.New("this %s file is damaged or only partly copied%v", f, phrase.Technical(detail)),
		Remedy: phrase.New("copy it again, or save it afresh as a JPEG"),
	}
}

func incomplete(f filetype.Type) *Refusal { return damaged(f, "it stops before its end") }

func unsupported(f filetype.Type) *Refusal {
	return &Refusal{Reason: phrase.New("the kiosk cannot read this kind of %s", f), Remedy: phrase.New("save it as a JPEG")}
}

func unreadable(err error) *Refusal {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	remedy := phrase.New("check the name and copy it again")
	if errors.Is(err, fs.ErrPermission) {
		remedy = phrase.New("make it readable by everyone%v", phrase.Technical("chmod a+r"))
	}
	return &Refusal{Reason: phrase.New("it cannot be read%v", phrase.Technical(err)), Remedy: remedy, Temporary: true}
}

// IsTemporary reports whether an error is a Refusal that may not be met another time.
func IsTemporary(err error) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Temporary
}
