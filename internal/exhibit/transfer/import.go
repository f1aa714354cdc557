package transfer

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// ErrNoPictures is the error for an import that has nothing to show.
var ErrNoPictures = phrase.Errorf("there is no picture to import")

// Decoder fails unless the file at path is a picture that can be shown.
type Decoder func(ctx context.Context, path string) error

func (s *source) whyNotImportable() error {
	err := ErrNoPictures
	if s.Folder != "." {
		err = phrase.Errorf("%w in %s", err, s.Folder)
	}
	if s.Damaged > 0 {
		err = phrase.Errorf("%w; %v", err, phrase.Count(s.Damaged, "%d file is named like one, but is damaged", "%d files are named like pictures, but are damaged"))
	}
	return err
}

// assembly makes the next exhibit from the present one and a copy of a source.
// What it keeps is hard-linked, so it replaces files and never writes into them.
type assembly struct {
	Exhibit
	source
	mode exhibit.ImportMode
	// fetched is the folder of the copy, and offered what that is by itself.
	fetched          string
	present, offered *folder.Listing
	current          settings.Settings
}

// Request says what to import, and how.
type Request struct {
	Mode exhibit.ImportMode
	// Folder is that of one of the source's Choices, or "" for the first.
	Folder string
	// Name is for an exhibit that is made. With none, it takes its title.
	Name string
	// Progress may be nil.
	Progress exhibit.Progress
}

// Result is what an import took.
type Result struct {
	exhibit.Contents
	// Exhibit is the one that has it.
	Exhibit shelf.ID
}

// Import takes an exhibit from src, unless it has pictures and none decodes. It also refuses an Archive whose names seem to have been read
// in the wrong code page. Until it returns nil no exhibit is touched. An import that would change nothing, as a second try does, leaves Undo as it was.
func (x Exhibit) Import(ctx context.Context, src fs.FS, request Request, decode Decoder) (result Result, err error) {
	if err := x.shelf.Create(); err != nil {
		return Result{}, err
	}
	x.shelf.RemoveStaging()
	defer x.shelf.RemoveStaging()
	a := &assembly{Exhibit: x, mode: request.Mode, current: x.folder.Settings()}
	if a.source, err = inspect(ctx, src, request.Folder); err != nil {
		return Result{}, err
	}
	result.Contents = a.Contents
	next, err := a.assemble(ctx, request.Progress, decode)
	if err != nil {
		return result, err
	}
	x.machine.Reached("assembled")
	if err := context.Cause(ctx); err != nil {
		return result, err
	}
	result.Exhibit, err = x.install(next, request)
	return result, err
}

// assemble returns the folder of the next exhibit.
func (a *assembly) assemble(ctx context.Context, progress exhibit.Progress, decode Decoder) (string, error) {
	if err := a.fetchSource(ctx, progress); err != nil {
		return "", err
	}
	if archive, ok := a.src.(Archive); ok {
		if err := archive.checkNames(a); err != nil {
			return "", err
		}
	}
	if err := a.checkDecodes(ctx, decode); err != nil {
		return "", err
	}
	build := a.replace
	if a.mode.Adds() {
		build = a.add
	}
	next, err := build()
	if err != nil {
		return "", err
	}
	return next.Dir(), markImported(next)
}

// markImported also stores the catalogue.
func markImported(next *folder.Folder) error {
	return next.Edit(func(d *catalogue.Draft) error {
		d.MarkImported()
		return nil
	})
}

func (x Exhibit) install(next string, request Request) (shelf.ID, error) {
	record := shelf.Record{OwnName: request.Name}
	if request.Mode == exhibit.New {
		return x.shelf.Add(next, record)
	}
	present, err := x.shelf.List().In(x.folder)
	switch {
	case err != nil:
		return "", err
	case x.shelf.Same(next, present.Dir):
		return present.ID, nil
	case request.Mode.Adds():
		return present.ID, x.shelf.Revise(x.folder, next)
	}
	record.Dates.Until = present.Dates.Until // a loan that has only been corrected must still leave
	err = x.shelf.Replace(next, record)
	return x.shelf.List()[0].ID, err
}

func (a *assembly) fetchSource(ctx context.Context, progress exhibit.Progress) error {
	if !a.Importable(a.mode) {
		return a.whyNotImportable()
	}
	fetcher, err := a.newFetcher(a.src, a.files, progress)
	if err != nil {
		return err
	}
	if a.fetched, err = a.shelf.NewFolder(); err != nil {
		return err
	}
	if err := fetcher.fetchAll(ctx, a.files, a.fetched); err != nil {
		return err
	}
	a.present = a.whole()

	own := a.own
	own.Pictures = a.fetched
	own.CaptionsEncoding = a.codePage()
	read := func() { a.offered = a.machine.WithNothingHidden().Stage(a.fetched, own, nil).Read() }
	read()
	if len(a.names(editsRole)) == 0 {
		return nil
	}
	if err := a.writeEditsAsSheets(); err != nil {
		return err
	}
	read()
	return nil
}

// codePage is that of the source's sheets, which is the kiosk's unless it has settings of its own.
func (a *assembly) codePage() files.CodePage {
	if a.Settings {
		return a.own.CaptionsEncoding
	}
	return a.current.CaptionsEncoding
}

// writeEditsAsSheets turns a copy of another kiosk's pictures folder into what that kiosk would have exported.
func (a *assembly) writeEditsAsSheets() error {
	names := map[string]string{}
	for _, p := range a.offered.Pictures {
		if sheet.CanName(p.Name) {
			names[p.Name] = p.Name
		}
	}
	sheets, err := newSheetWriter(a.offered).write(names, true)
	if err != nil {
		return err
	}
	for _, name := range a.names(editsRole) {
		err = errors.Join(err, os.Remove(filepath.Join(a.fetched, name)))
	}
	for _, name := range a.names(sheetRole) {
		kept := folder.FreeName(a.fetched, path.Join(folder.OriginalsFolder, name))
		err = errors.Join(err, files.Move(filepath.Join(a.fetched, name), filepath.Join(a.fetched, kept)))
	}
	for name, data := range sheets {
		err = errors.Join(err, files.WriteBytes(filepath.Join(a.fetched, name), 0o644, data))
	}
	return err
}

// checkDecodes stops at the first picture that decodes. If none does, it gives the first one's reason.
func (a *assembly) checkDecodes(ctx context.Context, decode Decoder) (refusal error) {
	for _, name := range a.names(pictureRole) {
		err := decode(ctx, filepath.Join(a.fetched, name))
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		if refusal == nil {
			refusal = phrase.Errorf("none of its pictures can be shown; the first is %s: %w", name, err)
		}
	}
	return refusal
}

// replace completes the copy of the source.
func (a *assembly) replace() (*folder.Folder, error) {
	if !a.Settings {
		if err := keepBranding(a.dir(), a.fetched, a.current); err != nil {
			return nil, err
		}
	}
	start := a.present.Successor(a.names(pictureRole))
	return a.shelf.Stage(a.fetched, &start), nil
}
