package folder

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// ErrNoPictures is the error for an import that has nothing to show.
var ErrNoPictures = phrase.Errorf("there is no picture to import")

// Decoder fails unless the file at path is a picture that can be shown.
type Decoder func(ctx context.Context, path string) error

// Import takes the exhibit that Inspect finds in src, unless it has pictures and none decodes. Until it
// returns nil the present exhibit is untouched, and afterwards Undo brings that back. progress may be nil.
func (f *Folder) Import(ctx context.Context, src fs.FS, mode exhibit.ImportMode, decode Decoder, progress exhibit.Progress) (exhibit.Contents, error) {
	return f.importChecked(ctx, src, mode, progress, func(offered, _ tree) error { return checkDecodes(ctx, offered, decode) })
}

// ImportZip is Import for an archive. It refuses one whose names seem to have been read in the wrong code page.
func (f *Folder) ImportZip(ctx context.Context, archive Archive, mode exhibit.ImportMode, decode Decoder) (exhibit.Contents, error) {
	return f.importChecked(ctx, archive, mode, nil, func(offered, kept tree) error {
		if err := archive.checkNames(offered, kept); err != nil {
			return err
		}
		return checkDecodes(ctx, offered, decode)
	})
}

// checkDecodes stops at the first picture that decodes. If none does, it gives the first one's reason.
func checkDecodes(ctx context.Context, offered tree, decode Decoder) (refusal error) {
	for _, name := range offered.names {
		err := decode(ctx, filepath.Join(offered.dir, name))
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		if refusal == nil {
			refusal = phrase.Errorf("none of its pictures can be shown; the first is %s: %w", name, err)
		}
	}
	return refusal
}

// importChecked lets check refuse the files once they have been copied, before anything changes.
func (f *Folder) importChecked(ctx context.Context, src fs.FS, mode exhibit.ImportMode, progress exhibit.Progress, check func(offered, kept tree) error) (exhibit.Contents, error) {
	site, err := f.importSite()
	if err != nil {
		return exhibit.Contents{}, err
	}
	site.removeLeftovers()
	s, err := inspect(ctx, src)
	if err != nil {
		return exhibit.Contents{}, err
	}
	if !s.Importable(mode) {
		return s.Contents, s.whyNotImportable()
	}
	if err := f.needRoom(site.parent(), s.newBytes(site.dir)); err != nil {
		return s.Contents, err
	}

	defer site.removeLeftovers()
	fetched, err := f.fetchAll(ctx, site, &s, progress)
	if err != nil {
		return s.Contents, err
	}
	a := assembly{source: s, mode: mode, fetched: fetched, present: f.treeOf(f.walkUpTo(unlimited)), current: f.settings()}
	a.present.dir = site.dir
	kept := a.present
	if mode == exhibit.Replace {
		kept = a.offered()
	}
	if err := check(a.offered(), kept); err != nil {
		return s.Contents, err
	}
	next, err := a.assemble(site)
	if err != nil {
		return s.Contents, err
	}
	f.reached("assembled")
	return s.Contents, f.install(ctx, site, next)
}

func (s *source) whyNotImportable() error {
	err := ErrNoPictures
	if s.Folder != "" {
		err = phrase.Errorf("%w in %s", err, s.Folder)
	}
	if s.Damaged > 0 {
		err = phrase.Errorf("%w; %v", err, phrase.Count(s.Damaged, "%d file is named like one, but is damaged", "%d files are named like pictures, but are damaged"))
	}
	return err
}

// fetchAll copies a source's files into a new folder beside the exhibit, and returns that.
func (f *Folder) fetchAll(ctx context.Context, site site, s *source, progress exhibit.Progress) (string, error) {
	fetched, err := site.stage()
	if err != nil {
		return "", err
	}
	counter := newProgressCounter(s.Bytes, progress)
	for _, file := range s.files {
		if err := s.fetch(ctx, file, site.dir, fetched, counter); err != nil {
			return "", phrase.Errorf("%s cannot be copied: %w", file.name, files.Cause(err))
		}
		f.reached("fetched")
	}
	return fetched, nil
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
	return f.show(site, next)
}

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
		return link(existing, path)
	}
	from, err := s.src.Open(file.path)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := create(path)
	if err != nil {
		return err
	}
	size, err := copyAndClose(to, &contextReader{ctx, io.LimitReader(from, file.size+1), counter.add})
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
	return hasContent(path, &contextReader{ctx: ctx, from: from})
}
