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
)

// MaxBackup is the most bytes that Restore takes.
const MaxBackup = transfer.MaxArchive

// Stick is a USB stick that is plugged in.
type Stick = usb.Stick

// Import takes the exhibit in a folder. If it fails, nothing has changed. Changes
// that are asked for meanwhile wait, and are made to the new exhibit. progress may be nil.
func (e *Exhibit) Import(ctx context.Context, src fs.FS, mode exhibit.ImportMode, progress exhibit.Progress) (contents exhibit.Contents, err error) {
	err = e.change(ctx, func() error {
		contents, err = e.transfer.Import(ctx, src, mode, e.decode, progress)
		return err
	})
	return contents, err
}

// Restore is Import for a zip archive. It takes its place among the changes once the archive has arrived.
func (e *Exhibit) Restore(ctx context.Context, zip io.Reader, mode exhibit.ImportMode) (contents exhibit.Contents, err error) {
	archive, err := e.transfer.ReceiveZip(ctx, zip)
	if err != nil {
		return exhibit.Contents{}, err
	}
	defer archive.Close()
	return e.Import(ctx, archive, mode, nil)
}

// decode fails unless a file is a picture that can be shown.
func (e *Exhibit) decode(ctx context.Context, path string) error {
	_, err := e.library.Decode(ctx, path)
	return err
}

// CheckBackup says what Backup and SaveToStick would leave out, and why. Its error is one that they would fail with.
func (e *Exhibit) CheckBackup(ctx context.Context) (leftOut []error, err error) {
	export, err := e.planExport(ctx)
	if err != nil {
		return nil, err
	}
	return export.LeftOut, nil
}

// Backup writes the exhibit as an archive for Restore. Once it has begun to write, it
// fails only if w or the card does, or a picture is changed meanwhile.
func (e *Exhibit) Backup(ctx context.Context, w io.Writer) error {
	export, err := e.planExport(ctx)
	if err != nil {
		return err
	}
	if err := export.WriteZip(ctx, w); err != nil {
		return err
	}
	e.backedUp.Store(new(export.Version))
	return nil
}

// planExport lists the exhibit as it is between two changes. The slow copying then holds up none.
func (e *Exhibit) planExport(ctx context.Context) (export *transfer.Export, err error) {
	err = e.queue.run(ctx, func() error {
		e.service.settings.Reload()
		export, err = e.transfer.PlanExport()
		return err
	})
	return export, err
}

// InspectStick says what ImportStick would take.
func (e *Exhibit) InspectStick(ctx context.Context, stick Stick) (contents exhibit.Contents, err error) {
	err = e.service.Machine.useStick(ctx, stick, false, func(root *os.Root) error {
		contents, err = transfer.Inspect(ctx, root.FS())
		return err
	})
	return contents, err
}

// ImportStick is Import from a stick.
func (e *Exhibit) ImportStick(ctx context.Context, stick Stick, mode exhibit.ImportMode, progress exhibit.Progress) (contents exhibit.Contents, err error) {
	imported := false
	err = e.service.Machine.useStick(ctx, stick, false, func(root *os.Root) error {
		contents, err = e.Import(ctx, root.FS(), mode, progress)
		imported = err == nil
		return err
	})
	if imported {
		return contents, nil // it is whole, whatever became of the stick afterwards
	}
	return contents, err
}

// SaveToStick writes the exhibit, its statistics and a report in a new folder of a stick, and returns the folder's name.
func (e *Exhibit) SaveToStick(ctx context.Context, stick Stick, progress exhibit.Progress) (name string, err error) {
	export, err := e.planExport(ctx)
	if err != nil {
		return "", err
	}
	err = e.service.Machine.useStick(ctx, stick, true, func(root *os.Root) error {
		name, err = export.WriteFolder(ctx, root, progress)
		if err != nil {
			return err
		}
		playsErr := writeOnStick(root, path.Join(name, sheet.StatisticsName), func(w io.Writer) error { return e.service.Plays.WriteCSV(ctx, w) })
		return errors.Join(playsErr, e.writeReport(ctx, root, path.Join(name, transfer.ReportFile)))
	})
	if err == nil {
		e.backedUp.Store(new(export.Version))
	}
	return name, err
}

func (e *Exhibit) writeReport(ctx context.Context, root *os.Root, name string) error {
	if e.service.options.Report == nil {
		return nil
	}
	return writeOnStick(root, name, func(w io.Writer) error {
		_, err := io.WriteString(w, e.service.options.Report(ctx, e.service.Status()))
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
