package transfer

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// existing returns the path of a file in dir that has the same name and size, or "".
func (file sourceFile) existing(dir string) string {
	path := filepath.Join(dir, file.name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() != file.size {
		return ""
	}
	return path
}

// newBytes is the least room that the source takes beside the exhibit in dir.
func (s *source) newBytes(dir string) (size int64) {
	for _, file := range s.files {
		if file.existing(dir) == "" {
			size += file.size
		}
	}
	return size
}

// fetch puts a file in the folder fetched. One that the present exhibit
// already has is linked, so that it takes no room and need not be prepared again.
func (s *source) fetch(ctx context.Context, file sourceFile, present, fetched string, counter *progressCounter) error {
	path := filepath.Join(fetched, file.name)
	if existing := file.existing(present); existing != "" && s.matches(ctx, file, existing) {
		counter.add(file.size)
		return files.Link(existing, path)
	}
	from, err := s.src.Open(file.path)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := files.Create(path)
	if err != nil {
		return err
	}
	size, err := copyAndClose(to, io.TeeReader(files.ContextReader(ctx, io.LimitReader(from, file.size+1)), counter))
	if err == nil && size != file.size {
		return phrase.Errorf("it should have %d bytes, and reading it gave %d", file.size, size)
	}
	return err
}

// matches is false if the file cannot be read, which copying it will then report.
func (s *source) matches(ctx context.Context, file sourceFile, path string) bool {
	from, err := s.src.Open(file.path)
	if err != nil {
		return false
	}
	defer from.Close()
	return files.HasContent(path, files.ContextReader(ctx, from))
}

// fetchAll copies a source's files into a new folder beside the exhibit, and returns that.
func (x Exhibit) fetchAll(ctx context.Context, area stagingArea, s *source, progress exhibit.Progress) (string, error) {
	fetched, err := area.newFolder()
	if err != nil {
		return "", err
	}
	counter := newProgressCounter(s.Bytes, progress)
	for _, file := range s.files {
		if err := s.fetch(ctx, file, area.dir, fetched, counter); err != nil {
			return "", phrase.Errorf("%s cannot be copied: %w", file.name, files.Cause(err))
		}
		x.machine.Reached("fetched")
	}
	return fetched, nil
}
