package pictures

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/machine/crashnote"
)

var errCrashes = errors.New("the kiosk crashed twice while working on it; save a new copy, or shorten its caption and copy it again")

// Blame sets aside the pictures that earlier runs crashed on, and notes from now on
// which is being prepared. It must come before the Store is shared.
func (s *Store) Blame(notes crashnote.Notes, log *slog.Logger) {
	s.cache.inHand, s.cache.culprits = notes.Library, nil
	for _, key := range notes.Culprits() {
		p, ok := parseKey(key)
		if !ok {
			continue // a bundled picture, which is all that there is to fall back on
		}
		if err := s.cache.condemn(p); err != nil {
			log.Warn("a picture is set aside only until the next power-on", "reason", err)
			s.cache.culprits = append(s.cache.culprits, p.id)
		} else {
			notes.Settled(key)
		}
	}
}

// condemn refuses a picture until its file changes, or kiosk check tries it again. The file itself is left alone.
func (c Cache) condemn(p prepared) error {
	err := files.WriteBytes(c.verdict(p.id), 0o644, []byte(errCrashes.Error()))
	copies, _ := filepath.Glob(filepath.Join(c.dir, string(p.id)+"-*.jpg"))
	for _, path := range copies {
		if err == nil {
			err = os.Remove(path)
		}
	}
	return err
}
