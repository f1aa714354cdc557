package transfer

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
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
	archive, err := openArchive(spool, size, x.folder.Settings().CodePage())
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
	limited := &limitedReaderAt{withDiskCount(file, size), maxIndex}
	archive, err := zip.NewReader(limited, size)
	switch {
	case limited.left < 0 || err == nil && len(archive.File) > maxEntries:
		return Archive{}, phrase.Errorf("the archive lists too many files; the limit is %d, in an index of %v", maxEntries, phrase.Bytes(int64(maxIndex)))
	case err != nil:
		return Archive{}, phrase.Errorf("it is not a zip archive, or only part of one: %w", err)
	}
	limited.left = math.MaxInt64
	archive.File = slices.DeleteFunc(archive.File, func(entry *zip.File) bool { return entry.Name == "/" }) // Dropbox lists the folder itself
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
		case entry.Method != zip.Store && entry.Method != zip.Deflate:
			return Archive{}, phrase.Errorf("the archive is packed in a way that the kiosk cannot unpack, such as the Deflate64 that Windows uses above 2 GB; make several smaller archives, or put the files on a USB stick without packing them")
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

// withDiskCount mends an archive from OneDrive, whose Zip64 locator says that it spans no disks. Package zip takes that for no locator.
func withDiskCount(file io.ReaderAt, size int64) io.ReaderAt {
	const locatorSize, endSize, countAt = 20, 22, 16
	locator := make([]byte, locatorSize)
	start := size - endSize - locatorSize
	if _, err := file.ReadAt(locator, start); err != nil || !bytes.HasPrefix(locator, []byte("PK\x06\x07")) {
		return file
	}
	return oneAt{file, start + countAt}
}

// oneAt is a file with a 1 in place of the byte at an offset.
type oneAt struct {
	file   io.ReaderAt
	offset int64
}

func (r oneAt) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.file.ReadAt(p, offset)
	if i := r.offset - offset; i >= 0 && i < int64(n) {
		p[i] = 1
	}
	return n, err
}
