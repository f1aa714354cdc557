package captions

import (
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// ConvertToUTF8 rewrites the sheets in dir that are not Unicode, so that they read as they do
// in codePage whatever the setting becomes. It keeps each original, and changes no row.
func ConvertToUTF8(dir string, names []string, codePage files.CodePage) error {
	for _, s := range Open(dir, names, Options{CodePage: codePage}).allSheets() {
		if !s.usedCodePage {
			continue
		}
		if err := s.convert(filepath.Join(dir, s.file), codePage); err != nil {
			return phrase.Errorf("%s cannot be converted to UTF-8: %w", s.file, err)
		}
	}
	return nil
}

func (s *sheet) convert(path string, codePage files.CodePage) error {
	text, err := files.ReadText(path, maxBytes, codePage)
	if err != nil {
		return err
	}
	converted := byteOrderMark + strings.ReplaceAll(text.Body, "\n", "\r\n")
	if len(converted) > maxBytes {
		return phrase.Errorf("it would pass the limit of %d MB", maxBytes>>20)
	}
	if err := files.KeepOriginal(path, filepath.Join(filepath.Dir(path), s.usualName())); err != nil {
		return err
	}
	return files.WriteBytes(path, 0o644, []byte(converted))
}
