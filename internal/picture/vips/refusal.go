package vips

import (
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"syscall"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

var (
	noDecoder = regexp.MustCompile(`(?i)unsupported codec|no decoding plugin|not configured|not been built in|class \S+ not found|components differ`)
	// libjpeg only warns of these, and paints what it lost grey. Its other warnings are harmless.
	lostData   = regexp.MustCompile(`(?i)premature end[\w ]*|bad (huffman|arithmetic) code|instead of RST`)
	descriptor = regexp.MustCompile(`/dev/fd/\d+`)
)

// explain turns an error of libvips's into a Refusal, unless memory has run out.
func explain(f filetype.Type, err error) error {
	switch {
	case err == nil || errors.As(err, new(*decoder.Refusal)) || decoder.OutOfMemory.MatchString(err.Error()):
		return err
	case strings.Contains(err.Error(), "No space left"):
		return noScratch(syscall.ENOSPC)
	case noDecoder.MatchString(err.Error()):
		return unsupported(f)
	}
	first, _, _ := strings.Cut(strings.ToValidUTF8(err.Error(), ""), "\n")
	if _, message, named := strings.Cut(first, ": "); named { // after the code that met it
		first = message
	}
	return damaged(f, suggest.Clip(descriptor.ReplaceAllString(first, "it")))
}

func damaged(f filetype.Type, detail any) *decoder.Refusal {
	return &decoder.Refusal{
		Reason: phrase.New("this %s file is damaged or only partly copied%v", f, phrase.Technical(detail)),
		Remedy: phrase.New("copy it again, or save it afresh as a JPEG"),
	}
}

func incomplete(f filetype.Type) *decoder.Refusal { return damaged(f, "it stops before its end") }

func unsupported(f filetype.Type) *decoder.Refusal {
	return &decoder.Refusal{Reason: phrase.New("the kiosk cannot read this kind of %s", f), Remedy: phrase.New("save it as a JPEG")}
}

func unreadable(err error) *decoder.Refusal {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	remedy := phrase.New("check the name and copy it again")
	if errors.Is(err, fs.ErrPermission) {
		remedy = phrase.New("make it readable by everyone%v", phrase.Technical("chmod a+r"))
	}
	return &decoder.Refusal{Reason: phrase.New("it cannot be read%v", phrase.Technical(err)), Remedy: remedy, Temporary: true}
}
