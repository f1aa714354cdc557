package pictures

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/vips"
	"puzzlekiosk/internal/files"
)

var errTooMany = fmt.Errorf("an exhibit may have at most %d pictures", MaxFiles)

// Add stores one picture at the top of the folder, if it really decodes, and returns
// the name that it got. It never overwrites. The error reads well after the file's name.
func (s *Store) Add(ctx context.Context, name string, r io.Reader) (stored string, err error) {
	if name, err = uploadName(name); err != nil {
		return "", err
	}
	if err := s.makeFolder(); err != nil {
		return "", err
	}
	_, ext := splitExt(name) // which gives away a camera's raw file
	temp, err := os.CreateTemp(s.dir, s.uploadPrefix+"*"+ext)
	if err != nil {
		return "", fmt.Errorf("the pictures folder cannot be written: %w", err)
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	if _, err := s.receive(ctx, temp, r, vips.MaxBytes); err != nil {
		return "", err
	}
	_ = temp.Chmod(0o644) // FAT has no modes
	if err := temp.Sync(); err != nil {
		return "", err
	}
	side := int(s.side.Load())
	pixels, refusal := s.decode(ctx, temp.Name(), side)

	err = s.change(func(names []string) error {
		info, err := os.Stat(temp.Name())
		switch {
		case err != nil:
			return errors.New("the exhibit was replaced while it arrived; send it again")
		case refusal != nil:
			return refusal
		case len(names) >= MaxFiles:
			return errTooMany
		}
		taken := map[string]bool{settingsFile: true, languagesFolder: true}
		for _, name := range names {
			taken[fold(name)] = true
		}
		stored = numbered(name, func(name string) bool { return taken[fold(name)] || exists(filepath.Join(s.dir, name)) })
		if err := expect(s.dir, names, s.codePage(), stored); err != nil {
			return err
		}
		path := filepath.Join(resolve(s.dir), stored)
		_, _ = s.cache.keep(identify(path, info), side, pixels) // failing that, it is only decoded again
		if err := move(temp.Name(), path); err != nil {
			return err
		}
		return files.SyncDir(s.dir)
	})
	if err != nil {
		return "", err
	}
	return stored, nil
}

// uploadName keeps only the last part of a path from any system.
func uploadName(name string) (string, error) {
	name = strings.TrimSpace(name[strings.LastIndexAny(name, `/\`)+1:])
	if name == "" {
		return "", errors.New("it has no name")
	}
	if name = portable(name); clutter(name) || captions.IsSheet(name) {
		return "", errors.New("its name is that of a hidden file, a sheet or a photo's companion, not a picture's")
	}
	return name, nil
}
