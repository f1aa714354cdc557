package transfer

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// looseFolder, in an Offer's, has its sheets of looseRole.
const looseFolder = ".loose"

// Offer is a source that has been copied to the card and is no part of any exhibit, so that staff can review it.
type Offer struct {
	source
	Request Request
	// waiting is its folder.
	waiting string
	// isOfOwnSheets is set for one that has no files, through which staff review the sheets that the exhibit has.
	isOfOwnSheets bool
}

// Discard frees its room.
func (o *Offer) Discard() { _ = os.RemoveAll(o.waiting) } // the next start does, if need be

func (x Exhibit) newOffer(s source, request Request, fill func(*Offer) error) (*Offer, error) {
	dir, err := x.shelf.NewWaitingFolder()
	if err != nil {
		return nil, err
	}
	o := &Offer{source: s, Request: request, waiting: dir}
	if err := fill(o); err != nil {
		o.Discard()
		return nil, err
	}
	return o, nil
}

// Fetch copies the exhibit in src, unless it has pictures and none decodes. It also refuses an Archive whose names seem to have been read in the wrong code page.
func (x Exhibit) Fetch(ctx context.Context, src fs.FS, request Request, decode Decoder) (*Offer, error) {
	s, err := inspect(ctx, src, request.Folder)
	if err != nil {
		return nil, err
	}
	if !s.Importable(request.Mode) {
		return nil, s.whyNotImportable()
	}
	x.shelf.RemoveStaging()
	return x.newOffer(s, request, func(o *Offer) error {
		wanted := slices.Clone(o.files)
		for i, file := range wanted {
			if file.role == looseRole {
				wanted[i].name = path.Join(looseFolder, file.name)
			}
		}
		fetcher, err := x.newFetcher(src, wanted, request.Progress)
		if err == nil {
			err = fetcher.fetchAll(ctx, wanted, o.waiting)
		}
		if err != nil {
			return err
		}
		return x.checkFetched(ctx, o, decode)
	})
}

func (x Exhibit) checkFetched(ctx context.Context, o *Offer, decode Decoder) error {
	a := x.newAssembly(o, Decisions{})
	a.fetched = o.waiting
	if err := a.dropUselessSheets(); err != nil {
		return err
	}
	if len(o.names(editsRole)) > 0 {
		a.readOffered(nil)
		if err := a.writeEditsAsSheets(); err != nil {
			return err
		}
	}
	if archive, ok := o.src.(Archive); ok && archive.codePage != nil {
		a.readOffered(nil)
		if err := archive.checkNames(a); err != nil {
			return err
		}
	}
	return a.checkDecodes(ctx, decode)
}

// ReceiveSheet makes an Offer of captions or details that come alone, under any name. It holds up no change.
func (x Exhibit) ReceiveSheet(ctx context.Context, name string, r io.Reader) (*Offer, error) {
	name = strings.TrimLeft(folder.Portable(path.Base(strings.ReplaceAll(name, `\`, "/"))), ".~$")
	if !sheet.CanRead(name) {
		return nil, phrase.Errorf("%s: %w", name, sheet.ErrKind)
	}
	if files.FoldName(name) == sheet.StatisticsName { // which is never read
		name = "_" + name
	}
	s := source{Contents: exhibit.Contents{Captions: true, Folder: "."}, files: []sourceFile{{role: looseRole, name: name}}, own: settings.Defaults()}
	return x.newOffer(s, Request{Mode: exhibit.Add}, func(o *Offer) error {
		file, err := files.Create(filepath.Join(o.waiting, looseFolder, name))
		if err != nil {
			return err
		}
		defer file.Close()
		if _, err := x.machine.Copy(ctx, file, r, sheet.MaxBytes); err != nil {
			return err
		}
		return file.Sync()
	})
}

// OfferOwnSheets makes one that only changes how the exhibit's own are read.
func (x Exhibit) OfferOwnSheets() (*Offer, error) {
	return x.newOffer(source{own: settings.Defaults()}, Request{Mode: exhibit.Add}, func(o *Offer) error {
		o.isOfOwnSheets = true
		return nil
	})
}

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

// writeEditsAsSheets turns a copy of another kiosk's pictures folder into what that kiosk would have exported.
func (a *assembly) writeEditsAsSheets() error {
	names := map[string]string{}
	for _, p := range a.offered.Pictures {
		if sheet.CanName(p.Name) {
			names[p.Name] = p.Name
		}
	}
	sheets, err := newSheetWriter(a.offered).write(names)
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
