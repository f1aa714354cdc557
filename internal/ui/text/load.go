package text

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/ui/text/icu"
)

// FontFile is the file name of one of the system's Noto fonts.
type FontFile string

// LoadedFont is the result of Load, and must be given to Setter.Add even if it failed.
type LoadedFont struct {
	File       FontFile
	Err        error
	face       *typeface
	dictionary *icu.Library
}

// Load reads a font from the system's font folders. Any goroutine may call it.
func Load(file FontFile) LoadedFont {
	f, err := os.Open(file.Path())
	if err != nil {
		return LoadedFont{File: file, Err: fmt.Errorf("font %s: not installed", file)}
	}
	// Reading it through leaves it in the kernel's cache, so that a frame need not wait for the card.
	_, _ = io.Copy(io.Discard, f)
	return Parse(file, f)
}

// Parse takes a font from data, which must stay open, and loads its script's dictionary if it needs one.
func Parse(file FontFile, data io.ReaderAt) LoadedFont {
	face, err := parse(data)
	if err != nil {
		return LoadedFont{File: file, Err: fmt.Errorf("font %s: %w", file, err)}
	}
	dictionary, err := loadDictionary(file)
	return LoadedFont{File: file, Err: err, face: face, dictionary: dictionary}
}

// Path returns where the system has it, or "".
func (file FontFile) Path() string {
	for _, folder := range []string{"/usr/share/fonts/*/*", "/usr/share/fonts/*", "/usr/local/share/fonts"} {
		if found, _ := filepath.Glob(filepath.Join(folder, string(file))); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}

func openBuiltIn(which Font) io.ReaderAt {
	file, _ := assets.Fonts.Open(builtInFiles[which]) // embedded, so it is there
	return file.(io.ReaderAt)
}

var parsedBuiltIn = [...]func() *typeface{Sans: parseOnce(Sans), Bold: parseOnce(Bold), Serif: parseOnce(Serif)}

func parseOnce(which Font) func() *typeface {
	return sync.OnceValue(func() *typeface {
		face, err := parse(openBuiltIn(which))
		if err != nil {
			panic("text: a built-in font is damaged: " + err.Error())
		}
		return face
	})
}

// Preload reads the built-in fonts, so that the first frame need not. Any goroutine may call it.
func Preload() {
	for _, parsed := range parsedBuiltIn {
		parsed()
	}
}
