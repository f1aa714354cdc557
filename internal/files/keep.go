package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// DamagedSuffix follows the name of a file that has been kept.
const DamagedSuffix = ".damaged"

// KeepDamaged gives a file a second name, PATH.damaged or PATH.damaged-2 and so on, so that it outlives being replaced.
func KeepDamaged(path string) error {
	name := path + DamagedSuffix
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return err
		}
		name = fmt.Sprintf("%s%s-%d", path, DamagedSuffix, n)
	}
	if os.Link(path, name) == nil {
		return nil
	}
	return os.Rename(path, name) // FAT has no links
}
