package staff

import (
	"context"
	"io"
	"io/fs"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/words/phrase"
)

// MaxBackup is the most bytes that an archive may have.
const MaxBackup = transfer.MaxArchive

// Archive is a zip file that has arrived.
type Archive = transfer.Archive

// ImportRequest says what to import, and how.
type ImportRequest = transfer.Request

// ImportResult is what an import did.
type ImportResult struct {
	transfer.Result
	CanUndo bool
	// Remarks are what staff may not expect of the exhibit which has the result.
	Remarks []phrase.Phrase
}

// FileName returns the nearest to an exhibit's name that any computer accepts for a file.
func FileName(name string) string { return folder.Portable(name) }

// Import takes the exhibit in a folder with no review. If it fails, nothing has changed. Changes that are asked for meanwhile follow it.
func (e *Exhibit) Import(ctx context.Context, src fs.FS, request ImportRequest) (ImportResult, error) {
	e = e.target(request.Mode)
	var result transfer.Result
	err := e.change(ctx, func() error {
		offer, err := e.transfer.Fetch(ctx, src, request, e.decode)
		if err != nil {
			return err
		}
		defer offer.Discard()
		result, err = e.transfer.Accept(ctx, offer, transfer.Decisions{})
		return err
	})
	if err != nil {
		return ImportResult{}, err
	}
	return e.service.Exhibits.completed(ctx, result), nil
}

// target is the exhibit that an import is for. Replace is always of the one on show.
func (e *Exhibit) target(mode exhibit.ImportMode) *Exhibit {
	if mode == exhibit.Replace {
		return e.service.Exhibits.onShow.Exhibit
	}
	return e
}

func (all *Exhibits) completed(ctx context.Context, done transfer.Result) ImportResult {
	result := ImportResult{Result: done}
	// Going in also starts to prepare the pictures of a new exhibit.
	if in, _, leave, err := all.Enter(ctx, result.Exhibit); err == nil {
		defer leave()
		_, noUndo := in.Exhibit.Before()
		result.CanUndo = noUndo == nil
		result.Remarks = append(result.Remarks, in.Exhibit.StillHidden())
	}
	if until := all.List()[0].Dates.Until; until != "" && result.Mode == exhibit.Replace {
		result.Remarks = append(result.Remarks, phrase.New("Its last day is %v, as for the exhibit that it replaced.", until))
	}
	return result
}

// ReceiveZip stores an archive for Import or Exhibits.Restore, until it is closed. It holds up no change.
func (e *Exhibit) ReceiveZip(ctx context.Context, zip io.Reader) (transfer.Archive, error) {
	return e.transfer.ReceiveZip(ctx, zip)
}

// NeedRoom fails, and says what could go, unless so many bytes can be added.
func (e *Exhibit) NeedRoom(size int64) error { return e.folder.Machine().NeedRoom(size) }

// HasSheets reports whether OfferOwnSheets has any to show.
func (e *Exhibit) HasSheets() bool {
	l := e.folder.Listing()
	return len(l.Sheets.Sheets)+len(l.Imported) > 0
}

// decode fails unless a file is a picture that can be shown.
func (e *Exhibit) decode(ctx context.Context, path string) error {
	_, err := e.library.Decode(ctx, path)
	return err
}

// Before returns the exhibit that Undo would go back to.
func (e *Exhibit) Before() (ExhibitEntry, error) {
	all := e.service.Exhibits.List()
	entry, err := all.In(e.folder)
	if err != nil {
		return ExhibitEntry{}, err
	}
	return all.Before(entry)
}

// Undo goes back to the exhibit as it was before the last import or StartFresh. What it has now is saved.
func (e *Exhibit) Undo(ctx context.Context) error {
	return e.change(ctx, func() error { return e.service.Exhibits.shelf.Undo(e.folder) })
}

// StartFresh puts on show an exhibit with the same settings, and no pictures or title. The one that leaves is saved.
// With nothing to clear it does nothing, so asking twice does not cost the chance to undo.
func (all *Exhibits) StartFresh(ctx context.Context) error {
	return all.change(ctx, func() error {
		if onShow := all.onShow.Exhibit.transfer; !onShow.IsFresh() {
			return onShow.StartFresh()
		}
		return nil
	})
}

// AddFresh saves such an exhibit, and leaves the one on show where it is.
func (all *Exhibits) AddFresh(ctx context.Context, name string) (made ExhibitID, err error) {
	err = all.queued(ctx, func() error {
		made, err = all.onShow.Exhibit.transfer.AddFresh(name)
		return err
	})
	return made, err
}

// CheckExport says what Export would leave out, and why. Its error is one that Export would fail with.
func (e *Exhibit) CheckExport(ctx context.Context) (leftOut []error, err error) {
	export, err := e.plan(ctx, e.transfer.PlanExport)
	if err != nil {
		return nil, err
	}
	return export.LeftOut, nil
}

// Export writes the exhibit as an archive for ReceiveZip. Once it has begun to write, it
// fails only if w or the card does, or a picture is changed meanwhile.
func (e *Exhibit) Export(ctx context.Context, w io.Writer) error {
	export, err := e.plan(ctx, e.transfer.PlanExport)
	if err != nil {
		return err
	}
	return export.WriteZip(ctx, w)
}

// plan lists what is to be exported as it is between two changes. The slow copying then holds up none.
func (e *Exhibit) plan(ctx context.Context, list func() (*transfer.Export, error)) (export *transfer.Export, err error) {
	err = e.queue.run(ctx, func() error {
		e.service.settings.Reload()
		export, err = list()
		return err
	})
	return export, err
}

// Captions returns the exhibit's, for staff to edit and give to OfferSheet.
func (e *Exhibit) Captions() sheet.Download { return e.transfer.Captions() }

// Expect tells of the pictures that are about to be added, by their files' names.
func (e *Exhibit) Expect(names []string) { e.folder.Expect(names) }
