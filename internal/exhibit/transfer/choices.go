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
	// Folder may be a zip archive. Open it with OpenChoice.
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
	for i := range choices {
		choices[i].describe(src)
	}
	return choices, nil
}

func (c *Choice) describe(src fs.FS) {
	_ = OpenChoice(src, c.Folder, func(src fs.FS, dir string) error { // importing it reports why it cannot be read
		toml, _ := readSmall(src, path.Join(dir, settings.ExhibitFile), maxSettings)
		own, _ := settings.ParseExhibit(toml)
		c.Title = own.Look.Title
		c.WholeKiosk = isKiosk(src, dir)
		return nil
	})
}

// OpenChoice calls use with the source and the folder that have a Choice's files.
func OpenChoice(src fs.FS, choice string, use func(src fs.FS, dir string) error) error {
	info, err := fs.Stat(src, choice)
	if err != nil || info.IsDir() {
		return use(src, choice)
	}
	file, err := src.Open(choice)
	if err != nil {
		return unreadable(choice, err)
	}
	defer file.Close()
	archive, err := openArchive(file.(io.ReaderAt), info.Size(), files.CodePage{})
	if err != nil {
		return err
	}
	return use(archive, ".")
}

func isKiosk(src fs.FS, dir string) bool {
	_, err := fs.Stat(src, path.Join(dir, manifestFile))
	return err == nil
}

// isSave is true of a folder that a kiosk has saved, and of a backup from the staff page, zipped or not.
func isSave(src fs.FS, entry fs.DirEntry) bool {
	if entry.IsDir() {
		return saveNumber(entry.Name()) > 0 || isKiosk(src, entry.Name())
	}
	_, isInArchive := src.(Archive)
	if isInArchive || !entry.Type().IsRegular() || files.FoldName(path.Ext(entry.Name())) != ".zip" {
		return false
	}
	zipped := Choice{Folder: entry.Name()}
	zipped.describe(src)
	return zipped.WholeKiosk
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
		case isSave(src, entry):
			choices = append(choices, Choice{Folder: name, Number: saveNumber(name)})
		case !entry.IsDir():
		case files.FoldName(name) == exhibitFolder:
			others = name
		case len(entries) == 1:
			if _, err := fs.Lstat(src, path.Join(name, settings.ExhibitFile)); err == nil {
				others = name
			}
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Number, a.Number) })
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
	isFolder := func(c Choice) bool { return files.FoldName(path.Ext(c.Folder)) != ".zip" }
	return choices[max(0, slices.IndexFunc(choices, isFolder))].Folder, nil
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
