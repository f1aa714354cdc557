package drm

import (
	"fmt"
	"strconv"
	"strings"
)

// kinds are the kernel's names for connectors, by their number in drm_mode.h.
var kinds = []string{
	"Unknown", "VGA", "DVI-I", "DVI-D", "DVI-A", "Composite", "SVIDEO", "LVDS", "Component", "DIN", "DP",
	"HDMI-A", "HDMI-B", "TV", "eDP", "Virtual", "DSI", "DPI", "Writeback", "SPI", "USB",
}

func connectorName(kind, number uint32) string {
	if kind >= uint32(len(kinds)) {
		kind = 0
	}
	return fmt.Sprint(kinds[kind], "-", number)
}

// ParseName returns a connector's name as the kernel spells it, or false if the text cannot be one.
func ParseName(text string) (string, bool) {
	for kind, word := range kinds {
		digits, found := strings.CutPrefix(strings.ToUpper(text), strings.ToUpper(word)+"-")
		number, err := strconv.ParseUint(digits, 10, 16)
		if found && err == nil && number > 0 {
			return connectorName(uint32(kind), uint32(number)), true
		}
	}
	return "", false
}
