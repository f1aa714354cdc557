package staff

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/machine/usb"
	"puzzlekiosk/internal/words/phrase"
)

// Stick is a USB stick that is plugged in.
type Stick = usb.Stick

// StickChoice is one of the things on a stick that could be imported.
type StickChoice = transfer.Choice

// readStick succeeds if read does, whatever becomes of the stick afterwards.
func readStick[T any](ctx context.Context, m *Machine, stick Stick, read func(fs.FS) (T, error)) (result T, err error) {
	isRead := false
	err = m.useStick(ctx, stick, false, func(root *os.Root) error {
		result, err = read(root.FS())
		isRead = err == nil
		return err
	})
	if isRead {
		return result, nil
	}
	return result, err
}

// readChoice is readStick for the files of one of its choices.
func readChoice[T any](ctx context.Context, m *Machine, stick Stick, choice string, read func(src fs.FS, dir string) (T, error)) (T, error) {
	return readStick(ctx, m, stick, func(src fs.FS) (result T, err error) {
		err = transfer.OpenChoice(src, choice, func(src fs.FS, dir string) error {
			result, err = read(src, dir)
			return err
		})
		return result, err
	})
}

// StickChoices returns a stick's saves, newest first, and then its other files if they hold anything to import.
func (m *Machine) StickChoices(ctx context.Context, stick Stick) ([]StickChoice, error) {
	return readStick(ctx, m, stick, func(src fs.FS) ([]StickChoice, error) { return transfer.Choices(ctx, src) })
}

// InspectStick says what OfferStick would take from a StickChoice's folder.
func (m *Machine) InspectStick(ctx context.Context, stick Stick, folder string) (exhibit.Contents, error) {
	return readChoice(ctx, m, stick, folder, func(src fs.FS, dir string) (exhibit.Contents, error) { return transfer.Inspect(ctx, src, dir) })
}

// OfferStick is Offer from a stick, which is not needed afterwards.
func (e *Exhibit) OfferStick(ctx context.Context, stick Stick, request ImportRequest) (OfferID, error) {
	return readChoice(ctx, e.service.Machine, stick, request.Folder, func(src fs.FS, dir string) (OfferID, error) {
		request.Folder = dir
		return e.Offer(ctx, src, request)
	})
}

// RestoreStick is Restore from a stick.
func (all *Exhibits) RestoreStick(ctx context.Context, stick Stick, request ImportRequest) (Restored, error) {
	return readChoice(ctx, all.onShow.Machine, stick, request.Folder, func(src fs.FS, dir string) (Restored, error) {
		request.Folder = dir
		return all.Restore(ctx, src, request)
	})
}

// Saved is what has been written on a stick.
type Saved struct {
	Folder string
	// LeftOut says what it lacks, or is zero.
	LeftOut phrase.Phrase
}

// SaveToStick writes the whole kiosk in a new folder of a stick. progress may be nil.
func (all *Exhibits) SaveToStick(ctx context.Context, stick Stick, progress exhibit.Progress) (Saved, error) {
	backup, err := all.planBackup(ctx)
	if err != nil {
		return Saved{}, err
	}
	return all.onShow.writeStick(ctx, stick, backup, ReportScope{}, progress)
}

// SaveToStick is that of Exhibits, for just this one.
func (e *Exhibit) SaveToStick(ctx context.Context, stick Stick, progress exhibit.Progress) (Saved, error) {
	export, err := e.plan(ctx, e.transfer.PlanExport)
	if err != nil {
		return Saved{}, err
	}
	all := e.service.Exhibits
	entry, _ := all.List().In(e.folder)
	return all.onShow.writeStick(ctx, stick, export, ReportScope{Exhibit: string(entry.ID)}, progress)
}

// writeStick adds the statistics, their Report, and a description of the kiosk.
func (s *Service) writeStick(ctx context.Context, stick Stick, export *transfer.Export, scope ReportScope, progress exhibit.Progress) (saved Saved, err error) {
	err = s.Machine.useStick(ctx, stick, true, func(root *os.Root) error {
		saved.Folder, err = export.WriteFolder(ctx, root, progress)
		if err != nil {
			return err
		}
		playsErr := writeOnStick(root, path.Join(saved.Folder, sheet.StatisticsName), func(w io.Writer) error { return s.Plays.WriteCSV(ctx, w) })
		visitsErr := writeOnStick(root, path.Join(saved.Folder, transfer.VisitsFile), func(w io.Writer) error {
			return s.Plays.Report(ctx, scope).Write(w, Phrases(s.Settings().StaffLanguage))
		})
		return errors.Join(playsErr, visitsErr, s.writeReport(ctx, root, path.Join(saved.Folder, transfer.ReportFile)))
	})
	if len(export.LeftOut) > 0 {
		saved.LeftOut = phrase.New("Not everything could be saved: %v", export.LeftOut[0])
	}
	return saved, err
}

func (s *Service) writeReport(ctx context.Context, root *os.Root, name string) error {
	if s.options.Report == nil {
		return nil
	}
	return writeOnStick(root, name, func(w io.Writer) error {
		_, err := io.WriteString(w, s.options.Report(ctx, s.Status()))
		return err
	})
}

func writeOnStick(root *os.Root, name string, write func(io.Writer) error) error {
	file, err := root.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Sync(), file.Close())
}
