package drm

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"golang.org/x/sys/unix"
)

// Output is a connector as its card knows it.
type Output struct {
	// Index is its place among the card's connectors that can show something, which is how SDL numbers displays.
	Index int
	// Size is the one given by video= on the kernel's command line, or else the display's preferred one.
	Size image.Point

	id, dpms uint32
}

// FindOutput asks a connector's card about it.
func FindOutput(c Connector) (Output, error) {
	card, err := unix.Open(c.Device(), unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return Output{}, fmt.Errorf("opening %s: %w", c.Device(), err)
	}
	defer unix.Close(card)
	ids, err := connectorIDs(card)
	if err != nil {
		return Output{}, fmt.Errorf("listing the connectors of %s: %w", c.Device(), err)
	}
	index := 0
	for _, id := range ids {
		state, err := readConnector(card, id)
		if err != nil || !state.connected || len(state.modes) == 0 {
			continue
		}
		if state.name == c.Name {
			return Output{Index: index, Size: bestSize(state.modes), id: id, dpms: findProperty(card, state.properties, "DPMS")}, nil
		}
		index++
	}
	return Output{}, fmt.Errorf("the display on %s offers no video mode", c.Name)
}

// bestSize takes modes in the kernel's order: the preferred one, and then from the largest down.
func bestSize(modes []modeInfo) image.Point {
	best := modes[0]
	if i := slices.IndexFunc(modes, func(m modeInfo) bool { return m.kind&fromCommandLine != 0 }); i >= 0 {
		best = modes[i]
	}
	return image.Pt(int(best.width), int(best.height))
}

// findProperty returns the ID of the property with a name, or 0.
func findProperty(card int, ids []uint32, name string) uint32 {
	for _, id := range ids {
		if propertyName(card, id) == name {
			return id
		}
	}
	return 0
}

// SetStandby stops or starts the display's signal, by DPMS. It needs the descriptor of the card's master.
func (o Output) SetStandby(master int, standby bool) error {
	if o.dpms == 0 {
		return errors.New("the display's driver has no DPMS")
	}
	change := propertyChange{connector: o.id, property: o.dpms, value: dpmsOn}
	if standby {
		change.value = dpmsOff
	}
	if err := ioctl(master, setProperty, &change); err != nil {
		return fmt.Errorf("setting DPMS: %w", err)
	}
	return nil
}
