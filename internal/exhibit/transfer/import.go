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
	if s.Folder != "" {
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
	area stagingArea
	// fetched is the folder of the copy, and offered what that is by itself.
	fetched          string
	present, offered *folder.Listing
	current          settings.Settings
}

// Import takes the exhibit that Inspect finds in src, unless it has pictures and none decodes. It also refuses an Archive whose names seem to
// have been read in the wrong code page. Until it returns nil the present exhibit is untouched, and afterwards Undo brings that back. progress may be nil.
func (x Exhibit) Import(ctx context.Context, src fs.FS, mode exhibit.ImportMode, decode Decoder, progress exhibit.Progress) (exhibit.Contents, error) {
	area, err := x.writableArea()
	if err != nil {
		return exhibit.Contents{}, err
	}
	area.removeLeftovers()
	defer area.removeLeftovers()
	a := &assembly{Exhibit: x, mode: mode, area: area, current: x.folder.Settings()}
	if a.source, err = inspect(ctx, src); err != nil {
		return exhibit.Contents{}, err
	}
	if err := a.fetchSource(ctx, progress); err != nil {
		return a.Contents, err
	}
	if archive, ok := src.(Archive); ok {
		if err := archive.checkNames(a); err != nil {
			return a.Contents, err
		}
	}
	if err := a.checkDecodes(ctx, decode); err != nil {
		return a.Contents, err
	}

	assemble := a.add
	if mode == exhibit.Replace {
		assemble = a.replace
	}
	next, err := assemble()
	if err != nil {
		return a.Contents, err
	}
	x.machine.Reached("assembled")
	return a.Contents, x.install(ctx, next)
}

func (a *assembly) fetchSource(ctx context.Context, progress exhibit.Progress) (err error) {
	if !a.Importable(a.mode) {
		return a.whyNotImportable()
	}
	if err := a.folder.NeedRoom(a.area.parent(), a.newBytes(a.area.dir)); err != nil {
		return err
	}
	if a.fetched, err = a.fetchAll(ctx, a.area, &a.source, progress); err != nil {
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
		if err := keepBranding(a.area.dir, a.fetched, a.current); err != nil {
			return nil, err
		}
	}
	start := a.present.Successor(a.names(pictureRole))
	return a.stage(a.machine, a.fetched, &start), keepTrash(a.area.dir, a.fetched)
}

// keepTrash links an exhibit's trash into the one that will replace it, as no backup has those pictures.
func keepTrash(present, next string) error {
	if !files.Exists(filepath.Join(present, folder.TrashFolder)) {
		return nil
	}
	return keep(present, next, folder.TrashFolder, "")
}

// install stores an assembled exhibit's catalogue and puts it on show, unless the import has been cancelled.
func (x Exhibit) install(ctx context.Context, next *folder.Folder) error {
	err := next.Edit(func(d *catalogue.Draft) error {
		d.PutOnShow()
		return nil
	})
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(next.Dir())
	if err != nil {
		return err
	}
	defer root.Close()
	if err := syncFolders(root, "."); err != nil {
		return err
	}
	x.machine.Reached("synced")
	if err := ctx.Err(); err != nil {
		return err
	}
	return x.show(next.Dir())
}
