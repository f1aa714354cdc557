package files

import (
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Resolve returns an absolute path, with no links in it if it exists.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	path, _ = filepath.Abs(path)
	return path
}

// Within returns a file's name in dir, or "" if it lies elsewhere.
func Within(dir, file string) string {
	if file == "" {
		return ""
	}
	name, err := filepath.Rel(Resolve(dir), filepath.Join(Resolve(filepath.Dir(file)), filepath.Base(file)))
	if err != nil || !filepath.IsLocal(name) || name == "." {
		return ""
	}
	return name
}

// FoldName removes the differences between names that a person does not see, or that FAT or a spreadsheet does not keep.
func FoldName(name string) string {
	name = plainMarks.Replace(name)
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		name = cases.Fold().String(norm.NFKC.String(name))
	} else {
		name = strings.ToLower(name) // the same, and many times quicker
	}
	return strings.Join(strings.Fields(name), " ")
}

// What a spreadsheet's autocorrection, or Windows, makes of the marks in a name.
var plainMarks = strings.NewReplacer(`\`, "/", "’", "'", "‘", "'", "–", "-")

// Stem returns a name without its extension.
func Stem(name string) string { return strings.TrimSpace(strings.TrimSuffix(name, filepath.Ext(name))) }
