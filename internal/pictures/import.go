package pictures

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Mode says what an import does with the pictures that are already there.
type Mode int

// The modes.
const (
	Merge Mode = iota
	Replace
)

// ErrNoPictures is the error for an import that has nothing to show.
var ErrNoPictures = errors.New("there is no picture to import")

// Import takes the exhibit that Inspect finds in src. Until it returns nil the
// present exhibit is untouched, and afterwards Undo brings that back. progress counts bytes, and may be nil.
func (s *Store) Import(ctx context.Context, src fs.FS, mode Mode, progress func(done, total int64)) (Contents, error) {
	if err := s.importing.take(ctx); err != nil {
		return Contents{}, err
	}
	defer s.importing.end()
	home, err := s.readyToImport()
	if err != nil {
		return Contents{}, err
	}
	return s.importFrom(ctx, home, src, mode, progress)
}

func (s *Store) importFrom(ctx context.Context, home home, src fs.FS, mode Mode, progress func(done, total int64)) (Contents, error) {
	o, err := inspect(ctx, src)
	switch {
	case err != nil:
		return Contents{}, err
	case o.Pictures == 0 && o.Folder != "":
		return o.Contents, fmt.Errorf("%w in %s", ErrNoPictures, o.Folder)
	case o.Pictures == 0:
		return o.Contents, ErrNoPictures
	}
	if err := s.needRoom(home.parent(), o.newBytes(home.dir)); err != nil {
		return o.Contents, err
	}
	defer home.clear(false)
	fetched, err := home.stage()
	if err != nil {
		return o.Contents, err
	}
	t := newTally(o.Bytes, progress)
	for _, p := range o.pieces {
		if err := o.fetch(ctx, p, home.dir, fetched, t); err != nil {
			return o.Contents, fmt.Errorf("%s cannot be copied: %w", p.name, err)
		}
		s.reached("fetched")
	}

	// Only now is the exhibit held, so that edits made meanwhile are neither kept waiting nor lost.
	logo := s.logo()
	s.mu.Lock()
	defer s.mu.Unlock()
	a := assembly{offer: o, present: home.dir, presentLogo: within(home.dir, logo), presentCodePage: s.codePage(), fetched: fetched}
	next := fetched
	if mode == Replace {
		err = a.keepSettings()
	} else if next, err = home.stage(); err == nil {
		err = a.merge(next, walk(home.dir, logo, s.cache).names())
	}
	if err != nil {
		return o.Contents, err
	}
	s.reached("assembled")
	if err := syncFolders(next); err != nil {
		return o.Contents, err
	}
	s.reached("synced")
	if err := ctx.Err(); err != nil {
		return o.Contents, err
	}
	if err := home.exchange(next); err != nil {
		return o.Contents, err
	}
	s.reached("exchanged")
	return o.Contents, nil
}

// twin returns the path of a file in dir that may be the same as p, or "".
func (p piece) twin(dir string) string {
	path := filepath.Join(dir, p.name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() != p.size {
		return ""
	}
	return path
}

// newBytes is the least room that the offer takes beside the exhibit in dir.
func (o *offer) newBytes(dir string) (size int64) {
	for _, p := range o.pieces {
		if p.twin(dir) == "" {
			size += p.size
		}
	}
	return size
}

// fetch puts a piece in the folder fetched. One that the present exhibit
// already has is linked, so that it takes no room and need not be prepared again.
func (o *offer) fetch(ctx context.Context, p piece, present, fetched string, t *tally) error {
	path := filepath.Join(fetched, p.name)
	if twin := p.twin(present); twin != "" && o.matches(ctx, p, twin) {
		t.add(p.size)
		return link(twin, path)
	}
	from, err := o.src.Open(p.path)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := create(path)
	if err != nil {
		return err
	}
	size, err := fill(to, &meter{ctx, io.LimitReader(from, p.size+1), t.add})
	if err == nil && size != p.size {
		return fmt.Errorf("it should have %d bytes, and reading it gave %d", p.size, size)
	}
	return err
}

// matches is false if the piece cannot be read, which copying it will then report.
func (o *offer) matches(ctx context.Context, p piece, path string) bool {
	from, err := o.src.Open(p.path)
	if err != nil {
		return false
	}
	defer from.Close()
	return holds(path, &meter{ctx: ctx, from: from})
}
