package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
)

// The suffixes of kept copies. Later copies of the same file add -2, -3 and so on.
const (
	DamagedSuffix  = ".damaged"
	originalSuffix = ".original"
)

// The extension is part of the pattern so that a picture called vase.original is still a picture.
var keptCopyPattern = regexp.MustCompile(`\.(?:csv|toml|json)\.(?:damaged|original)(?:-\d+)?$`)

// IsKeptCopy reports whether a name is one that KeepDamaged or KeepOriginal gives to a text file.
func IsKeptCopy(name string) bool {
	hasSuffix := strings.Contains(name, DamagedSuffix) || strings.Contains(name, originalSuffix) // much quicker than the pattern
	return hasSuffix && keptCopyPattern.MatchString(name)
}

// KeepDamaged gives a file the second name PATH.damaged, so that it survives being replaced.
func KeepDamaged(path string) error {
	name, err := UnusedName(numbered(path + DamagedSuffix))
	if err != nil {
		return err
	}
	if err := os.Link(path, name); err == nil {
		return nil
	}
	return os.Rename(path, name) // FAT has no links
}

// KeepOriginal copies source to PATH.original, before path gets the same text in another encoding.
func KeepOriginal(source, path string) error {
	name, err := UnusedName(numbered(path + originalSuffix))
	if err != nil {
		return err
	}
	return Copy(source, name)
}

func numbered(path string) func(n int) string {
	return func(n int) string {
		if n == 1 {
			return path
		}
		return fmt.Sprintf("%s-%d", path, n)
	}
}

// UnusedName returns the first of candidate(1), candidate(2) and so on that no file has.
func UnusedName(candidate func(n int) string) (string, error) {
	for n := 1; ; n++ {
		path := candidate(n)
		_, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return path, nil
		}
		if err != nil {
			return "", err
		}
	}
}

// Copy is Write with the content of another file.
func Copy(source, path string) error {
	file, _, err := OpenRegular(source)
	if err != nil {
		return err
	}
	defer file.Close()
	return Write(path, 0o644, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}
