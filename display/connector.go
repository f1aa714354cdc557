package display

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strings"
)

const sysfs = "/sys/class/drm"

// connector is a socket with a display plugged in.
type connector struct {
	name   string // such as card1-HDMI-A-1
	card   string // such as 1; the numbers change between boots
	inches float64
}

// Connected names the sockets that have a display plugged in. SDL looks only
// once, so a Display on KMSDRM should be opened again when the answer changes.
// Any goroutine may call it.
func Connected() (names []string) {
	for _, c := range connectors(os.DirFS(sysfs)) {
		names = append(names, c.name)
	}
	return names
}

func connectors(drm fs.FS) (connected []connector) {
	files, _ := fs.Glob(drm, "card*-*/status")
	for _, file := range files {
		status, _ := fs.ReadFile(drm, file)
		if strings.TrimSpace(string(status)) != "connected" {
			continue
		}
		name := path.Dir(file)
		card, _, _ := strings.Cut(strings.TrimPrefix(name, "card"), "-")
		edid, _ := fs.ReadFile(drm, path.Join(name, "edid"))
		connected = append(connected, connector{name, card, diagonal(edid)})
	}
	return connected
}

// diagonal returns the inches in a display's EDID, or 0. Bytes 21 and 22 are
// its width and height in centimetres, but some hold an aspect ratio there.
func diagonal(edid []byte) float64 {
	if len(edid) < 128 {
		return 0
	}
	w, h := float64(edid[21]), float64(edid[22])
	if w == 0 || h == 0 || w == 160 && h == 90 {
		return 0
	}
	return math.Hypot(w, h) / 2.54
}
