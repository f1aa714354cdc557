package transfer

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// WriteZip writes an archive for ReceiveZip.
func (e *Export) WriteZip(ctx context.Context, w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, file := range e.files {
		header := &zip.FileHeader{Name: file.name, Method: zip.Store, Modified: time.Now()} // pictures do not shrink
		header.SetMode(0o644)
		to, err := archive.CreateHeader(header)
		if err == nil {
			err = file.copyTo(ctx, to)
		}
		if err != nil {
			return phrase.Errorf("%s cannot be saved: %w", file.name, files.Cause(err))
		}
	}
	return archive.Close()
}

// WriteFolder writes plain files in a new folder of root, and returns its name once it is all on the disk. progress may be nil.
func (e *Export) WriteFolder(ctx context.Context, root *os.Root, progress exhibit.Progress) (string, error) {
	name, err := nextExport(root)
	if err != nil {
		return "", err
	}
	if err := root.RemoveAll(unfinishedExport); err != nil {
		return "", err
	}
	var total int64
	for _, file := range e.files {
		total += file.size
	}
	if free, err := e.machine.FreeSpace(root.Name()); err == nil && free < total {
		return "", phrase.Errorf("%w on the stick: %v is needed and %v is free", folder.ErrFull, phrase.Bytes(total), phrase.Bytes(free))
	}

	defer func() { _ = root.RemoveAll(unfinishedExport) }()
	counter := newProgressCounter(total, progress)
	for _, file := range e.files {
		if err := file.writeIn(ctx, root, counter); err != nil {
			return "", phrase.Errorf("%s cannot be saved: %w", file.name, err)
		}
		e.machine.Reached("exported")
	}
	if err := files.SyncTree(root, unfinishedExport); err != nil {
		return "", err
	}
	if err := root.Rename(unfinishedExport, name); err != nil {
		return "", err
	}
	return name, files.SyncIn(root, ".")
}

func nextExport(root *os.Root) (string, error) {
	entries, err := fs.ReadDir(root.FS(), ".")
	last := 0
	for _, entry := range entries {
		last = max(last, saveNumber(entry.Name()))
	}
	return fmt.Sprintf("%s%03d", savePrefix, last+1), err
}

func (x exportFile) writeIn(ctx context.Context, root *os.Root, counter *progressCounter) error {
	name := path.Join(unfinishedExport, x.name)
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	to, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	err = x.copyTo(ctx, io.MultiWriter(to, counter))
	if err == nil {
		err = to.Sync()
	}
	return errors.Join(err, to.Close())
}

func (x exportFile) copyTo(ctx context.Context, w io.Writer) error {
	var from io.Reader = bytes.NewReader(x.data)
	if x.path != "" {
		file, info, err := files.OpenRegular(x.path)
		if err != nil {
			return err
		}
		defer file.Close()
		if exhibit.Identify(x.path, info) != exhibit.Identify(x.path, x.info) {
			return phrase.Errorf("it was changed meanwhile; try again")
		}
		from = file
	}
	_, err := io.Copy(w, files.ContextReader(ctx, from))
	return err
}
