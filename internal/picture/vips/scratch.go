package vips

import (
	"fmt"
	"io"
	"os"

	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/vips/libvips"
	"puzzlekiosk/internal/words/phrase"

	"golang.org/x/sys/unix"
)

// newScratch returns an empty file with room for so many bytes. It has no name, so it goes when it is closed.
func newScratch(size int64) (*os.File, error) {
	var disk unix.Statfs_t
	if err := unix.Statfs(decoder.ScratchDir, &disk); err != nil {
		return nil, noScratch(err)
	}
	const reserve = 16 * mib // for the cache and the statistics
	if disk.Bavail < uint64(size+reserve)/uint64(disk.Bsize) {
		return nil, noScratch(phrase.Errorf("it needs %d MB free", (size+reserve)/mib))
	}
	file, err := os.CreateTemp(decoder.ScratchDir, "puzzle-kiosk-")
	if err != nil {
		return nil, noScratch(err)
	}
	_ = os.Remove(file.Name()) // failing that, the system clears the folder in time
	return file, nil
}

func noScratch(err error) *decoder.Refusal {
	return &decoder.Refusal{
		Reason: phrase.New("the kiosk has no room to work on it%v", phrase.Technical(fmt.Errorf("%s: %w", decoder.ScratchDir, err))),
		Remedy: phrase.New("make room there, or %v", decoder.SaveSmaller), Temporary: true,
	}
}

// scratchOf returns a scratch file that holds some data, of about size bytes.
func scratchOf(data io.Reader, size int64) (*os.File, error) {
	file, err := newScratch(size)
	if err != nil {
		return nil, err
	}
	if _, err := io.Copy(file, data); err != nil {
		_ = file.Close()
		return nil, noScratch(err)
	}
	return file, nil
}

// toScratch returns the result of a step, which is about size bytes.
func (s *source) toScratch(each step, form string, size int64) (*os.File, error) {
	out, err := newScratch(size)
	if err != nil {
		return nil, err
	}
	if err := s.run(each, func(m libvips.Image) error { return m.Save(out, form) }); err != nil {
		_ = out.Close()
		return nil, err
	}
	return out, nil
}

// patch is some bytes to be written at an offset.
type patch struct {
	at    int64
	bytes string
}

// mend carries on with a patched copy of a file, so that the original is never changed.
func (s *source) mend(data *io.SectionReader, patches ...patch) error {
	copied, err := scratchOf(from(data, 0), data.Size())
	if err != nil {
		return err
	}
	s.close()
	s.file = copied
	for _, p := range patches {
		if _, err := copied.WriteAt([]byte(p.bytes), p.at); err != nil {
			return noScratch(err)
		}
	}
	return nil
}
