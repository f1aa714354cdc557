package folder

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit/captions"
)

// maxName is in bytes, and leaves room for a number within any file system's 255.
const maxName = 240

var (
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)
	copyNumber = regexp.MustCompile(` \(\d+\)(\.[^./]*)?$`)
	partName   = regexp.MustCompile(`(^|/)` + partPrefix + `\d+/`)
)

// portable returns the nearest name for one file or folder that FAT, Windows and a sheet all accept.
func portable(name string) string {
	readable := captions.CanName(name)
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

// fold makes names equal that FAT or a sheet may take for the same.
func fold(name string) string { return cases.Fold().String(norm.NFKC.String(name)) }

// family is the same for the names that one file may get on its way to a stick and back.
func family(name string) string {
	parts := strings.Split(partName.ReplaceAllString(name, "$1"), "/")
	for i, part := range parts {
		parts[i] = strings.TrimLeft(fold(copyNumber.ReplaceAllString(portable(part), "$1")), "_")
	}
	return strings.Join(parts, "/")
}

// numbered returns the first of "a.jpg", "a (2).jpg", "a (3).jpg"… that is not taken.
func numbered(name string, taken func(string) bool) string {
	stem, ext := splitExt(name)
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s (%d)%s", stem, n, ext)
	}
	return name
}

// freeName returns a name like the one given that nothing below dir has, and that no file stands in the way of.
func freeName(dir, name string) string {
	var folder func(string) string
	folder = func(name string) string {
		if name == "." {
			return name
		}
		return numbered(path.Join(folder(path.Dir(name)), path.Base(name)), func(name string) bool {
			info, err := os.Lstat(filepath.Join(dir, name))
			return err == nil && !info.IsDir()
		})
	}
	return numbered(path.Join(folder(path.Dir(name)), path.Base(name)), func(name string) bool {
		return exists(filepath.Join(dir, name))
	})
}

// namer gives files portable paths that differ by more than letter case.
type namer struct {
	given map[string]string
	taken map[string]bool // folded
}

func newNamer() namer {
	return namer{
		given: map[string]string{".": "."},
		taken: setOf([]string{settingsFile, languagesFolder, originalsFolder, leftOutFile, ReportFile, captions.FileName, captions.StatisticsName}),
	}
}

func (n namer) name(original string) string {
	if name, ok := n.given[original]; ok {
		return name
	}
	folder := n.name(path.Dir(original))
	if strings.Count(folder, "/") >= maxDepth-2 { // an import goes no deeper, and a part may add a level
		folder = path.Dir(folder)
	}
	name := path.Join(folder, portable(path.Base(original)))
	if _, export := exportNumber(name); export || fold(name) == exhibitFolder {
		name = "_" + name // an import would take it for the whole exhibit
	}
	name = numbered(name, func(name string) bool { return n.taken[fold(name)] })
	n.given[original], n.taken[fold(name)] = name, true
	return name
}
