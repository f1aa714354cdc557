//go:build unix

package text

import (
	"errors"
	"io/fs"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// LoadBrandingFont is ParseBrandingFont for a file. Its errors leave out the path, which may be a temporary file's.
func LoadBrandingFont(path string) (*BrandingFont, error) {
	data, err := files.Read(path, MaxFontBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, phrase.Errorf("there is no such file")
	}
	if err != nil {
		return nil, files.Cause(err)
	}
	return ParseBrandingFont(data)
}

// CheckFont returns an error unless headings can be set in a file's font. The error reads well after the file's name.
func CheckFont(path string) error {
	_, err := LoadBrandingFont(path)
	return err
}
