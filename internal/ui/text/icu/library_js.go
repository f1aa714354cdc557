package icu

import (
	"errors"
	"syscall/js"
	"unicode/utf16"
)

// Library is the browser's own ICU.
type Library struct{ segmenter js.Value }

func open() (*Library, error) {
	segmenter := js.Global().Get("Intl").Get("Segmenter")
	if segmenter.IsUndefined() {
		return nil, errors.New("this browser cannot find words")
	}
	return &Library{segmenter.New(js.Undefined(), map[string]any{"granularity": "word"})}, nil
}

// LineBreaks returns, in order, the offsets inside a UTF-16 text at which a word starts.
func (l *Library) LineBreaks(text []uint16) (offsets []int32) {
	words := js.Global().Get("Array").Call("from", l.segmenter.Call("segment", string(utf16.Decode(text))))
	for i := 1; i < words.Length(); i++ {
		offsets = append(offsets, int32(words.Index(i).Get("index").Int()))
	}
	return offsets
}
