package transfer

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// fetcher copies a source's files to the card.
type fetcher struct {
	src     fs.FS
	machine *folder.Machine
	// exhibits are the folders in which a file may be already.
	exhibits []string
	// fetched has where each file has been put, by its path in the source.
	fetched map[string]string
	counter *progressCounter
}

// newFetcher fails if the card has no room for the files.
func (x Exhibit) newFetcher(src fs.FS, wanted []sourceFile, progress exhibit.Progress) (*fetcher, error) {
	f := &fetcher{src: src, machine: x.machine, exhibits: []string{x.dir()}, fetched: map[string]string{}}
	for _, e := range x.shelf.List() {
		if e.Dir != x.dir() {
			f.exhibits = append(f.exhibits, e.Dir)
		}
	}
	var total, needed int64
	counted := map[string]bool{}
	for _, file := range wanted {
		total += file.size
		if !counted[file.path] && len(f.likely(file)) == 0 {
			needed += file.size
		}
		counted[file.path] = shelf.IsShared(file.name, file.size)
	}
	if err := x.machine.NeedRoom(needed); err != nil {
		return nil, err
	}
	f.counter = newProgressCounter(total, progress)
	return f, nil
}

// likely returns the paths of the shared files on the card that have the same name and size.
func (f *fetcher) likely(file sourceFile) (paths []string) {
	for _, dir := range f.exhibits {
		path := filepath.Join(dir, file.name)
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Size() == file.size && shelf.IsShared(file.name, file.size) {
			paths = append(paths, path)
		}
	}
	return paths
}

// fetchAll puts files in a folder.
func (f *fetcher) fetchAll(ctx context.Context, wanted []sourceFile, dir string) error {
	for _, file := range wanted {
		to := filepath.Join(dir, file.name)
		if err := f.fetch(ctx, file, to); err != nil {
			return phrase.Errorf("%s cannot be copied: %w", file.name, files.Cause(err))
		}
		f.fetched[file.path] = to
		f.machine.Reached("fetched")
	}
	return nil
}

// fetch shares a file that the card has already, so that it takes no room and need not be prepared again.
func (f *fetcher) fetch(ctx context.Context, file sourceFile, path string) error {
	if twin := f.twinOf(ctx, file); twin != "" {
		f.counter.add(file.size)
		return shelf.Share(twin, path)
	}
	from, err := f.src.Open(file.path)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := files.Create(path)
	if err != nil {
		return err
	}
	size, err := copyAndClose(to, io.TeeReader(files.ContextReader(ctx, io.LimitReader(from, file.size+1)), f.counter))
	if err == nil && size != file.size {
		return phrase.Errorf("it should have %d bytes, and reading it gave %d", file.size, size)
	}
	return err
}

func (f *fetcher) twinOf(ctx context.Context, file sourceFile) string {
	if fetched := f.fetched[file.path]; fetched != "" {
		return fetched
	}
	for _, path := range f.likely(file) {
		if f.matches(ctx, file, path) {
			return path
		}
	}
	return ""
}

// matches is false if the file cannot be read, which copying it will then report.
func (f *fetcher) matches(ctx context.Context, file sourceFile, path string) bool {
	from, err := f.src.Open(file.path)
	if err != nil {
		return false
	}
	defer from.Close()
	return files.HasContent(path, files.ContextReader(ctx, from))
}
