package staff

import (
	"context"
	"io"
	"io/fs"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/words/phrase"
)

// MaxBackup is the most bytes that an archive may have.
const MaxBackup = transfer.MaxArchive

// ImportRequest says what to import, and how.
type ImportRequest = transfer.Request

// ImportResult is what an import took.
type ImportResult struct {
	transfer.Result
	CanUndo bool
	// StillHidden is that of the exhibit which has the result.
	StillHidden phrase.Phrase
}

// FileName returns the nearest to an exhibit's name that any computer accepts for a file.
func FileName(name string) string { return folder.Portable(name) }

// Import takes the exhibit in a folder. If it fails, nothing has changed. In a saved exhibit, Replace is New.
func (e *Exhibit) Import(ctx context.Context, src fs.FS, request ImportRequest) (result ImportResult, err error) {
	if request.Mode == exhibit.Replace && !e.service.IsOnShow() {
		request.Mode = exhibit.New
	}
	err = e.change(ctx, func() error {
		result.Result, err = e.transfer.Import(ctx, src, request, e.decode)
		return err
	})
	if err != nil {
		return result, err
	}
	// Going in also starts to prepare the pictures of a new exhibit.
	if in, _, leave, err := e.service.Exhibits.Enter(ctx, result.Exhibit); err == nil {
		defer leave()
		_, noUndo := in.Exhibit.Before()
		result.CanUndo = noUndo == nil
		result.StillHidden = in.Exhibit.StillHidden()
	}
	return result, nil
}

// ImportZip takes its place among the changes once the archive has arrived.
func (e *Exhibit) ImportZip(ctx context.Context, zip io.Reader, request ImportRequest) (ImportResult, error) {
	archive, err := e.transfer.ReceiveZip(ctx, zip)
	if err != nil {
		return ImportResult{}, err
	}
	defer archive.Close()
	return e.Import(ctx, archive, request)
}

// NeedRoom fails, and says what could go, unless so many bytes can be added.
func (e *Exhibit) NeedRoom(size int64) error { return e.folder.Machine().NeedRoom(size) }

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

// Export writes the exhibit as an archive for ImportZip. Once it has begun to write, it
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
