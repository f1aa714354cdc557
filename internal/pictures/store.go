package pictures

import (
	"context"
	"crypto/rand"
	"fmt"
	"image"
	"os"
	"sync"
	"sync/atomic"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/vips"
	"puzzlekiosk/internal/files"
)

// Store makes all the program's changes to a pictures folder. It is safe for concurrent use.
// The error for a picture or a ticket that does not exist is an fs.ErrNotExist.
type Store struct {
	dir   string
	cache Cache
	logo  func() string
	// codePage is for sheets that are not Unicode. It is called with mu held.
	codePage func() files.CodePage

	// mu guards the folder. Nobody holds it while waiting for a stick, a phone or a decoder.
	mu sync.RWMutex
	// One import, one decoder and one preview at a time, for a Pi's memory.
	importing, decoding, previewing turn

	// uploadPrefix tells this run's unfinished uploads from those that a power cut left.
	uploadPrefix string

	// What a Library has learnt: the screen's short side, and the failures that may pass.
	side   atomic.Int64
	failed atomic.Pointer[map[fileID]failure]

	// Tests replace these, to fill the card and to cut the power.
	free    func(dir string) (int64, error)
	reached func(step string)
}

// NewStore touches nothing until it is used. logo returns the logo's path, or "" for none.
func NewStore(dir string, cache Cache, logo func() string, codePage func() files.CodePage) *Store {
	s := &Store{
		dir: dir, cache: cache, logo: logo, codePage: codePage, importing: make(turn, 1), decoding: make(turn, 1), previewing: make(turn, 1),
		uploadPrefix: files.TempPrefix + rand.Text(), free: freeSpace, reached: func(string) {},
	}
	s.side.Store(checkSide)
	return s
}

// turn is a lock that one can give up waiting for.
type turn chan struct{}

func (t turn) take(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t turn) end() { <-t }

func (s *Store) decode(ctx context.Context, path string, side int) (*image.RGBA, error) {
	if err := s.decoding.take(ctx); err != nil {
		return nil, err
	}
	defer s.decoding.end()
	return vips.Decode(ctx, path, side)
}

// change runs do with the folder to itself, and gives it the pictures' names.
func (s *Store) change(do func(names []string) error) error {
	logo := s.logo()
	s.mu.Lock()
	defer s.mu.Unlock()
	return do(walk(s.dir, logo, s.cache).names())
}

// relabel makes one change to the captions in dir.
func relabel(dir string, names []string, codePage files.CodePage, do func(*captions.Editor) error) error {
	book := captions.Open(dir, names, codePage)
	if err := do(book); err != nil {
		return err
	}
	return book.Save()
}

// expect keeps the pictures in dir from losing their captions to newcomers with similar names.
func expect(dir string, names []string, codePage files.CodePage, newcomers ...string) error {
	book := captions.Open(dir, names, codePage)
	book.Disambiguate(newcomers...)
	return book.Save()
}

// Edit changes a picture's captions, translations, crop or hiding. change must not use the Store.
func (s *Store) Edit(name string, change func(*captions.Label)) error {
	return s.change(func(names []string) error {
		return relabel(s.dir, names, s.codePage(), func(b *captions.Editor) error { return b.Edit(name, change) })
	})
}

// Move takes a picture to a place in Survey().Items, or the nearest that there is.
func (s *Store) Move(name string, to int) error {
	return s.change(func(names []string) error {
		return relabel(s.dir, names, s.codePage(), func(b *captions.Editor) error { return b.Move(name, to) })
	})
}

func (s *Store) makeFolder() error {
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return fmt.Errorf("the pictures folder cannot be made: %w", err)
	}
	return nil
}
