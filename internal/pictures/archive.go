package pictures

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"puzzlekiosk/internal/suggest"
)

// MaxArchive is the most bytes that an archive may have, packed or unpacked.
const MaxArchive = 16e9

const (
	// maxIndex bounds the list of files, which package zip holds in memory.
	maxIndex = 4e6
	// Pictures hardly shrink, so an archive may unpack to only so many times its size, and a little more.
	maxSwelling, swellingSlack = 20, 50e6
)

// ImportZip is Import for a zip archive, which it holds on the disk meanwhile.
func (s *Store) ImportZip(ctx context.Context, r io.Reader, mode Mode) (Contents, error) {
	if err := s.importing.take(ctx); err != nil {
		return Contents{}, err
	}
	defer s.importing.end()
	home, err := s.readyToImport()
	if err != nil {
		return Contents{}, err
	}
	spool, err := os.CreateTemp(home.parent(), home.prefix())
	if err != nil {
		return Contents{}, home.unwritable(err)
	}
	defer spool.Close()
	_ = os.Remove(spool.Name()) // it lasts while it is open
	size, err := s.receive(ctx, spool, r, MaxArchive)
	if err != nil {
		return Contents{}, err
	}
	archive, err := openArchive(spool, size)
	if err != nil {
		return Contents{}, err
	}
	return s.importFrom(ctx, home, archive, mode, nil)
}

// openArchive judges an archive by its index, before anything is unpacked.
// The sizes there can be trusted, as package zip gives no more than is declared.
func openArchive(file io.ReaderAt, size int64) (*zip.Reader, error) {
	rationed := &ration{file, maxIndex}
	archive, err := zip.NewReader(rationed, size)
	switch {
	case rationed.left < 0 || err == nil && len(archive.File) > maxEntries:
		return nil, fmt.Errorf("the archive lists too many files; the limit is %d, in an index of %s", maxEntries, megabytes(maxIndex))
	case err != nil:
		return nil, fmt.Errorf("it is not a zip archive, or only part of one: %w", err)
	}
	rationed.left = math.MaxInt64
	limit := min(MaxArchive, size*maxSwelling+swellingSlack)
	room := uint64(limit)
	for _, f := range archive.File {
		if !utf8.ValidString(f.Name) {
			f.Name, _ = charmap.CodePage437.NewDecoder().String(f.Name) // the format's first encoding, in which every byte decodes
		}
		f.Name = strings.ReplaceAll(f.Name, `\`, "/")
		switch {
		case !filepath.IsLocal(f.Name):
			return nil, fmt.Errorf("the archive has a name that leads out of its folder: %q", suggest.Clip(f.Name))
		case strings.Count(f.Name, "/") > maxDepth:
			return nil, fmt.Errorf("the archive has more than %d levels of folders", maxDepth)
		case f.Flags&1 != 0:
			return nil, errors.New("the archive has a password; make it again without one")
		case f.UncompressedSize64 > room:
			return nil, fmt.Errorf("the archive unpacks to more than %s, the limit for one of its size", megabytes(limit))
		}
		room -= f.UncompressedSize64
	}
	return archive, nil
}

// ration is a file of which only so much may be read.
type ration struct {
	file io.ReaderAt
	left int64
}

func (r *ration) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errors.New("too much has been read")
	}
	return r.file.ReadAt(p, offset)
}
