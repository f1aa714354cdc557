package files

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

// DamagedSuffix ends the name of a copy that KeepDamaged has made. Later copies of the same file add -2, -3 and so on.
const DamagedSuffix = ".damaged"

// The extension is part of the pattern so that a picture called vase.original is still a picture.
var keptCopyPattern = regexp.MustCompile(`\.(?:csv|toml|json)\.(?:damaged|original)(?:-\d+)?$`)

// IsKeptCopy reports whether a name is one that KeepDamaged gives to a text file, or that releases up to 0.2.0 gave to a sheet's original.
func IsKeptCopy(name string) bool {
	hasSuffix := strings.Contains(name, DamagedSuffix) || strings.Contains(name, ".original") // much quicker than the pattern
	return hasSuffix && keptCopyPattern.MatchString(name)
}

// KeepDamaged gives a file the second name PATH.damaged, so that it survives being replaced.
func KeepDamaged(path string) error {
	name := path + DamagedSuffix
	for n := 2; Exists(name); n++ {
		name = fmt.Sprintf("%s%s-%d", path, DamagedSuffix, n)
	}
	if err := os.Link(path, name); err == nil {
		return nil
	}
	return os.Rename(path, name) // FAT has no links
}
