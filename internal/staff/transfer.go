package staff

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/machine/usb"
	"puzzlekiosk/internal/settings"
)

// MaxBackup is the most bytes that Restore takes.
const MaxBackup = folder.MaxArchive

// Stick is a USB stick that is plugged in.
type Stick = usb.Stick

// Import takes the exhibit in a folder. If it fails, nothing has changed. Changes
// that are asked for meanwhile wait, and are made to the new exhibit. progress may be nil.
func (s *Service) Import(ctx context.Context, src fs.FS, mode exhibit.ImportMode, progress exhibit.Progress) (contents exhibit.Contents, err error) {
	err = s.change(ctx, func() error {
		contents, err = s.folder.Import(ctx, src, mode, s.decode, progress)
		return err
	})
	return contents, err
}

// Restore is Import for a zip archive. It takes its place among the changes once the archive has arrived.
func (s *Service) Restore(ctx context.Context, zip io.Reader, mode exhibit.ImportMode) (contents exhibit.Contents, err error) {
	archive, err := s.folder.ReceiveZip(ctx, zip)
	if err != nil {
		return exhibit.Contents{}, err
	}
	defer archive.Close()
	err = s.change(ctx, func() error {
		contents, err = s.folder.ImportZip(ctx, archive, mode, s.decode)
		return err
	})
	return contents, err
}

// decode fails unless a file is a picture that can be shown.
func (s *Service) decode(ctx context.Context, path string) error {
	_, err := s.library.Decode(ctx, path)
	return err
}

// CheckBackup says what Backup and SaveToStick would leave out, and why. Its error is one that they would fail with.
func (s *Service) CheckBackup(ctx context.Context) (leftOut []error, err error) {
	export, err := s.planExport(ctx)
	if err != nil {
		return nil, err
	}
	return export.LeftOut, nil
}

// Backup writes the exhibit as an archive for Restore. Once it has begun to write, it
// fails only if w or the card does, or a picture is changed meanwhile.
func (s *Service) Backup(ctx context.Context, w io.Writer) error {
	export, err := s.planExport(ctx)
	if err != nil {
		return err
	}
	if err := export.WriteZip(ctx, w); err != nil {
		return err
	}
	s.backedUp.Store(new(export.Fingerprint))
	return nil
}

// planExport lists the exhibit as it is between two changes. The slow copying then holds up none.
func (s *Service) planExport(ctx context.Context) (export *folder.Export, err error) {
	err = s.inOrder(ctx, settings.Exhibit, func() error {
		s.settings.Reload()
		export, err = s.folder.PlanExport()
		return err
	})
	return export, err
}

// InspectStick says what ImportStick would take.
func (s *Service) InspectStick(ctx context.Context, stick Stick) (contents exhibit.Contents, err error) {
	err = s.useStick(ctx, stick, false, func(root *os.Root) error {
		contents, err = folder.Inspect(ctx, root.FS())
		return err
	})
	return contents, err
}

// ImportStick is Import from a stick.
func (s *Service) ImportStick(ctx context.Context, stick Stick, mode exhibit.ImportMode, progress exhibit.Progress) (contents exhibit.Contents, err error) {
	imported := false
	err = s.useStick(ctx, stick, false, func(root *os.Root) error {
		contents, err = s.Import(ctx, root.FS(), mode, progress)
		imported = err == nil
		return err
	})
	if imported {
		return contents, nil // it is whole, whatever became of the stick afterwards
	}
	return contents, err
}

// SaveToStick writes the exhibit, its statistics and a report in a new folder of a stick, and returns the folder's name.
func (s *Service) SaveToStick(ctx context.Context, stick Stick, progress exhibit.Progress) (name string, err error) {
	export, err := s.planExport(ctx)
	if err != nil {
		return "", err
	}
	err = s.useStick(ctx, stick, true, func(root *os.Root) error {
		name, err = export.WriteFolder(ctx, root, progress)
		if err != nil {
			return err
		}
		playsErr := writeOnStick(root, path.Join(name, captions.StatisticsName), func(w io.Writer) error { return s.WritePlays(ctx, w) })
		return errors.Join(playsErr, s.writeReport(ctx, root, path.Join(name, folder.ReportFile)))
	})
	if err == nil {
		s.backedUp.Store(new(export.Fingerprint))
	}
	return name, err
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

func (s *Service) useStick(ctx context.Context, stick Stick, writable bool, use func(*os.Root) error) error {
	s.mounting.Lock()
	defer s.mounting.Unlock()
	if err := s.machine.UseStick(ctx, stick, writable, use); err != nil {
		s.log.Warn("stick", "device", stick.Device, "writable", writable, "reason", err)
		return err
	}
	s.log.Info("stick used", "device", stick.Device, "writable", writable)
	return nil
}
