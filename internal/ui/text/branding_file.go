//go:build unix

package text

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"puzzlekiosk/internal/words/phrase"
)

// LoadBrandingFont is ParseBrandingFont for a file.
func LoadBrandingFont(path string) (*BrandingFont, error) {
	data, err := readFontFile(path)
	if err != nil {
		return nil, err
	}
	return ParseBrandingFont(data)
}

// CheckFont returns an error unless headings can be set in a file's font. The error reads well after the file's name.
func CheckFont(path string) error {
	_, err := LoadBrandingFont(path)
	return err
}

func readFontFile(path string) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // opening a pipe would otherwise wait for ever
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, unreadable(err)
	case !info.Mode().IsRegular():
		return nil, errNotAFont
	case info.Size() > MaxFontBytes:
		return nil, phrase.Errorf("it is larger than the limit of %d MB", MaxFontBytes>>20)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, unreadable(err)
	}
	return data, nil
}

// unreadable leaves out the path, which may be a temporary file's.
func unreadable(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return phrase.Errorf("there is no such file")
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return phrase.Errorf("it cannot be read: %w", err)
}
