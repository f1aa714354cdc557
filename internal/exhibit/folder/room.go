package folder

import (
	"context"
	"errors"
	"io"
	"os"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// spareBytes is left free for the cache, the statistics and the system.
const spareBytes = 64e6

// ErrFull is wrapped by the error for pictures that there is no room for.
var ErrFull = phrase.Errorf("there is not enough free space")

// NeedRoom fails unless some bytes can be added without filling the card.
func (m *Machine) NeedRoom(size int64) error {
	free, err := m.FreeSpace(m.pictures)
	if err == nil && free < size+spareBytes { // if the file system will not say, a write will
		return m.SuggestRoom(phrase.Errorf("%w on the kiosk: %v is needed and %v is free", ErrFull, phrase.Bytes(size+spareBytes), phrase.Bytes(free)))
	}
	return nil
}

// SuggestRoom adds to an error about a full card what could go.
func (m *Machine) SuggestRoom(err error) error {
	if trash := m.Trash(); trash.Bytes > 0 {
		err = phrase.Errorf("%w; emptying Recently deleted would free %v", err, phrase.Bytes(trash.Bytes))
	}
	if others := m.WhatCouldGo(); !others.IsZero() {
		err = phrase.Errorf("%w; these saved exhibits could be deleted: %v", err, others)
	}
	return err
}

// Copy copies a stream of unknown length to a file, and stops short of filling the card.
func (m *Machine) Copy(ctx context.Context, to *os.File, from io.Reader, limit int64) (size int64, err error) {
	const step = 8 << 20
	for from = io.LimitReader(files.ContextReader(ctx, from), limit+1); err == nil; {
		if err := m.NeedRoom(step); err != nil {
			return 0, err
		}
		var n int64
		n, err = io.CopyN(to, from, step)
		size += n
	}
	switch {
	case size > limit:
		return 0, phrase.Errorf("it is larger than the limit of %v", phrase.Bytes(limit))
	case !errors.Is(err, io.EOF):
		return 0, phrase.Errorf("it did not arrive whole: %w", files.Cause(err))
	}
	return size, nil
}
