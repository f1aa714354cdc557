package machine

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"

	"puzzlekiosk/internal/sysfile"
)

// Describe names the board and the system, on one line.
func Describe() string { return describe(os.DirFS("/")) }

func describe(root fs.FS) string {
	model := strings.TrimRight(sysfile.Text(root, "proc/device-tree/model"), "\x00")
	_, system, _ := strings.Cut(sysfile.Text(root, "etc/os-release"), `PRETTY_NAME="`)
	system, _, _ = strings.Cut(system, `"`)
	return fmt.Sprintf("%s, %s, Linux %s, %s", cmp.Or(model, "No board is named"), system, sysfile.Text(root, "proc/sys/kernel/osrelease"), runtime.GOARCH)
}
