package folder

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"

	"golang.org/x/text/unicode/norm"
)

// maxName is in bytes, and leaves room for a number within any file system's 255.
const maxName = 240

var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)

// Portable returns the nearest name for one file or folder that FAT, Windows and a sheet all accept.
func Portable(name string) string {
	readable := sheet.CanName(name)
	if !readable { // a long number keeps what is left of it from becoming a title
		name = fmt.Sprintf("%.8x %s", sha256.Sum256([]byte(name)), name)
	}
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`"*/:<>?\|`, r) || !unicode.IsGraphic(r) || r > unicode.MaxASCII && !readable {
			return '_'
		}
		return r
	}, norm.NFC.String(name))
	stem, ext := splitExt(name)
	for len(stem)+len(ext) > maxName {
		_, size := utf8.DecodeLastRuneInString(stem)
		stem = stem[:len(stem)-size]
	}
	name = stem + ext
	if strings.TrimRight(name, ". ") != name {
		name += "_"
	}
	if deviceName.MatchString(name) || strings.TrimSpace(name) != name {
		name = "_" + name
	}
	return name
}

func splitExt(name string) (stem, ext string) {
	ext = path.Ext(name)
	if len(ext) > 10 {
		ext = "" // it is only a full stop in a title
	}
	return strings.TrimSuffix(name, ext), ext
}

// Numbered returns the first of "a.jpg", "a (2).jpg", "a (3).jpg"… that is not taken.
func Numbered(name string, taken func(string) bool) string {
	stem, ext := splitExt(name)
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s (%d)%s", stem, n, ext)
	}
	return name
}

// FreeName returns a name like the one given that nothing below dir has, and that no file stands in the way of.
func FreeName(dir, name string) string {
	return Numbered(inFreeFolder(dir, name), func(name string) bool { return files.Exists(filepath.Join(dir, name)) })
}

// inFreeFolder numbers each of a name's folders that is a file below dir.
func inFreeFolder(dir, name string) string {
	if path.Dir(name) == "." {
		return name
	}
	folder := Numbered(inFreeFolder(dir, path.Dir(name)), func(name string) bool {
		info, err := os.Lstat(filepath.Join(dir, name))
		return err == nil && !info.IsDir()
	})
	return path.Join(folder, path.Base(name))
}

// MoveOrMatch moves a file into dir under a name like the one given, unless one such has its bytes already.
func MoveOrMatch(from, dir, like string) (name string, moved bool, err error) {
	name = Numbered(like, func(name string) bool {
		path := filepath.Join(dir, name)
		return files.Exists(path) && !files.SameBytes(from, path)
	})
	if files.Exists(filepath.Join(dir, name)) {
		return name, false, nil
	}
	name = FreeName(dir, name)
	return name, true, files.Move(from, filepath.Join(dir, name))
}

// nameTest returns a test of whether a new picture in dir would have another's name, or take its row or its recording.
func (l *Listing) nameTest(dir string) func(name string) bool {
	taken := map[string]bool{settings.ExhibitFile: true, LanguagesFolder: true}
	for _, name := range l.Contents.Pictures {
		taken[files.FoldName(name)] = true
	}
	takesRecording := namesakeTest(l.Contents.Pictures, l.Contents.Recordings)
	sheets := append(slices.Collect(maps.Values(l.Imported)), l.Sheets)
	return func(name string) bool {
		takesRow := slices.ContainsFunc(sheets, func(labels *sheet.Labels) bool { return labels.WouldConfuse(name) })
		return taken[files.FoldName(name)] || takesRow || takesRecording(name) || files.Exists(filepath.Join(dir, name))
	}
}

// VacantNames returns a function that names new pictures in dir, each as like the name that it is given as it can.
func (l *Listing) VacantNames(dir string) func(like string) string {
	isTaken := l.nameTest(dir)
	given := map[string]bool{}
	return func(like string) string {
		name := Numbered(inFreeFolder(dir, like), func(name string) bool { return given[name] || isTaken(name) })
		given[name] = true
		return name
	}
}
