package text

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// FontFile is the file name of one of the system's Noto fonts.
type FontFile string

// LoadedFont is the result of Load, which a Setter wants even if it failed.
type LoadedFont struct {
	File FontFile
	Err  error
	face *font.Face
}

// Load reads a font from the system's font folders. Any goroutine may call it.
func Load(file FontFile) LoadedFont {
	face, err := load(file)
	if err != nil {
		err = fmt.Errorf("font %s: %w", file, err)
	}
	return LoadedFont{file, err, face}
}

func load(file FontFile) (*font.Face, error) {
	var paths []string
	for _, folder := range []string{"/usr/share/fonts/*/*", "/usr/share/fonts/*", "/usr/local/share/fonts"} {
		found, _ := filepath.Glob(filepath.Join(folder, string(file)))
		paths = append(paths, found...)
	}
	if len(paths) == 0 {
		return nil, errors.New("not installed")
	}
	f, err := os.Open(paths[0])
	if err != nil {
		return nil, err
	}
	defer f.Close()
	loaders, err := opentype.NewLoaders(f)
	if err != nil {
		return nil, err
	}
	parsed, err := font.NewFont(loaders[0]) // only the first of a collection
	if err != nil {
		return nil, err
	}
	return font.NewFace(parsed), nil
}
