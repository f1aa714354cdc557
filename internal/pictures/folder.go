// Package pictures reads an exhibit's pictures from disk and renders them for the screen.
package pictures

import (
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/art"
	"puzzlekiosk/internal/exhibit"
)

// Scan returns the JPEG and PNG files in a folder, or the bundled pictures if there are none.
func Scan(dir string, log *slog.Logger) (found []exhibit.Picture) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		f, err := os.Open(path)
		if err != nil {
			continue
		}
		header, _, err := image.DecodeConfig(f)
		_ = f.Close()
		if err != nil {
			log.Warn("picture left out", "picture", entry.Name(), "reason", err)
			continue
		}
		found = append(found, exhibit.Picture{Name: entry.Name(), Key: path, Size: image.Pt(header.Width, header.Height)})
	}
	if len(found) == 0 {
		return Bundled()
	}
	return found
}

func decode(key string) (art.Source, error) {
	var f fs.File
	var err error
	if name, ok := strings.CutPrefix(key, bundledPrefix); ok {
		f, err = assets.Files.Open("pictures/" + name)
	} else {
		f, err = os.Open(key)
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	decoded, _, err := image.Decode(f)
	if source, ok := decoded.(art.Source); ok && err == nil {
		return source, nil
	}
	return nil, fmt.Errorf("%s: %w", key, err)
}
