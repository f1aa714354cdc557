package folder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit"
)

// ErrNoPictures is the error for an import that has nothing to show.
var ErrNoPictures = errors.New("there is no picture to import")

// Import takes the exhibit that Inspect finds in src. Until it returns nil the
// present exhibit is untouched, and afterwards Undo brings that back. progress may be nil.
func (f *Folder) Import(ctx context.Context, src fs.FS, mode exhibit.ImportMode, progress exhibit.Progress) (exhibit.Contents, error) {
	site, err := f.importSite()
	if err != nil {
		return exhibit.Contents{}, err
	}
	site.removeLeftovers(false)
	o, err := inspect(ctx, src)
	switch {
	case err != nil:
		return exhibit.Contents{}, err
	case o.Pictures == 0 && o.Folder != "":
		return o.Contents, fmt.Errorf("%w in %s", ErrNoPictures, o.Folder)
	case o.Pictures == 0:
		return o.Contents, ErrNoPictures
	}
	if err := f.needRoom(site.parent(), o.newBytes(site.dir)); err != nil {
		return o.Contents, err
	}

	defer site.removeLeftovers(false)
	fetched, err := f.fetchAll(ctx, site, &o, progress)
	if err != nil {
		return o.Contents, err
	}
	next, err := f.assemble(site, o, fetched, mode)
	if err != nil {
		return o.Contents, err
	}
	f.reached("assembled")
	return o.Contents, f.install(ctx, site, next)
}

// fetchAll copies a source's files into a new folder beside the exhibit, and returns that.
func (f *Folder) fetchAll(ctx context.Context, site site, o *source, progress exhibit.Progress) (string, error) {
	fetched, err := site.stage()
	if err != nil {
		return "", err
	}
	counter := newProgressCounter(o.Bytes, progress)
	for _, file := range o.files {
		if err := o.fetch(ctx, file, site.dir, fetched, counter); err != nil {
			return "", fmt.Errorf("%s cannot be copied: %w", file.name, err)
		}
		f.reached("fetched")
	}
	return fetched, nil
}

// assemble returns a folder that holds the whole of the next exhibit.
func (f *Folder) assemble(site site, o source, fetched string, mode exhibit.ImportMode) (string, error) {
	a := assembly{
		source: o, fetched: fetched,
		present: site.dir, presentLogo: within(site.dir, f.LogoPath()), presentCodePage: f.settings().CaptionsEncoding,
	}
	if mode == exhibit.Replace {
		return fetched, a.keepSettings()
	}
	next, err := site.stage()
	if err != nil {
		return "", err
	}
	return next, a.merge(next, f.walk().names())
}

// install puts an assembled exhibit on show, unless the import has been cancelled.
func (f *Folder) install(ctx context.Context, site site, next string) error {
	root, err := os.OpenRoot(next)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := syncFolders(root, "."); err != nil {
		return err
	}
	f.reached("synced")
	if err := ctx.Err(); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := site.exchange(next); err != nil {
		return err
	}
	f.reached("exchanged")
	return nil
}

// existing returns the path of a file in dir that has the same name and size, or "".
func (p sourceFile) existing(dir string) string {
	path := filepath.Join(dir, p.name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() != p.size {
		return ""
	}
	return path
}

// newBytes is the least room that the source takes beside the exhibit in dir.
func (o *source) newBytes(dir string) (size int64) {
	for _, p := range o.files {
		if p.existing(dir) == "" {
			size += p.size
		}
	}
	return size
}

// fetch puts a file in the folder fetched. One that the present exhibit
// already has is linked, so that it takes no room and need not be prepared again.
func (o *source) fetch(ctx context.Context, p sourceFile, present, fetched string, t *progressCounter) error {
	path := filepath.Join(fetched, p.name)
	if existing := p.existing(present); existing != "" && o.matches(ctx, p, existing) {
		t.add(p.size)
		return link(existing, path)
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
	size, err := copyAndClose(to, &contextReader{ctx, io.LimitReader(from, p.size+1), t.add})
	if err == nil && size != p.size {
		return fmt.Errorf("it should have %d bytes, and reading it gave %d", p.size, size)
	}
	return err
}

// matches is false if the file cannot be read, which copying it will then report.
func (o *source) matches(ctx context.Context, p sourceFile, path string) bool {
	from, err := o.src.Open(p.path)
	if err != nil {
		return false
	}
	defer from.Close()
	return hasContent(path, &contextReader{ctx: ctx, from: from})
}
