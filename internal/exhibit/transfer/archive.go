package transfer

import (
	"archive/zip"
	"context"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// MaxArchive is the most bytes that an archive may have, packed or unpacked. The room on the card is the nearer limit.
const MaxArchive = 1e12

const (
	// maxIndex bounds the list of files, which package zip holds in memory.
	maxIndex = 8e6
	// indexEntry is the most that the index of an export has for a file, besides its name.
	indexEntry = 84
	// Pictures hardly shrink, so an archive may unpack to only so many times its size, and a little more.
	maxSwelling, swellingSlack = 20, 50e6
)

// Archive is a zip archive that is held on the disk until Close.
type Archive struct {
	fs.FS
	io.Closer
	// codePage is the one that its names were read in, or nil if they are Unicode.
	codePage *files.CodePage
}

// ReceiveZip stores a zip archive and checks it, for Import. It does not change the exhibit.
func (x Exhibit) ReceiveZip(ctx context.Context, r io.Reader) (Archive, error) {
	spool, err := x.shelf.NewFile()
	if err != nil {
		return Archive{}, err
	}
	size, err := x.machine.Copy(ctx, spool, r, MaxArchive)
	if err != nil {
		_ = spool.Close()
		return Archive{}, err
	}
	archive, err := openArchive(spool, size, x.folder.Settings().CaptionsEncoding)
	if err != nil {
		_ = spool.Close()
		return Archive{}, err
	}
	archive.Closer = spool
	return archive, nil
}

// openArchive judges an archive by its index, before anything is unpacked.
// The sizes there can be trusted, as package zip gives no more than is declared.
func openArchive(file io.ReaderAt, size int64, codePage files.CodePage) (Archive, error) {
	limited := &limitedReaderAt{file, maxIndex}
	archive, err := zip.NewReader(limited, size)
	switch {
	case limited.left < 0 || err == nil && len(archive.File) > maxEntries:
		return Archive{}, phrase.Errorf("the archive lists too many files; the limit is %d, in an index of %v", maxEntries, phrase.Bytes(int64(maxIndex)))
	case err != nil:
		return Archive{}, phrase.Errorf("it is not a zip archive, or only part of one: %w", err)
	}
	limited.left = math.MaxInt64
	used := decodeNames(archive, codePage)
	limit := min(MaxArchive, size*maxSwelling+swellingSlack)
	room := uint64(limit)
	for _, entry := range archive.File {

		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
		switch {
		case !filepath.IsLocal(entry.Name):
			return Archive{}, phrase.Errorf("the archive has a name that leads out of its folder: %q", suggest.Clip(entry.Name))
		case strings.Count(entry.Name, "/") > maxDepth:
			return Archive{}, phrase.Errorf("the archive has more than %d levels of folders", maxDepth)
		case entry.Flags&1 != 0:
			return Archive{}, phrase.Errorf("the archive has a password; make it again without one")
		case entry.UncompressedSize64 > room:
			return Archive{}, phrase.Errorf("the archive unpacks to more than %v, the limit for one of its size", phrase.Bytes(limit))
		}
		room -= entry.UncompressedSize64
	}
	return Archive{FS: archive, codePage: used}, nil
}

// limitedReaderAt is a file of which only so much may be read.
type limitedReaderAt struct {
	file io.ReaderAt
	left int64
}

func (r *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= int64(len(p))
	if r.left < 0 {
		return 0, phrase.Errorf("too much has been read")
	}
	return r.file.ReadAt(p, offset)
}
