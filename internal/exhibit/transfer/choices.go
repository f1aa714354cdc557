package transfer

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

const (
	// exhibitFolder holds the exhibit on a stick that has other things too.
	exhibitFolder = "puzzle-kiosk"
	// savePrefix is followed by a number, since the clock may be wrong.
	savePrefix = "puzzle-kiosk-export-"
)

// saveNumber is 0 for a folder that is no save.
func saveNumber(name string) int {
	digits, ok := strings.CutPrefix(files.FoldName(name), savePrefix)
	n, err := strconv.ParseUint(digits, 10, 30)
	if !ok || err != nil {
		return 0
	}
	return int(n)
}

// Choice is one of the things on a stick that could be imported.
type Choice struct {
	Folder string
	// Number is that of a save, or 0 for files that somebody has put there.
	Number int
	// Title is the exhibit's, if it has one.
	Title string
	// WholeKiosk is set for a save that has the rest of its kiosk too.
	WholeKiosk bool
}

// Choices returns a source's saves, newest first, and then its other files if they hold anything to import. There is always one.
func Choices(ctx context.Context, src fs.FS) ([]Choice, error) {
	choices, err := folders(src)
	if err != nil {
		return nil, err
	}
	if last := len(choices) - 1; last > 0 {
		if others, err := inspect(ctx, src, choices[last].Folder); err == nil && !others.Importable(exhibit.AddWithSettings) {
			choices = choices[:last]
		}
	}
	for i, choice := range choices {
		toml, _ := readSmall(src, path.Join(choice.Folder, settings.ExhibitFile), maxSettings)
		own, _ := settings.ParseExhibit(toml)
		choices[i].Title = own.Look.Title
		_, noManifest := fs.Stat(src, path.Join(choice.Folder, manifestFile))
		choices[i].WholeKiosk = noManifest == nil
	}
	return choices, nil
}

// folders ends with that of the files which are no save: exhibitFolder, or else a lone
// folder with settings in it, which is what zipping an exhibit makes, or else the top.
func folders(src fs.FS) (choices []Choice, _ error) {
	entries, err := fs.ReadDir(src, ".")
	if err != nil {
		return nil, unreadable("the source", err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return folder.IsClutter(e.Name()) })
	others := "."
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !entry.IsDir():
		case saveNumber(name) > 0:
			choices = append(choices, Choice{Folder: name, Number: saveNumber(name)})
		case files.FoldName(name) == exhibitFolder:
			others = name
		case len(entries) == 1:
			if _, err := fs.Lstat(src, path.Join(name, settings.ExhibitFile)); err == nil {
				others = name
			}
		}
	}
	slices.SortFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Number, a.Number) })
	return append(choices, Choice{Folder: others}), nil
}

// chosenFolder is the first of a source's, unless one is asked for.
func chosenFolder(src fs.FS, asked string) (string, error) {
	if asked != "" {
		return asked, nil
	}
	choices, err := folders(src)
	if err != nil {
		return "", err
	}
	return choices[0].Folder, nil
}

// readSmall reads one of a source's files, unless it is larger than a limit.
func readSmall(src fs.FS, name string, limit int64) ([]byte, error) {
	file, err := src.Open(name)
	if err != nil {
		return nil, unreadable(path.Base(name), err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	switch {
	case err != nil:
		return nil, unreadable(path.Base(name), err)
	case int64(len(data)) > limit:
		return nil, phrase.Errorf("%s is larger than the limit of %d KB", path.Base(name), limit>>10)
	}
	return data, nil
}
