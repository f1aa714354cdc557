// Package drm finds a machine's displays, and asks the kernel for what SDL does not offer.
package drm

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/sysfile"
)

// Connector is a socket with a display plugged in, as /sys shows it.
type Connector struct {
	Name string // such as HDMI-A-1; no other card has the same
	Card string // such as 1; the numbers change between boots
	// Modes has a size on each line, the preferred one first.
	Modes string
	// EDID is the display's description of itself. It may come late, or never.
	EDID string
}

// Connected returns the connectors of the machine whose files are in root, in order of name.
func Connected(root fs.FS) (connected []Connector) {
	dirs, _ := fs.Glob(root, "sys/class/drm/card*-*")
	for _, dir := range dirs {
		card, name, _ := strings.Cut(strings.TrimPrefix(path.Base(dir), "card"), "-")
		writesToMemory := strings.HasPrefix(name, "Writeback-")
		if writesToMemory || sysfile.Text(root, dir+"/status") != "connected" {
			continue
		}
		edid, _ := fs.ReadFile(root, dir+"/edid")
		connected = append(connected, Connector{Name: name, Card: card, Modes: sysfile.Text(root, dir+"/modes"), EDID: string(edid)})
	}
	slices.SortFunc(connected, func(a, b Connector) int { return strings.Compare(a.Name, b.Name) })
	return connected
}

// Choose returns the connector with a name, or else a built-in panel's, or else the first. It reports false if there is none.
func Choose(connected []Connector, name string) (Connector, bool) {
	if len(connected) == 0 {
		return Connector{}, false
	}
	if i := slices.IndexFunc(connected, func(c Connector) bool { return c.Name == name }); i >= 0 {
		return connected[i], true
	}
	if i := slices.IndexFunc(connected, func(c Connector) bool { return c.is("DSI") || c.is("DPI") }); i >= 0 {
		return connected[i], true
	}
	return connected[0], true
}

// UsesGPIO reports whether a DPI panel is connected. Its picture goes through the GPIO pins,
// and a Pi lets a program claim one of those as an input, which spoils the picture until a restart.
func UsesGPIO(root fs.FS) bool {
	return slices.ContainsFunc(Connected(root), func(c Connector) bool { return c.is("DPI") })
}

func (c Connector) is(kind string) bool { return strings.HasPrefix(c.Name, kind+"-") }

// Device returns the path of the connector's card.
func (c Connector) Device() string { return "/dev/dri/card" + c.Card }

// HasSound reports whether the display says that it takes sound, in a CTA extension of its EDID.
func (c Connector) HasSound() bool {
	const blockSize, ctaTag, basicAudio = 128, 2, 1 << 6
	for at := blockSize; at+blockSize <= len(c.EDID); at += blockSize {
		if c.EDID[at] == ctaTag && c.EDID[at+3]&basicAudio != 0 {
			return true
		}
	}
	return false
}

// aspectRatios are what some displays give in place of their size.
var aspectRatios = [][2]byte{{16, 9}, {16, 10}, {160, 90}, {160, 100}}

// Inches returns the diagonal that the display reports, or 0.
func (c Connector) Inches() float64 {
	if len(c.EDID) < 128 {
		return 0
	}
	width, height := c.EDID[21], c.EDID[22] // in centimetres
	if width == 0 || height == 0 || slices.Contains(aspectRatios, [2]byte{width, height}) {
		return 0
	}
	return math.Hypot(float64(width), float64(height)) / 2.54
}
