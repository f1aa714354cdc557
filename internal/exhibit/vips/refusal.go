package vips

import (
	"errors"
	"fmt"
	"io/fs"
)

// Refusal says why a file cannot be shown, and what a curator can do about it.
type Refusal struct {
	Reason, Remedy string
	// Temporary is set when the machine is at fault, so the same file may work later.
	Temporary bool
}

func (r *Refusal) Error() string { return r.Reason + "; " + r.Remedy }

const saveSmaller = "save a copy about 4,000 pixels wide as an ordinary JPEG"

func damaged(f format, detail string) *Refusal {
	return &Refusal{
		Reason: fmt.Sprintf("this %s file is damaged or only partly copied (%s)", f, detail),
		Remedy: "copy it again, or save it afresh as a JPEG",
	}
}

func incomplete(f format) *Refusal { return damaged(f, "it stops before its end") }

func unsupported(f format) *Refusal {
	return &Refusal{Reason: fmt.Sprintf("this machine's libvips cannot read this kind of %s", f), Remedy: "save it as a JPEG"}
}

func unreadable(err error) *Refusal {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	remedy := "check the name and copy it again"
	if errors.Is(err, fs.ErrPermission) {
		remedy = "make it readable by everyone (chmod a+r)"
	}
	return &Refusal{Reason: fmt.Sprintf("it cannot be read (%v)", err), Remedy: remedy, Temporary: true}
}
